// An actor's raw facts.

import { systemSetting } from "../../foundry/settings.js";
import { clip } from "../../limits.js";
import { abilityPoints, d20Facts } from "../shared/d20.js";
import { freeText, withoutBlanks } from "../shared/sheets.js";
import { changesTo } from "./changes.js";
import { defences } from "./defences.js";
import { activeItems, identify } from "./items.js";
import { describeRoutine, describeWeapons } from "./routines.js";
import { concealments, situational, tumbleRanks } from "./situational.js";
import { isMelee, isWeapon } from "./weapons.js";

// The classes whose levels decide whether a rogue can flank one with improved uncanny dodge.
const CLASSES = ["assassin", "barbarian", "dwarvenDefender", "rogue", "shadowdancer"];
const DEXTERITY_FLAGS = ["loseDexToAC", "uncannyDodge"];

/**
 * A template such as Vampire is a class, and a special attack such as Rend an attack with no roll.
 * @param {SystemData} item
 */
const isFeature = ({ type, system, hasAttack }) =>
  type === "feat" || system.classType === "template" || (type === "attack" && !hasAttack);

/**
 * A spiked chain is the one reach weapon that also strikes the next square.
 * @param {SystemData} item
 */
function strikesNear(item) {
  const { baseWeaponType, originalWeaponProperties: properties } = item.system;
  const isChain = /\bchain\b/i.test([baseWeaponType, item.originalName].join(" "));
  return isMelee(item) && (!properties?.rch || isChain);
}

/**
 * What its Dexterity is made of, while a condition hides the score.
 * @param {SystemData} actor
 */
function hiddenDexterity(actor) {
  const { dex } = actor.system.abilities;
  if (dex.total !== 0) return {};
  return {
    dexterity: { ...abilityPoints(dex, dex.userPenalty), changes: changesTo(actor, "dex") },
  };
}

/**
 * What the creature is, what it is under, and what it can sense.
 * @param {SystemData} actor
 */
function traitFacts(actor) {
  const { attributes, classes, details, senses, traits } = actor.system;
  const active = activeItems(actor);
  const marked = Object.keys(attributes.conditions).filter((id) => attributes.conditions[id]);
  return withoutBlanks({
    feats: actor.items.filter(isFeature).map(identify),
    buffs: active.filter(({ type }) => type === "buff" || type === "aura").map(identify),
    conditions: [...new Set([...marked, ...actor.statuses])],
    dexterity_flags: DEXTERITY_FLAGS.filter((flag) =>
      active.some(({ system }) => system.changeFlags?.[flag]),
    ),
    dodge_bonus: changesTo(actor, "ac", "dodge").reduce((total, { amount }) => total + amount, 0),
    levels: withoutBlanks(Object.fromEntries(CLASSES.map((id) => [id, classes?.[id]?.level]))),
    creature_type: freeText(attributes.creatureType),
    subtypes: freeText(details.type),
    alignment: freeText(details.alignmentCode || details.alignment),
    incorporeal: Boolean(traits.incorporeal),
    blindsight: Number(senses?.blindsight),
    true_seeing: Number(senses?.truesight),
    senses: freeText([traits.senses, senses?.special].filter(Boolean).join(";")),
    fortification: Number(attributes.fortification.total),
    concealment: Number(attributes.concealment.total),
    concealments: concealments(active),
    sneak_dice: Number(attributes.sneakAttackDiceTotal),
    tumble: tumbleRanks(actor),
  });
}

/**
 * @param {SystemData} actor
 * @param {boolean} whole
 */
export async function sheet(actor, whole) {
  const { abilities, attributes, traits } = actor.system;
  /** @type {(type: string) => SystemData[]} */
  const items = (type) => actor.items.filter((/** @type {SystemData} */ one) => one.type === type);
  // An attack stays on the sheet when the weapon that it was made from is put away.
  const wielded = items("attack").filter(
    (item) =>
      isWeapon(item) && actor.items.get(item.system.originalWeaponId)?.system.equipped !== false,
  );
  const shape = items("buff").find(
    ({ system }) => system.active && system.buffType === "shapechange",
  );
  return {
    ...d20Facts(actor),
    ...traitFacts(actor),
    ...hiddenDexterity(actor),
    ...defences(actor),
    ...situational(actor),
    // A creature with no Constitution has a score of 0 here, and no modifier.
    con: abilities.con.total || abilities.con.mod ? Number(abilities.con.total) || 0 : null,
    max_dex: attributes.maxDexBonus ?? null,
    units: systemSetting("units"),
    size: traits.actualSize,
    own_size: traits.size,
    shape: shape && clip(shape.name),
    reach: freeText(traits.reach),
    reach_weapon: wielded.some(({ system }) => system.originalWeaponProperties?.rch),
    strikes_near: wielded.some(strikesNear),
    weapons: whole ? await describeWeapons(wielded) : [],
    full_attacks: whole ? items("full-attack").map(describeRoutine) : [],
  };
}
