// HârnMaster 3 (`hm3`): the system rolls, and Heft amends its card. The parts are under hm3/.

import { localize } from "../foundry/text.js";
import { generation } from "../foundry/versions.js";
import { watchSheets } from "./hm3/actor-sheet.js";
import { watchBracing } from "./hm3/bracing.js";
import { INJURY_BUTTON } from "./hm3/cards.js";
import { drawRelated, drawTaken } from "./hm3/drawing.js";
import { amend, breakWeapon } from "./hm3/effects.js";
import { mayInjure, watchInjuries } from "./hm3/injury.js";
import { sheet } from "./hm3/sheet.js";
import { readStrike, watchStrikes } from "./hm3/strikes.js";
import { proneEffect } from "./shared/sheets.js";

const LAST_FOR_FOUNDRY_12 = "1.6.3";

/** @type {Adapter} */
export default {
  watchRolls() {
    watchBracing();
    watchStrikes();
    watchInjuries();
    watchSheets();
  },
  incompatible() {
    const { version } = game.system;
    const tooOld = generation() > 12 && !foundry.utils.isNewerVersion(version, LAST_FOR_FOUNDRY_12);
    // The fork that is numbered 12 rolls a creature's impact on other dice than d6.
    const otherDice = version.startsWith("12.");
    if (!tooOld && !otherDice) return null;
    return localize("Harn.Incompatible", { version, generation: generation() });
  },
  describes: (actor) => ["character", "creature"].includes(actor.type),
  sheet,
  isComplete: (stamp) => Boolean(stamp.attack?.blow),
  // The defender rolls the attack's dice as well as their own.
  reportedBy: (attacker, targets) => [attacker, ...targets],
  attack: readStrike,
  applyButtons: INJURY_BUTTON,
  drawTaken,
  drawRelated,
  mayApply: mayInjure,
  setProne: (actor, active) => actor.toggleStatusEffect("prone", { active }),
  proneMark: proneEffect,
  effects: { amend, break: breakWeapon },
};
