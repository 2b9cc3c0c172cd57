// An actor's raw facts.

import { systemSetting } from "../../foundry/settings.js";
import { clip } from "../../limits.js";
import { describeDie } from "../../roller/rolls.js";
import { abilityPoints, d20Facts } from "../shared/d20.js";
import { describeItem } from "../shared/items.js";
import { freeText, withoutBlanks } from "../shared/sheets.js";
import { defencesOf } from "./defences.js";
import { imagesOf, totallyConcealed } from "./modules.js";
import { describeWeapon } from "./planned.js";
import { chargesOf } from "./pools.js";
import { dryRoll, wieldedBy } from "./weapons.js";

/** @param {SystemData} item */
const isActive = (item) => item.isActive;

/** @param {SystemData} feature */
const isFeat = (feature) => feature.subType === "feat";

/**
 * `level` is that of the class which grants it.
 * @param {SystemData} feature
 */
const describeFeature = (feature) => ({
  ...describeItem(feature),
  ...withoutBlanks({ level: Math.floor(feature.actor.classes[feature.system.class]?.level) }),
});

/** @param {SystemData} buff */
const describeBuff = (buff) => ({
  ...describeItem(buff),
  ...withoutBlanks({
    changes_attack: buff.system.changes?.some(
      (/** @type {SystemData} */ { target }) => target === "attack",
    ),
    images: Math.floor(Number(imagesOf(buff))),
  }),
  ...(chargesOf(buff) && { id: buff.id, charges: chargesOf(buff) }),
});

/** @param {SystemData} senses  Ranges are in feet. Imported sheets have only the text. */
const describeSenses = ({ si, tr, bs, custom }) => ({
  see_invisibility: Boolean(si),
  true_seeing: Math.floor(tr.total),
  blindsight: Math.floor(bs.total),
  other_senses: clip(custom),
});

/** @param {SystemData} action */
const precisionParts = (action) =>
  action.hasAttack ? [] : [...action.damage.parts].filter((part) => part.types.has("precision"));

/**
 * The precision dice that a feature rolls by itself. Its further actions are other ways to use it.
 * @param {SystemData} feature
 */
function precisionDice(feature) {
  const action = [...(feature.actions ?? [])].find((one) => precisionParts(one).length);
  const source = { feature: describeItem(feature), feat: isFeat(feature) };
  return (action ? precisionParts(action) : [])
    .flatMap((part) => dryRoll(part.formula, action).dice)
    .map((die) => ({ ...describeDie(die), ...source }));
}

/**
 * Its dodge bonuses, which the system works out even while it leaves them out of the AC.
 * @param {SystemData} actor
 */
const dodgeBonus = (actor) =>
  [...actor.changes]
    .filter(({ target, type, value }) => target === "ac" && type === "dodge" && value > 0)
    .reduce((total, { value }) => total + Math.floor(value), 0);

/**
 * What its Dexterity is made of, while a condition has set the score to 0.
 * @param {SystemData} actor
 */
function hiddenDexterity(actor) {
  const { dex } = actor.system.abilities;
  if (dex.total !== 0) return {};
  // The condition's own change has the value 0.
  const changes = [...actor.changes]
    .filter(({ target, value }) => target === "dex" && Number(value))
    .map(({ operator, type, value }) => ({
      type: operator === "set" ? "replace" : type,
      amount: Math.floor(value),
    }));
  return { dexterity: { ...abilityPoints(dex, dex.penalty), changes } };
}

/** @param {SystemData} actor */
function creatureTypes({ system: { traits }, itemTypes }) {
  // Stock racial hit dice grant no type, but are tagged with it.
  const racial = itemTypes.class
    .filter((/** @type {SystemData} */ item) => item.subType === "racial")
    .map((/** @type {SystemData} */ item) => item.system.tag);
  return [...traits.creatureTypes.total, ...traits.creatureSubtypes.total, ...racial].map(freeText);
}

/**
 * A homebrew formula that the system cannot evaluate costs its own extras, not the whole sheet.
 * @template T
 * @param {() => T[]} read
 */
function orNothing(read) {
  try {
    return read();
  } catch (error) {
    console.warn("Heft |", error);
    return [];
  }
}

/**
 * @param {SystemData} actor
 * @param {boolean} whole  With its weapons, which only the odds need.
 */
export function sheet(actor, whole) {
  const { traits } = actor.system;
  /** @type {SystemData[]} */
  const features = actor.itemTypes.feat.filter(isActive);
  /** @type {SystemData[]} */
  const buffs = actor.itemTypes.buff.filter(isActive);
  const wielded = wieldedBy(actor);
  const hasReachWeapon = wielded.some((action) => action.range.units === "reach");
  const strikesNear = wielded.some(
    ({ actionType, range }) => actionType === "mwak" && range.units !== "reach",
  );
  return {
    ...d20Facts(actor),
    ...hiddenDexterity(actor),
    units: pf1.utils.getWeightSystem(),
    size: traits.size.value,
    own_size: traits.size.base,
    long: traits.stature === "long",
    reach: traits.reach?.total[hasReachWeapon ? "reach" : "melee"] ?? null,
    con: actor.system.abilities.con.total,
    max_dex: actor.system.attributes.maxDexBonus ?? null,
    ...withoutBlanks({
      ...defencesOf(actor),
      ...describeSenses(traits.senses),
      alignment: clip(actor.system.details.alignment),
      too_near: hasReachWeapon && !strikesNear && traits.reach?.total.melee,
      creature_types: creatureTypes(actor),
      feats: features.filter(isFeat).map(describeItem),
      features: features.filter((item) => !isFeat(item)).map(describeFeature),
      buffs: buffs.map(describeBuff),
      conditions: [...actor.statuses],
      loses_dexterity: actor.changeFlags.loseDexToAC,
      dodge_bonus: actor.changeFlags.loseDexToAC && dodgeBonus(actor),
      totally_concealed: totallyConcealed(actor, buffs),
      sneak: features.flatMap((feature) => orNothing(() => precisionDice(feature))),
      weapons: whole && wielded.flatMap((action) => orNothing(() => [describeWeapon(action)])),
      wounds_and_vigor: systemSetting("healthConfig").getActorConfig(actor).rules.useWoundsAndVigor,
    }),
  };
}
