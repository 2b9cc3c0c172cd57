// Reads the result of a strike, as the system's hooks give it, into the facts for the server.

import { systemSetting } from "../../foundry/settings.js";
import { clip } from "../../limits.js";
import { tidy } from "./cards.js";

/**
 * One of the system's cards for a weapon's breakage roll.
 * @typedef {{mark: string, weapon: string, total: number}} BreakageCard
 */

/** @param {string | null} sum  Such as "4 + 1 + 6". */
export const facesOf = (sum) => (sum?.match(/\d+/g) ?? []).map(Number);

/**
 * @param {string} flow
 * @param {SystemData} result
 */
export const blowOf = (flow, result) => ({
  flow,
  weapon: clip(result.attackWeapon),
  aspect: clip(result.atkAspect),
  impact: Number(result.weaponImpact),
  dice: result.hasAttackHit ? facesOf(result.impactRoll) : [],
});

/**
 * The result does not say whether a block held, or the attack simply missed.
 * @param {SystemData} result
 */
export function blockHeld({ atkIsCritical, atkIsSuccess, defIsCritical, defIsSuccess }) {
  const level = (/** @type {boolean} */ critical, /** @type {boolean} */ success) =>
    (critical ? "c" : "m") + (success ? "s" : "f");
  const cell = `${level(atkIsCritical, atkIsSuccess)}:${level(defIsCritical, defIsSuccess)}`;
  return Boolean(/** @type {SystemData} */ (CONFIG).HM3.meleeCombatTable.block[cell]?.block);
}

/**
 * The system's two breakage cards, unless it skipped them. A block that threw may have left others.
 * @param {SystemData} result
 * @param {BreakageCard[]} checks
 */
export function checksOf({ attacker, attackWeapon, defender, defendWeapon }, checks) {
  const weapons = [`${attacker}'s ${attackWeapon}`, `${defender}'s ${defendWeapon}`].map(tidy);
  const last = checks.slice(-2);
  return weapons.every((weapon, side) => last[side]?.weapon === weapon) ? last : [];
}

/**
 * @param {SystemData} result
 * @param {BreakageCard[]} checks
 */
export const blockOf = (result, checks) => ({
  weapon: clip(result.defendWeapon),
  breakage: systemSetting("weaponDamage"),
  rolls: checks.length ? checks.map(({ total }) => total) : null,
  broke: result.atkWeaponBroke ? "attacker" : result.defWeaponBroke ? "defender" : null,
});
