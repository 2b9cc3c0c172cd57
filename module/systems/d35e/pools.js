// Damage pools, such as stoneskin's. The system's own way to drain one would end `dead`.

import { planned, stillDue } from "../shared/pools.js";
import { QUIETLY, recount } from "./actors.js";

/** @param {SystemData} item */
const pointsIn = (item) => Number(item.system.damagePool.current);

/** @type {Pools} */
export const pools = {
  plan: (/** @type {SystemData} */ actor, drains, earlier) =>
    planned(actor, drains, earlier, pointsIn).map((change) => {
      const item = actor.items.get(change.id);
      if (!(change.emptied && item.system.damagePool.deleteOnDamagePoolEmpty)) return change;
      const deleted = item.toObject();
      deleted.system.damagePool.current = change.found;
      return { ...change, deleted };
    }),

  async drain(/** @type {SystemData} */ actor, changes) {
    const due = stillDue(actor, changes, pointsIn);
    for (const { id, found, taken, emptied } of due) {
      const update = {
        "system.damagePool.current": found - taken,
        ...(emptied && { "system.active": false }),
      };
      await actor.items.get(id).update(update, { ...QUIETLY });
    }
    const deleted = due.filter((change) => change.deleted).map(({ id }) => id);
    if (deleted.length) await actor.deleteEmbeddedDocuments("Item", deleted, { ...QUIETLY });
    if (due.some(({ emptied }) => emptied)) await recount(actor);
  },

  async refill(/** @type {SystemData} */ actor, changes) {
    for (const { id, taken, emptied, deleted } of changes) {
      const item = actor.items.get(id);
      if (item) {
        const current = pointsIn(item) + taken;
        // Two writes: switching a buff on fills its pool to the brim.
        if (emptied) await item.update({ "system.active": true }, { ...QUIETLY });
        await item.update({ "system.damagePool.current": current }, { ...QUIETLY });
      } else if (deleted) {
        await actor.createEmbeddedDocuments("Item", [deleted], { ...QUIETLY, keepId: true });
      }
    }
    if (changes.some(({ emptied }) => emptied)) await recount(actor);
  },
};
