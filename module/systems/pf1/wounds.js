// Hit points and AC.

import { health, maximum } from "../shared/d20.js";
import { pools } from "./pools.js";

/** @type {Wounds} */
export const wounds = {
  health,
  maximum,
  pools,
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
