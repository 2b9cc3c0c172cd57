// HârnMaster 3 (`hm3`): the system rolls, and Heft amends its card. The parts are under hm3/.

import { systemSetting } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { generation } from "../foundry/versions.js";
import { ACTOR, needGlobal, needOnActors } from "../gm/self-test.js";
import { watchBracing } from "./hm3/bracing.js";
import { INJURY_BUTTON } from "./hm3/cards.js";
import { drawRelated, drawTaken } from "./hm3/drawing.js";
import { amend, breakWeapon } from "./hm3/effects.js";
import { mayInjure, watchInjuries } from "./hm3/injury.js";
import { sheet } from "./hm3/sheet.js";
import { RESUME_HOOKS, readStrike, watchStrikes } from "./hm3/strikes.js";
import { proneEffect } from "./shared/sheets.js";

const RELEASED = "1.6.3";

/** @type {Adapter} */
export default {
  watchRolls() {
    watchBracing();
    watchStrikes();
    watchInjuries();
  },
  incompatible() {
    const { isNewerVersion } = foundry.utils;
    const { version } = game.system;
    // On Foundry 12, a version past the first major is a fork with other dice.
    const released = !isNewerVersion(RELEASED, version) && isNewerVersion("2", version);
    const next = isNewerVersion(version, RELEASED);
    const works = generation() === 12 ? released : generation() >= 14 && next;
    return works ? null : localize("Harn.Incompatible", { version, generation: generation() });
  },
  needs: [
    needGlobal("attacks", "CONFIG.HM3.meleeCombatTable.block"),
    needGlobal("attacks", "game.hm3.macros.injuryRoll"),
    {
      feature: "attacks",
      need: "setting hm3.weaponDamage",
      present: () => typeof systemSetting("weaponDamage") === "boolean",
    },
    needOnActors("attacks", "system.abilities.strength.modified"),
    needOnActors("attacks", "system.eph.stumbleTarget"),
    needOnActors("weight", "system.description"),
    needOnActors("weight", "system.biography"),
    needGlobal("prone", `${ACTOR}.toggleStatusEffect`),
    {
      feature: "prone",
      need: "status effect prone",
      present: () => Object.values(CONFIG.statusEffects).some(({ id }) => id === "prone"),
    },
  ],
  hooks: [
    "hm3.preMeleeAttack",
    ...[...Object.values(RESUME_HOOKS), "DamageRoll"].flatMap((step) => [
      `hm3.pre${step}`,
      `hm3.on${step}`,
    ]),
  ],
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
