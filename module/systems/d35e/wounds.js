// Hit points and AC.

import { health, maximum } from "../shared/d20.js";
import { QUIETLY, recount, updateExactly } from "./actors.js";
import { pools } from "./pools.js";

const LOWEST_HP = -100;

/** @type {Wounds} */
export const wounds = {
  health,
  maximum,
  pools,
  // A sheet may hold a fraction, which the game rounds down.
  asStored: ({ hp, temp, nonlethal }) => ({
    hp: Math.max(LOWEST_HP, Math.floor(hp)),
    temp: Math.floor(temp),
    nonlethal: Math.floor(nonlethal),
  }),
  healthAfter(actor, changed) {
    const now = health(actor);
    const { value, temp, nonlethal } = changed.system?.attributes?.hp ?? {};
    return { hp: value ?? now.hp, temp: temp ?? now.temp, nonlethal: nonlethal ?? now.nonlethal };
  },
  // Not the system's update, which would judge by its own rule who is dying or dead.
  write: (actor, { hp, temp, nonlethal }, changes, options) =>
    updateExactly(
      actor,
      { "system.attributes.hp": { value: hp, temp, nonlethal }, ...changes },
      options,
    ),
  // With its timeline off the buff stays out of the combat tracker. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: { active: true, buffType: "temp", changes: [[String(value), "ac", "ac", "untyped"]] },
  }),
  itemOptions: QUIETLY,
  recount,
};
