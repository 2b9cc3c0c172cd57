// Pathfinder 1e (`pf1` 11.10 and later): collects raw facts, and writes to its actors.

import { localize } from "../foundry/text.js";
import { generation, onHook } from "../foundry/versions.js";
import { foldRoll } from "../ui/roll.js";
import { watchDamageLinks } from "./pf1/applied.js";
import { declaring } from "./pf1/declaring.js";
import { CONCEALMENT_ROLL } from "./pf1/modules.js";
import { drawDialog, noteAim, stamp } from "./pf1/rolls.js";
import { sheet } from "./pf1/sheet.js";
import { splashControls } from "./pf1/splash.js";
import { status } from "./pf1/status.js";
import { bypassOf, featsBehind, identityOf } from "./pf1/weapons.js";
import { wounds } from "./pf1/wounds.js";
import { describes } from "./shared/d20.js";
import { proneEffect } from "./shared/sheets.js";

// The parts of the system's card that Heft's own card replaces.
const DAMAGE_FIGURES =
  "tr.damage, tr:has(td.roll.damage), tr:has(th.attack-damage), td.roll.critical, tr:has(th.crit-confirm)";

/** @type {Adapter} */
export default {
  watchRolls() {
    onHook("renderAttackDialog", drawDialog);
    onHook("pf1PreActionUse", noteAim);
    onHook("pf1PreDisplayActionUse", stamp);
    watchDamageLinks();
  },
  incompatible() {
    const tooOld = foundry.utils.isNewerVersion("11.10", game.system.version) || generation() < 13;
    return tooOld ? localize("TooOld", { system: game.system.title, version: "11.10" }) : null;
  },
  describes,
  sheet,
  attack(/** @type {SystemData} */ message, { attack }) {
    const action = message.actionSource;
    if (!action) return attack;
    // A stamp that an earlier release left in the chat log has no `bypass` of its own.
    const bypass = attack.bypass ?? bypassOf(action);
    return { ...attack, bypass, item: identityOf(action), feats: featsBehind(action) };
  },
  applyButtons: "a[data-action=applyDamage]",
  drawTaken(message, html) {
    const replaced = [DAMAGE_FIGURES, CONCEALMENT_ROLL, this.applyButtons];
    for (const part of html.querySelectorAll(replaced.join(", "))) part.remove();
    if (message.flags.heft?.stamp?.attack?.splash)
      html.querySelector(".pf1.chat-card")?.append(splashControls(message));
    foldRoll(message, html);
  },
  setProne: (/** @type {SystemData} */ actor, prone) => actor.setCondition("prone", prone),
  proneMark: proneEffect,
  wounds,
  status,
  declaring,
};
