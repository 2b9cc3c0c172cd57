// The arithmetic of damage pools. `pointsIn` reads an item's points, as its system keeps them.

/** @typedef {(item: SystemData) => number} PointsIn */

/**
 * What these drains would take from each pool, after the `earlier` changes of the same write.
 * @param {SystemData} actor
 * @param {Drain[]} drains
 * @param {PoolChange[]} earlier
 * @param {PointsIn} pointsIn
 * @returns {PoolChange[]}
 */
export const planned = (actor, drains, earlier, pointsIn) =>
  drains.flatMap(({ pool: id, points }) => {
    const item = actor.items.get(id);
    if (!item) return [];
    const last = earlier.findLast((change) => change.id === id);
    const found = last ? last.found - last.taken : pointsIn(item);
    if (!(found > 0)) return [];
    return [{ id, found, taken: Math.min(points, found), emptied: points >= found, deleted: null }];
  });

/**
 * The last change of each pool, unless it has been made.
 * @param {SystemData} actor
 * @param {PoolChange[]} changes
 * @param {PointsIn} pointsIn
 */
export function stillDue(actor, changes, pointsIn) {
  /** @type {Map<string, PoolChange>} */
  const last = new Map();
  for (const change of changes) {
    const [item, before] = [actor.items.get(change.id), last.get(change.id)];
    const left = before ? before.found - before.taken : item && pointsIn(item);
    // A pool that holds anything else has been drained already.
    if (left === change.found) last.set(change.id, change);
  }
  return [...last.values()];
}
