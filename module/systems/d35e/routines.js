// A sheet's attacks before they are rolled, for the odds.

import { clip } from "../../limits.js";
import { describeArms, describeBypass } from "./arms.js";
import { attackChanges, describeRoll, isKeen, isMelee, iteratives } from "./weapons.js";

/**
 * An attack as the sheet lists it. Its formulas are evaluated at their maximum, so nothing is rolled.
 * @param {SystemData} item
 */
async function describeWeapon(item) {
  const { actor, system } = item;
  // A copy: the system writes into the roll data, and caches its own.
  const data = foundry.utils.duplicate({
    ...actor.getRollData(null, true),
    item: item.getRollData(),
  });
  const changes = attackChanges(actor, data);
  const roll = (/** @type {boolean} */ once) => {
    const added = changes.filter((change) => Boolean(change.applyActionsOnlyOnce) === once);
    item._addCombatChangesToRollData(added, data);
    return item.rolls.rollAttack({
      data,
      primaryAttack: system.attackType !== "natural" || system.primaryAttack !== false,
      replacedEnh: data.item.enh,
      bonusOnly: true,
    });
  };
  // A feat can be set to change only the first attack, and most of the stock ones are.
  const bonus = await roll(false);
  const featDamage = data.featDamageBonus;
  const first = changes.some((change) => change.applyActionsOnlyOnce) ? await roll(true) : bonus;
  // Only the system's own class of roll knows its size functions.
  const evaluate = (/** @type {unknown} */ formula) =>
    new bonus.constructor(`(${formula || 0})`, { ...data, critMult: 1 }).evaluate({
      maximize: true,
    });
  const number = async (/** @type {unknown} */ formula) => (await evaluate(formula)).total;
  const describePart = async (/** @type {SystemData[]} */ [formula, label, type]) => ({
    ...describeRoll(await evaluate(formula)),
    label: clip(label),
    type: type || null,
  });
  /** @type {SystemData[]} */
  const parts = system.damage.parts;
  const { general, weapon } = data.attributes.damage;
  const bonuses = [system.enh, general, weapon, featDamage];
  const steps = await Promise.all(iteratives(item).map(number));
  return {
    id: item.id,
    name: clip(item.name),
    natural: system.attackType === "natural",
    arms: describeArms(item, actor),
    bypass: describeBypass(system),
    nonlethal: Boolean(system.nonLethal),
    ranged: !isMelee(item),
    touch: Boolean(system.ability.vsTouchAc),
    to_hit: steps.map((step, index) => Math.floor((index ? bonus : first).total) + step),
    parts: await Promise.all(parts.map(describePart)),
    bonuses: await Promise.all(bonuses.map(number)),
    first_bonus: (await number(data.featDamageBonus)) - (await number(featDamage)),
    attack_ability: clip(system.ability.attack),
    ability_mod: data.abilities[system.ability.damage]?.mod ?? 0,
    ability_share: Number(system.ability.damageMult) || 1,
    primary: Boolean(system.primaryAttack),
    alone: actor.system.naturalAttackCount === 1,
    threat: await number(system.ability.critRange || 20),
    keen: isKeen(item, changes),
    multiplier: Number(system.ability.critMult) || 1,
  };
}

/**
 * A formula that the system cannot evaluate costs its own attack, not the whole sheet.
 * @param {SystemData[]} attacks
 */
export async function describeWeapons(attacks) {
  const read = await Promise.allSettled(attacks.slice(0, 100).map(describeWeapon));
  for (const one of read) if (one.status === "rejected") console.warn("Heft |", one.reason);
  return read.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
}

/** @param {SystemData} item */
export const describeRoutine = ({ name, system }) => ({
  name: clip(name),
  swings: Object.values(system.attacks)
    .filter(({ id }) => id)
    .map(({ id, count }) => ({ id, count: Number(count) || 0 })),
});
