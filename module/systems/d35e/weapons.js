// What both a roll and a sheet need to know of an attack item.

import { systemSetting } from "../../foundry/settings.js";
import { describeDie } from "../../roller/rolls.js";
import { comesFromSpell } from "./spells.js";

/** @param {SystemData} item */
export function isWeapon(item) {
  const { system, hasAttack, hasDamage } = item;
  if (!hasAttack || !hasDamage || comesFromSpell(item)) return false;
  // The bestiary files a giant's rock as a ranged spell attack, and a rake as miscellaneous.
  return system.actionType.endsWith("wak") || ["weapon", "natural"].includes(system.attackType);
}

/** @param {SystemData} item */
export const isMelee = (item) => item.system.actionType.startsWith("m");

/**
 * The modifier of each attack in a full attack with this item, as a formula.
 * @param {SystemData} item
 * @returns {string[]}
 */
export function iteratives({ system, actor }) {
  const byDefault =
    systemSetting("autoScaleAttacksBab") && actor.type !== "npc" && system.attackType === "weapon";
  const option = system.autoScaleOption;
  if (option === "always" || (byDefault && option !== "never")) {
    const length = Math.max(1, Math.ceil((actor.system.attributes.bab.nonepic || 0) / 5));
    return Array.from({ length }, (_, index) => String(-5 * index));
  }
  return ["0", ...system.attackParts.map((/** @type {SystemData} */ row) => String(row[0] || 0))];
}

/**
 * What an actor's feats, buffs and gear add to every use of an attack.
 * @param {SystemData} actor
 * @param {SystemData} rollData  With the attack's own as its `item`.
 * @returns {SystemData[]}
 */
export const attackChanges = (actor, rollData) =>
  actor.combatChangeItems.flatMap((/** @type {SystemData} */ feat) =>
    feat.combatChanges.getPossibleCombatChanges("attack", rollData),
  );

/**
 * Whether Improved Critical or its like doubles a threat range that is not doubled already.
 * @param {SystemData} item
 * @param {SystemData[]} changes
 */
export const isKeen = (item, changes) =>
  !item.system.threatRangeExtended && changes.some(({ field }) => field === "isKeen");

/** @param {SystemData} roll  Live: a saved one has lost its dice. */
export const describeRoll = (roll) => ({
  formula: roll.formula,
  total: roll.total,
  dice: roll.dice.map((/** @type {SystemData} */ die) => ({
    ...describeDie(die),
    results: die.results
      .filter((/** @type {SystemData} */ one) => one.active)
      .map((/** @type {SystemData} */ one) => one.count ?? one.result),
  })),
});
