// Reads and sets a creature's marks. The server keeps them, and decides which this user may set.

import { askLeaseHolder } from "../foundry/relay.js";
import { link } from "../gm/link.js";

/**
 * `values` are set, and `steps` are added, so that quick clicks on a counter all count.
 * @typedef {{values?: Record<string, unknown>, steps?: Record<string, number>}} MarkChange
 */

/** Fires `marks`, whose `detail` has a creature's uuid as `key` and its marks as `marks`. */
export const marksHeard = new EventTarget();

/**
 * Gives a creature's marks, after making any change. Throws a HeftError.
 * @param {Actor.Implementation} actor
 * @param {MarkChange} [change]
 * @returns {Promise<Marks>}
 */
export async function changeMarks({ uuid: key }, change = {}) {
  const { marks } = await (link.connected
    ? link.call("marks", { creature: key, ...change })
    : askLeaseHolder({ action: "marks", key, ...change }));
  marksHeard.dispatchEvent(new CustomEvent("marks", { detail: { key, marks } }));
  return marks;
}
