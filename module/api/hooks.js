// The hooks that tell macros and other modules of an attack. docs/macros.md is their manual.
//
// The lease holder announces an attack once all of it is written. A browser in which something
// listens then asks for the result as its own user may see it, so no result is stored in Foundry.

import { readableCard } from "../claims.js";
import { askLeaseHolder, broadcast, handleRequests } from "../foundry/relay.js";
import { callHook, isListenedTo } from "../foundry/versions.js";
import { link } from "../gm/link.js";

const HOOKS = { landed: "heft.attackLanded", changed: "heft.attackChanged" };

/**
 * The attacks whose stored card has changed since they were last announced.
 * @type {Set<string>}
 */
const rewritten = new Set();
/**
 * The hooks that a further ruling overtook, by attack. Each is called once that is written too.
 * @type {Map<string, string>}
 */
const postponed = new Map();
/** Keeps the hooks in the order of their announcements. */
let calling = Promise.resolve();

/**
 * @param {Announcement} announcement
 * @param {boolean} isVisible  Whether this user's card shows that anything has happened.
 */
async function callHookFor({ key, event }, isVisible) {
  const hook = postponed.get(key) ?? (isVisible && HOOKS[event]);
  postponed.delete(key);
  if (!hook || !isListenedTo(hook) || !readableCard(key, game.user)) return;
  const { result } = await (link.connected
    ? link.call("result", { key, player: false })
    : askLeaseHolder({ action: "result", key }));
  if (result) callHook(hook, result);
  else postponed.set(key, hook);
}

/** @param {Announcement} announcement */
function hear(announcement) {
  const { key, event } = announcement;
  // A paired GM's card is not the stored one, and shows every ruling.
  const isVisible = rewritten.delete(key) || event === "landed" || link.connected;
  calling = calling
    .then(() => callHookFor(announcement, isVisible))
    .catch((error) => console.warn("Heft |", error));
}

/**
 * For the lease holder, which tells every browser, itself too.
 * @param {Announcement} announcement
 */
export function announce(announcement) {
  broadcast({ action: "announce", ...announcement });
  hear(announcement);
}

export function listenForAnnouncements() {
  handleRequests({
    announce({ key, event }, sender) {
      if (game.users.get(sender)?.isGM) hear({ key, event });
    },
  });
  Hooks.on("updateChatMessage", (message, changed) => {
    const key = message.flags.heft?.card;
    if (key && "content" in changed) rewritten.add(key);
  });
}
