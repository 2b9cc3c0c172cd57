// An actor's raw facts.

import { systemSetting } from "../../foundry/settings.js";
import { d20Facts } from "../shared/d20.js";
import { freeText } from "../shared/sheets.js";
import { describeRoll, isMelee, isWeapon, iteratives } from "./weapons.js";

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
  /** @type {SystemData[]} */
  const changes = actor.combatChangeItems.flatMap((/** @type {SystemData} */ feat) =>
    feat.combatChanges.getPossibleCombatChanges("attack", data),
  );
  item._addCombatChangesToRollData(changes, data);
  const bonus = await item.rolls.rollAttack({
    data,
    primaryAttack: system.attackType !== "natural" || system.primaryAttack !== false,
    replacedEnh: data.item.enh,
    bonusOnly: true,
  });
  // The system widens a threat range before it adds the changes that apply only once.
  const keen = changes.some(
    ({ field, applyActionsOnlyOnce }) => field === "isKeen" && !applyActionsOnlyOnce,
  );
  const toHit = Math.floor(bonus.total);
  // Only the system's own class of roll knows its size functions.
  const evaluate = (/** @type {unknown} */ formula) =>
    new bonus.constructor(`(${formula || 0})`, { ...data, critMult: 1 }).evaluate({
      maximize: true,
    });
  const number = async (/** @type {unknown} */ formula) => (await evaluate(formula)).total;
  /** @type {SystemData[]} */
  const parts = system.damage.parts;
  const { general, weapon } = data.attributes.damage;
  const bonuses = [system.enh, general, weapon, data.featDamageBonus];
  return {
    id: item.id,
    name: item.name.slice(0, 200),
    natural: system.attackType === "natural",
    ranged: !isMelee(item),
    touch: Boolean(system.ability.vsTouchAc),
    to_hit: await Promise.all(iteratives(item).map(async (step) => toHit + (await number(step)))),
    parts: await Promise.all(parts.map(async ([formula]) => describeRoll(await evaluate(formula)))),
    bonuses: await Promise.all(bonuses.map(number)),
    ability_mod: data.abilities[system.ability.damage]?.mod ?? 0,
    ability_share: Number(system.ability.damageMult) || 1,
    primary: Boolean(system.primaryAttack),
    alone: actor.system.naturalAttackCount === 1,
    threat: await number(system.ability.critRange || 20),
    keen: keen && !system.threatRangeExtended,
    multiplier: Number(system.ability.critMult) || 1,
  };
}

/**
 * A formula that the system cannot evaluate costs its own attack, not the whole sheet.
 * @param {SystemData[]} attacks
 */
async function describeWeapons(attacks) {
  const read = await Promise.allSettled(attacks.slice(0, 100).map(describeWeapon));
  for (const one of read) if (one.status === "rejected") console.warn("Heft |", one.reason);
  return read.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
}

/** @param {SystemData} item */
const describeRoutine = ({ name, system }) => ({
  name: name.slice(0, 200),
  swings: Object.values(system.attacks)
    .filter(({ id }) => id)
    .map(({ id, count }) => ({ id, count: Number(count) || 0 })),
});

/**
 * @param {SystemData} actor
 * @param {boolean} whole
 */
export async function sheet(actor, whole) {
  const { attributes, details, traits } = actor.system;
  /** @type {(type: string) => SystemData[]} */
  const items = (type) => actor.items.filter((/** @type {SystemData} */ one) => one.type === type);
  // An attack stays on the sheet when the weapon that it was made from is put away.
  const wielded = items("attack").filter(
    (item) =>
      isWeapon(item) && actor.items.get(item.system.originalWeaponId)?.system.equipped !== false,
  );
  const buffs = items("buff").filter(({ system }) => system.active);
  return {
    ...d20Facts(actor),
    units: systemSetting("units"),
    size: traits.actualSize,
    own_size: traits.size,
    shapechanged: buffs.some(({ system }) => system.buffType === "shapechange"),
    buffs: buffs.map(({ originalName }) => freeText(originalName)),
    reach: freeText(traits.reach),
    reach_weapon: wielded.some(({ system }) => system.originalWeaponProperties?.rch),
    feats: items("feat").map(({ originalName }) => freeText(originalName)),
    conditions: Object.keys(attributes.conditions).filter((id) => attributes.conditions[id]),
    creature_type: freeText(attributes.creatureType),
    subtypes: freeText(details.type),
    immunities: freeText(traits.di?.custom),
    incorporeal: Boolean(traits.incorporeal),
    fortification: Number(attributes.fortification.total) || 0,
    concealment: Number(attributes.concealment.total) || 0,
    sneak_dice: Number(attributes.sneakAttackDiceTotal) || 0,
    weapons: whole ? await describeWeapons(wielded) : [],
    full_attacks: whole ? items("full-attack").map(describeRoutine) : [],
  };
}
