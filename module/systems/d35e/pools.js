// Damage pools, such as stoneskin's. The system's own way to drain one would end `dead`.

import { QUIETLY, recount } from "./actors.js";

/** @param {SystemData} item */
const pointsIn = (item) => Number(item.system.damagePool.current);

/** @type {Pools} */
export const pools = {
  plan: (/** @type {SystemData} */ actor, drains, earlier) =>
    drains.flatMap(({ pool: id, points }) => {
      const item = actor.items.get(id);
      if (!item) return [];
      const last = earlier.findLast((change) => change.id === id);
      const found = last ? last.found - last.taken : pointsIn(item);
      if (!(found > 0)) return [];
      const emptied = points >= found;
      const deleted = emptied && item.system.damagePool.deleteOnDamagePoolEmpty && item.toObject();
      if (deleted) deleted.system.damagePool.current = found;
      return [{ id, found, taken: Math.min(points, found), emptied, deleted: deleted || null }];
    }),

  async drain(/** @type {SystemData} */ actor, changes) {
    /** @type {Map<string, PoolChange>} */
    const last = new Map();
    for (const change of changes) {
      const [item, before] = [actor.items.get(change.id), last.get(change.id)];
      const left = before ? before.found - before.taken : item && pointsIn(item);
      // A pool that holds anything else has been drained already.
      if (left === change.found) last.set(change.id, change);
    }
    const due = [...last.values()];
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
