// The facts that every system's sheet gives in the same way.

/**
 * Free text or a number, as the sheet holds it.
 * @param {unknown} value
 */
export const freeText = (value) =>
  typeof value === "number" ? value : String(value ?? "").slice(0, 200);

/**
 * What the actor is called, and the compendium entry that it came from.
 * @param {Actor.Implementation} actor
 */
export function originOf(actor) {
  const source = actor._stats.compendiumSource ?? null;
  // A compendium's index is always in memory, and has the names.
  /** @type {SystemData} */
  const entry = source && fromUuidSync(/** @type {never} */ (source), { strict: false });
  return {
    actor_name: actor.name.slice(0, 200),
    source: source?.slice(0, 200) ?? null,
    source_name: entry?.name?.slice(0, 200) ?? null,
  };
}

/**
 * The id of the effect that makes an actor prone, which is new with each fall.
 * @param {Actor.Implementation} actor
 */
export function proneEffect(actor) {
  if (!actor.statuses.has("prone")) return null;
  return actor.effects.find((effect) => effect.statuses.has("prone"))?.id ?? "prone";
}

/**
 * Leaves out what is false, zero or empty, which the server takes as its default.
 * @param {Record<string, SystemData>} facts
 */
export const withoutBlanks = (facts) =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value && value.length !== 0));
