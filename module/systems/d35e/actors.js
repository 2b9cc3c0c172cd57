// Writes to an actor that change no condition by accident.
//
// The system's update ends `dead` and `banished` unless it is told them again, and every write of
// an item makes such an update unless it is told not to.

const RESTATED = ["dead", "banished"];

/** The options for an item's write. Call `recount` after it. */
export const QUIETLY = Object.freeze({ stopUpdates: true });

/**
 * The system's update, which works out totals, token icons and what a wound causes.
 * @param {SystemData} actor
 * @param {Record<string, unknown>} changes
 * @param {object} [options]
 */
export function updateActor(actor, changes, options = {}) {
  const kept = RESTATED.filter((id) => actor.system.attributes.conditions[id]);
  const restated = kept.map((id) => [`system.attributes.conditions.${id}`, true]);
  return actor.update({ ...Object.fromEntries(restated), ...changes }, options);
}

/**
 * Foundry's own update, which writes these changes and nothing else.
 * @param {SystemData} actor
 * @param {Record<string, unknown>} changes
 * @param {object} options
 */
export const updateExactly = (actor, changes, options) =>
  Actor.prototype.update.call(actor, changes, options);

/**
 * Works out the stored totals and the token's icons again.
 * @param {SystemData} actor
 */
export const recount = (actor) => updateActor(actor, {});
