// The attacks that wait to be reported, and the five seconds after which none waits any more.

import { adapter } from "../adapter.js";
import { appliedRows, claimOf, handBack } from "../claims.js";
import { sleep } from "../foundry/clock.js";
import { ANSWER_MS } from "../foundry/relay.js";
import { localize } from "../foundry/text.js";
import { MAX_APPLIED } from "../limits.js";
import { giveUp, isReservedHere } from "./reservations.js";

// How long a result waits for its dice to land on screen.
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
/**
 * Those of which something has been applied with the system's own button.
 * @type {Set<string>}
 */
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
  setTimeout(() => isReservedHere(id) || live.delete(id), 2 * ANSWER_MS);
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
  if (flags?.used || appliedRows(message).length) used.add(String(message.id));
}

export const recent = () =>
  game.messages
    .filter((message) => claimOf(message) !== null && Date.now() - message.timestamp < MISSED_MS)
    .slice(-MISSED_COUNT);

export function noteRecent() {
  for (const message of recent()) note(message);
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

/** The live attacks that can be reported, oldest first. */
function waiting() {
  return [...live].flatMap((id) => {
    const message = game.messages.get(id);
    if (message && (claimOf(message) === "pending" || isReservedHere(id))) {
      return isIncomplete(message.getFlag("heft", "stamp")) ? [] : [message];
    }
    live.delete(id);
    return [];
  });
}

export const hasLive = () => waiting().length > 0;

export const waitingIds = () => waiting().map(({ id }) => String(id));

export function nextLive() {
  const [message] = waiting();
  if (message) live.delete(String(message.id));
  return message;
}

/** The next attack that was handed back while Heft was away. */
export function nextMissed() {
  for (const id of missed) {
    missed.delete(id);
    const message = game.messages.get(id);
    if (message && claimOf(message) === "returned") return message;
  }
  return undefined;
}

export const hasNews = () => used.size > 0;

/** What has been applied by hand, once the server has heard of the attacks themselves. */
export function takeNews() {
  const keys = [...used].filter((key) => !missed.has(key)).slice(0, MAX_APPLIED);
  for (const key of keys) used.delete(key);
  const messages = keys.flatMap((key) => game.messages.get(key) ?? []);
  const rows = messages.map((message) => /** @type {const} */ ([message.id, appliedRows(message)]));
  return {
    used: messages.filter(({ flags }) => flags.heft?.used).map(({ id }) => id),
    applied: Object.fromEntries(rows.filter(([, own]) => own.length)),
  };
}

/**
 * Hands back an attack that this tab was to report, whether or not it has reserved it.
 * @param {string} id
 * @param {string} why
 * @param {boolean} away
 */
export const giveBack = (id, why, away) =>
  isReservedHere(id) ? giveUp(id, { why, away }) : handBack(id, why, away);

export async function handBackAll() {
  await Promise.all([...live].map((id) => giveBack(id, localize("Returned.Away"), true)));
}
