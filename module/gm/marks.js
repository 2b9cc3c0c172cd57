// A creature's marks are kept by the server, which only a GM's tab can reach. So a player asks the
// lease holder, which answers an owner of the creature and nobody else.

import { findFigure } from "../foundry/documents.js";
import { tellGM, tellUser } from "../foundry/relay.js";
import { messageOf, notify } from "../foundry/text.js";
import { holdsLease } from "./lease-holder.js";
import { link } from "./link.js";

/**
 * `values` are set, and `steps` are added, so that quick clicks on a counter all count.
 * @typedef {{values?: Record<string, unknown>, steps?: Record<string, number>}} MarkChange
 */

/** Fires `marks`, whose `detail` has a creature's uuid as `key` and its marks as `marks`. */
export const marksHeard = new EventTarget();

/**
 * @param {string} creature
 * @param {MarkChange} change
 * @param {boolean} player
 * @returns {Promise<{marks?: Marks, error?: string}>}
 */
const askServer = (creature, { values, steps }, player) =>
  link
    .call("marks", { creature, values, steps, player })
    .catch((error) => ({ error: messageOf(error) }));

/** @param {{key: string, marks?: Marks, error?: string}} answer */
function hear({ key, marks, error }) {
  if (error) notify("warn", error);
  else marksHeard.dispatchEvent(new CustomEvent("marks", { detail: { key, marks } }));
}

/**
 * Changes a creature's marks, or with no change only asks for them. `marksHeard` has the answer.
 * @param {Actor.Implementation} actor
 * @param {MarkChange} [change]
 */
export async function changeMarks({ uuid: key }, change = {}) {
  if (link.connected) hear({ key, ...(await askServer(key, change, false)) });
  else tellGM({ action: "marks", key, ...change });
}

/** @type {Parameters<typeof import("../foundry/relay.js").listenToPlayers>[0]} */
export const markRequests = {
  async marks({ key, values, steps }, sender) {
    const user = game.users.get(sender);
    const actor = holdsLease() ? findFigure(key)?.actor : null;
    if (!user || actor?.uuid !== key || !actor.testUserPermission(user, "OWNER")) return;
    const answer = await askServer(key, { values, steps }, !user.isGM);
    tellUser(sender, { action: "marked", key, ...answer });
  },

  marked(answer, sender) {
    if (game.users.get(sender)?.isGM) hear(answer);
  },
};
