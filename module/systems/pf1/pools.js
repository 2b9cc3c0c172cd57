// Damage pools, such as stoneskin's: the charges of its buff.

import { planned, stillDue } from "../shared/pools.js";

/**
 * Uses by the day or the week are castings, and no points.
 * @param {SystemData} buff
 */
export const chargesOf = ({ system: { uses } }) =>
  (uses?.per === "charges" && Math.floor(uses.value)) || 0;

/** @type {Pools} */
export const pools = {
  plan: (actor, drains, earlier) => planned(actor, drains, earlier, chargesOf),

  async drain(/** @type {SystemData} */ actor, changes) {
    for (const { id, found, taken, emptied } of stillDue(actor, changes, chargesOf)) {
      const ended = emptied && { "system.active": false };
      await actor.items.get(id).update({ "system.uses.value": found - taken, ...ended });
    }
  },

  async refill(/** @type {SystemData} */ actor, changes) {
    for (const { id, taken, emptied } of changes) {
      const buff = actor.items.get(id);
      const resumed = emptied && { "system.active": true };
      await buff?.update({ "system.uses.value": chargesOf(buff) + taken, ...resumed });
    }
  },
};
