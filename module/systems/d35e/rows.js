// Reads each attack of a card, a row, from the system's ChatAttack that rolled it.

import { clip } from "../../limits.js";
import { identify } from "./items.js";
import { describeRoll } from "./weapons.js";

/**
 * What each of a ChatAttack's damage rolls was for, in order.
 * @type {WeakMap<object, {critical?: boolean, multiattack?: number}[]>}
 */
const purposes = new WeakMap();
/**
 * The parts that were rolled together, by each one's Roll. Alternative damage is not among them.
 * @type {WeakMap<object, SystemData[]>}
 */
const rolledWith = new WeakMap();

/**
 * @param {SystemData} chatAttack
 * @param {SystemData} options  Of the damage that it is about to roll.
 */
export function noteDamagePurpose(chatAttack, options) {
  purposes.set(chatAttack, [...(purposes.get(chatAttack) ?? []), options]);
}

/**
 * @param {SystemData} _item
 * @param {SystemData[]} parts
 */
export function noteDamageParts(_item, parts) {
  for (const { roll } of parts) rolledWith.set(roll, parts);
}

/**
 * @param {SystemData} roll
 * @param {SystemData} shown  The card's own figure for it.
 */
const describeD20 = (roll, shown) => ({ natural: roll.terms[0].total, total: shown.total });

/** @param {SystemData} part */
const describePart = ({ roll, base, damageType, damageTypeUid, source }) => ({
  ...describeRoll(roll),
  base: clip(base),
  label: clip(damageType),
  type: damageTypeUid || null,
  ...(source && { source: clip(source) }),
});

/**
 * The attack bonuses that buffs have put into a roll, such as a ticked Invisible's or Magic Fang's.
 * @param {SystemData} rollData
 * @param {SystemData} actor
 */
function buffBonuses(rollData, actor) {
  /** @type {SystemData[]} */
  const bonuses = rollData.featAttackBonusList ?? [];
  return bonuses.flatMap(({ sourceName, value }) => {
    const buff = actor.items.find(
      (/** @type {SystemData} */ { type, name }) => type === "buff" && name === sourceName,
    );
    return buff ? [{ item: identify(buff), amount: Math.floor(Number(value)) || 0 }] : [];
  });
}

/**
 * @param {SystemData} chatAttack
 * @param {SystemData} actor
 */
export function readRow(chatAttack, actor) {
  const { label, attack, hasCritConfirm, critConfirm, rollData } = chatAttack;
  /** @type {SystemData[]} */
  const rolls = chatAttack.rolls;
  /** @type {SystemData} */
  const row = {
    label: clip(label),
    attack: describeD20(rolls[0], attack),
    threat: chatAttack.critRange,
    multiplier: Number(rollData.item.ability.critMult) || 1,
    confirmation: hasCritConfirm ? describeD20(rolls[1], critConfirm) : null,
    buff_bonuses: buffBonuses(rollData, actor),
    arrows: [],
  };
  // The system does not wait for its alternative damage, so a roll's place says nothing.
  const damages = [...new Set(rolls.map((roll) => rolledWith.get(roll)))].filter((one) => !!one);
  for (const [index, { critical, multiattack }] of (purposes.get(chatAttack) ?? []).entries()) {
    const parts = /** @type {SystemData[]} */ (damages[index]).map(describePart);
    if (critical) row.critical = parts;
    else if (multiattack) row.arrows.push(parts);
    else row.damage = parts;
  }
  return row;
}
