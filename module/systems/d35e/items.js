// Tells the server which of the system's items an actor has.

import { clip } from "../../limits.js";
import { describeItem } from "../shared/items.js";

/**
 * A class grants its features as copies with no compendium source, but they keep their `uniqueId`.
 * @param {SystemData} item
 */
export function identify(item) {
  const source = item.system.uniqueId || item.system.originId;
  return { ...(source && { source: clip(source) }), ...describeItem(item) };
}

/**
 * Those whose changes the system counts: feats and the like, buffs that are on, and gear that is worn.
 * @param {SystemData} actor
 * @returns {SystemData[]}
 */
export const activeItems = (actor) =>
  actor.items.filter(
    (/** @type {SystemData} */ { type, system }) =>
      ["feat", "race", "class"].includes(type) ||
      (type === "equipment" ? system.equipped && !system.melded : system.active),
  );
