// Hit points and AC, through the system's own damage routine.

import { findFigure } from "../../foundry/documents.js";
import { localize } from "../../foundry/text.js";
import { health, maximum } from "../shared/d20.js";

const REDUCTIONS = ["immunized", "physical", "energy", "hardness"];

/**
 * Damage reduction lives only in the system's dialog class, which works without being drawn.
 * @param {SystemData} actor
 * @param {HitOrder} hit
 * @returns {Calculation}
 */
function calculate(actor, { parts, nonlethal: asNonlethal, exact, bypass, attacker }) {
  const value = parts.reduce((sum, { amount }) => sum + amount, 0);
  const instances = parts.map(({ amount, types }) =>
    Object.assign(
      new pf1.models.action.DamagePartModel({ types: types.length ? types : ["untyped"] }),
      {
        value: amount,
      },
    ),
  );
  const action = bypass.item && { ...bypass, actor: findFigure(attacker)?.actor };
  const request = { value, instances, targets: [actor], action, asNonlethal };
  const { reduction } = exact
    ? { reduction: { total: 0 } }
    : new pf1.applications.ApplyDamage(request).targets.get(actor.uuid);
  const through = Math.max(0, value - reduction.total);
  return {
    lethal: asNonlethal ? 0 : through,
    nonlethal: asNonlethal ? through : 0,
    reduced_by: REDUCTIONS.filter((kind) => reduction[kind]).map((kind) =>
      localize(`Reduced.${kind}`),
    ),
    apply: (credit) =>
      actor.applyDamage(value, { reduction: reduction.total + credit, asNonlethal, instances }),
  };
}

/** @type {Wounds} */
export const wounds = {
  health,
  calculate,
  maximum,
  healthAfter(actor, changed) {
    const hp = changed.system?.attributes?.hp;
    if (!hp) return null;
    const now = health(actor);
    // The system stores how far hit points are from the maximum.
    const stored = hp.offset === undefined ? now.hp : maximum(actor) + hp.offset;
    return {
      hp: hp.value ?? stored,
      temp: hp.temp ?? now.temp,
      nonlethal: hp.nonlethal ?? now.nonlethal,
    };
  },
  heal: (/** @type {SystemData} */ actor, { hp, temp, nonlethal }) =>
    actor.update({ "system.attributes.hp": { value: hp, temp, nonlethal } }),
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
