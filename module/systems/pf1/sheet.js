// An actor's raw facts.

import { systemSetting } from "../../foundry/settings.js";
import { describeDie } from "../../roller/rolls.js";
import { d20Facts } from "../shared/d20.js";
import { freeText } from "../shared/sheets.js";
import { isWeapon, resized } from "./weapons.js";

/** @param {SystemData} item */
const nameOf = (item) => item.name.slice(0, 200);

/** @param {SystemData} feature */
const isFeat = (feature) => feature.subType === "feat";

/**
 * Evaluated without rolling, so that only its dice count.
 * @param {string} formula
 * @param {SystemData} action
 */
const dryRoll = (formula, action) =>
  new pf1.dice.RollPF(formula, action.getRollData()).evaluateSync({ maximize: true });

/** @param {SystemData} action */
const precisionParts = (action) =>
  action.hasAttack ? [] : [...action.damage.parts].filter((part) => part.types.has("precision"));

/**
 * The precision dice that a feature rolls by itself. Its further actions are other ways to use it.
 * @param {SystemData} feature
 */
function precisionDice(feature) {
  const action = [...(feature.actions ?? [])].find((one) => precisionParts(one).length);
  const source = { feature: nameOf(feature), feat: isFeat(feature) };
  return (action ? precisionParts(action) : [])
    .flatMap((part) => dryRoll(part.formula, action).dice)
    .map((die) => ({ ...describeDie(die), ...source }));
}

/** @param {SystemData} actor */
function creatureTypes({ system: { traits }, itemTypes }) {
  // Stock racial hit dice grant no type, but are tagged with it.
  const racial = itemTypes.class
    .filter((/** @type {SystemData} */ item) => item.subType === "racial")
    .map((/** @type {SystemData} */ item) => item.system.tag);
  return [...traits.creatureTypes.total, ...traits.creatureSubtypes.total, ...racial].map(freeText);
}

/** @param {SystemData} action */
function describeWeapon(action) {
  const [first] = dryRoll(action.damage.parts[0].formula, action).terms;
  const attacks = action.getAttacks({
    full: true,
    resolve: true,
    conditionals: true,
    bonuses: true,
  });
  return {
    name: nameOf(action.item),
    unidentified: action.item.system.identified === false,
    natural: action.item.subType === "natural",
    ranged: action.actionType !== "mwak",
    touch: Boolean(action.touch),
    to_hit: attacks.map((/** @type {SystemData} */ attack) => attack.bonus),
    dice: resized(first) ?? first.expression,
    damage: pf1.utils.formula.actionDamage(action).slice(0, 200),
    threat: action.critRange || 21,
    multiplier: action.ability.critMult || 1,
  };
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
 * @param {boolean} whole
 */
export function sheet(actor, whole) {
  const { traits } = actor.system;
  /** @type {SystemData[]} */
  const features = actor.itemTypes.feat.filter((/** @type {SystemData} */ item) => item.isActive);
  /** @type {SystemData[]} */
  const wielded = [...actor.itemTypes.weapon, ...actor.itemTypes.attack]
    .filter((item) => item.isActive && item.defaultAction && isWeapon(item.defaultAction))
    .map((item) => item.defaultAction);
  const hasReachWeapon = wielded.some((action) => action.range.units === "reach");
  return {
    ...d20Facts(actor),
    units: pf1.utils.getWeightSystem(),
    size: traits.size.value,
    own_size: traits.size.base,
    long: traits.stature === "long",
    reach: traits.reach?.total[hasReachWeapon ? "reach" : "melee"] ?? null,
    feats: features.filter(isFeat).map(nameOf),
    features: features.filter((item) => !isFeat(item)).map(nameOf),
    conditions: [...actor.statuses],
    creature_types: creatureTypes(actor),
    // Imported monsters list "critical hits" among their condition immunities.
    immunities: [...traits.di.total, ...traits.ci.total].map(freeText),
    sneak: features.flatMap((feature) => orNothing(() => precisionDice(feature))),
    weapons: whole ? wielded.flatMap((action) => orNothing(() => [describeWeapon(action)])) : [],
    wounds_and_vigor: systemSetting("healthConfig").getActorConfig(actor).rules.useWoundsAndVigor,
  };
}
