// Damage pools, such as stoneskin's. The system's own way to drain one would end `dead`.

import { QUIETLY, recount } from "./actors.js";

/** @typedef {{id: string, taken: number, emptied: boolean, deleted: SystemData}} PoolRecord */

/**
 * What a hit takes from a pool, with all that an undo needs to give it back.
 * @param {SystemData} actor
 * @param {{id: string, value: number}} use
 * @returns {PoolRecord}
 */
export function poolRecord(actor, { id, value }) {
  const item = actor.items.get(id);
  const { current, deleteOnDamagePoolEmpty } = item.system.damagePool;
  const emptied = value >= current;
  const deleted = emptied && deleteOnDamagePoolEmpty ? item.toObject() : null;
  return { id, taken: Math.min(value, current), emptied, deleted };
}

/**
 * @param {SystemData} actor
 * @param {PoolRecord[]} records
 */
export async function drainPools(actor, records) {
  for (const { id, taken, emptied, deleted } of records) {
    const item = actor.items.get(id);
    if (!item) continue;
    const current = Math.max(0, item.system.damagePool.current - taken);
    const changes = {
      "system.damagePool.current": current,
      ...(emptied && { "system.active": false }),
    };
    await item.update(changes, { ...QUIETLY });
    if (deleted) await actor.deleteEmbeddedDocuments("Item", [id], { ...QUIETLY });
  }
  if (records.some(({ emptied }) => emptied)) await recount(actor);
}

/**
 * Call `recount` afterwards.
 * @param {SystemData} actor
 * @param {PoolRecord[]} records
 */
export async function refillPools(actor, records) {
  for (const { id, taken, emptied, deleted } of records) {
    const item = actor.items.get(id);
    if (item) {
      const current = Number(item.system.damagePool.current) + taken;
      // Two writes: switching a buff on fills its pool to the brim.
      if (emptied) await item.update({ "system.active": true }, { ...QUIETLY });
      await item.update({ "system.damagePool.current": current }, { ...QUIETLY });
    } else if (deleted) {
      await actor.createEmbeddedDocuments("Item", [deleted], { ...QUIETLY, keepId: true });
    }
  }
}
