// The attacks that wait to be reported, and the five seconds after which none waits any more.

import { adapter } from "../adapter.js";
import { claimOf, handBack } from "../claims.js";
import { sleep } from "../foundry/clock.js";
import { localize } from "../foundry/text.js";
import { ANSWER_MS } from "./link.js";

// Short of the five seconds, so that an attack behind this one is still taken in time.
const DICE_MS = 3000;
// How far back a newly connected tab looks for attacks that were rolled while Heft was away.
const MISSED_MS = 12 * 60 * 60 * 1000;
const MISSED_COUNT = 100;

/**
 * Messages seen as they were created, oldest first. One found later is never resolved unasked.
 * @type {Set<string>}
 */
const live = new Set();
/** @type {Set<string>} */
const missed = new Set();
/** @type {Set<string>} */
const used = new Set();
/** @type {Map<string, number>} */
const diceDue = new Map();

/**
 * Hands the attack back unless somebody has taken it in time.
 * @param {ChatMessage.Implementation} message
 */
export function startTimer(message) {
  const id = String(message.id);
  if (claimOf(message) !== "pending" || !(message.isAuthor || game.user.isGM)) return;
  // The roller goes first, so that the GMs need write only when the roller has left.
  const wait = ANSWER_MS + (message.isAuthor ? 0 : 500);
  setTimeout(
    () => void handBack(id, localize("Returned.TooSlow"), true).catch(console.error),
    wait,
  );
}

/** @param {ChatMessage.Implementation} message */
export function receive(message) {
  const id = String(message.id);
  live.add(id);
  setTimeout(() => live.delete(id), 2 * ANSWER_MS);
  diceDue.set(id, Date.now() + DICE_MS);
  setTimeout(() => diceDue.delete(id), DICE_MS);
}

/**
 * Most systems show their dice before they post the card, and then there is nothing to wait for.
 * @param {string} key
 */
export async function diceLanded(key) {
  const due = diceDue.get(key);
  if (!due || !foundry.utils.getProperty(game.messages.get(key) ?? {}, "_dice3danimating")) return;
  const { dice3d } = /** @type {SystemData} */ (game);
  // Dice So Nice's wait never ends if the dice land just before it begins.
  await Promise.race([dice3d.waitFor3DAnimationByMessageID(key), sleep(due - Date.now())]);
  diceDue.delete(key);
}

/**
 * Notes what the server must still hear of a message that is no longer pending.
 * @param {ChatMessage.Implementation} message
 */
export function note(message) {
  const flags = message.flags.heft;
  if (claimOf(message) === "returned" && flags?.returned?.away) missed.add(String(message.id));
  if (flags?.used) used.add(String(message.id));
}

export function noteRecent() {
  const recent = game.messages.filter(
    (message) => claimOf(message) !== null && Date.now() - message.timestamp < MISSED_MS,
  );
  for (const message of recent.slice(-MISSED_COUNT)) note(message);
}

/** @param {Stamp} stamp */
function isIncomplete(stamp) {
  try {
    return adapter.isComplete?.(stamp) === false;
  } catch {
    // A player can write any stamp. Reporting it hands that one attack back, with the reason.
    return false;
  }
}

/** The next message to report: live attacks before missed ones. */
export function next() {
  for (const ids of [live, missed]) {
    for (const id of ids) {
      const message = game.messages.get(id);
      const stamp = message?.flags.heft?.stamp;
      const claim = message && claimOf(message);
      const waits = ids === live && claim === "pending";
      if (waits && stamp && isIncomplete(stamp)) continue;
      ids.delete(id);
      if (message && claim === (ids === live ? "pending" : "returned")) return message;
    }
  }
  return null;
}

/** Those whose system button was clicked, once the server has heard of the attacks themselves. */
export function takeUsed() {
  const keys = [...used].filter((key) => !missed.has(key));
  for (const key of keys) used.delete(key);
  return keys;
}

export const hasUsed = () => used.size > 0;

export async function handBackAll() {
  await Promise.all([...live].map((id) => handBack(id, localize("Returned.Away"), true)));
}
