// Hit points and AC, through the system's own damage routine.

import { findFigure } from "../../foundry/documents.js";
import { localize } from "../../foundry/text.js";
import { health, maximum } from "../shared/d20.js";

/** An action that overcomes no damage reduction. */
const ORDINARY = { enhancementBonus: 0, addonMaterial: [] };

/**
 * The kinds of defence that stopped some of a hit.
 * @param {SystemData} target  An entry of the system's damage dialog.
 */
function defencesMet({ dr, eres, di, hardness }) {
  const isSpent = (/** @type {SystemData} */ pool) => pool.available < pool.value;
  const met = {
    immunized: di.some((/** @type {SystemData} */ immunity) => immunity.active),
    physical: dr.some(isSpent),
    energy: eres.some(isSpent),
    hardness: hardness.reduced > 0,
  };
  return Object.entries(met).flatMap(([kind, wasMet]) => (wasMet ? [kind] : []));
}

/**
 * What gets through an actor's defences, and a function that deals it, less `credit` points.
 * Damage reduction lives only in the system's dialog class, which works without being drawn.
 * @param {SystemData} actor
 * @param {HitOrder["parts"]} parts
 * @param {{action?: object, asNonlethal?: boolean, exact?: boolean}} [options]
 */
export function reduce(actor, parts, { action, asNonlethal = false, exact = false } = {}) {
  const value = parts.reduce((sum, { amount }) => sum + amount, 0);
  const { DamagePartModel } = pf1.models.action;
  const instances = parts.map(({ amount, types }) => {
    const part = new DamagePartModel({ types: types.length ? types : ["untyped"] });
    return Object.assign(part, { value: amount });
  });
  const request = {
    value,
    instances,
    targets: [actor],
    action: { ...ORDINARY, ...action },
    asNonlethal,
  };
  const target = exact ? null : new pf1.applications.ApplyDamage(request).targets.get(actor.uuid);
  const through = target ? target.total : value;
  return {
    through,
    defences: through < value ? defencesMet(target) : [],
    apply: (credit = 0) =>
      actor.applyDamage(value, { reduction: value - through + credit, asNonlethal, instances }),
  };
}

/**
 * @param {SystemData} actor
 * @param {SystemData} hit
 */
function calculate(actor, { parts, nonlethal: asNonlethal, exact, bypass, attacker }) {
  const action = { ...bypass, actor: findFigure(attacker)?.actor };
  const { through, defences } = reduce(actor, parts, { action, asNonlethal, exact });
  return {
    lethal: asNonlethal ? 0 : through,
    nonlethal: asNonlethal ? through : 0,
    reduced_by: defences.map((kind) => localize(`Reduced.${kind}`)),
    drains: [],
  };
}

/** @type {Wounds} */
export const wounds = {
  health,
  calculate,
  maximum,
  healthAfter(actor, changed) {
    const hp = changed.system?.attributes?.hp ?? {};
    const now = health(actor);
    // The system stores how far hit points are from the maximum.
    const stored = hp.offset === undefined ? now.hp : maximum(actor) + hp.offset;
    return {
      hp: hp.value ?? stored,
      temp: hp.temp ?? now.temp,
      nonlethal: hp.nonlethal ?? now.nonlethal,
    };
  },
  // Not the system's `applyDamage`, on which damage modules hang defences of their own.
  write: (/** @type {SystemData} */ actor, { hp, temp, nonlethal }, changes, options) =>
    actor.update({ "system.attributes.hp": { value: hp, temp, nonlethal }, ...changes }, options),
  // With no duration the system never switches it off: Heft ends it. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: {
      subType: "temp",
      active: true,
      changes: [
        { _id: "heftac01", formula: String(value), operator: "add", target: "ac", type: "untyped" },
      ],
    },
  }),
};
