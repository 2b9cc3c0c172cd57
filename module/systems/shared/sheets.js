// The facts that every system's sheet gives in the same way.

import { clip, MAX_SPELL_TEXT } from "../../limits.js";

/**
 * Free text or a number, as the sheet holds it.
 * @param {unknown} value
 */
export const freeText = (value) => (typeof value === "number" ? value : clip(value));

/**
 * A spell's description without its markup. The parser loads nothing and runs nothing.
 * @param {string} html
 */
export function plainText(html) {
  const { body } = new DOMParser().parseFromString(html.replaceAll("<", " <"), "text/html");
  return String(body.textContent).replace(/\s+/g, " ").trim().slice(0, MAX_SPELL_TEXT);
}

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
    actor_name: clip(actor.name),
    source: source && clip(source),
    source_name: entry?.name ? clip(entry.name) : null,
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
