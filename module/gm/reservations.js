// Claims, ahead of their turn, the attacks that wait behind other work, so that no roller gives up
// on them. They cannot be reported yet: each must meet the sheets as the one before leaves them.
//
// A reservation has a flag of its own. A tab that froze may give one up long afterwards, and that
// must not undo the claim of the tab that took over.

import { cardId, claimOf } from "../claims.js";
import { hasReceiptOf } from "../effects/receipts.js";
import { findFigure } from "../foundry/documents.js";
import { ANSWER_MS } from "../foundry/relay.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { isActiveGM } from "../foundry/versions.js";
import { MAX_CARDS } from "../limits.js";
import { link } from "./link.js";

/**
 * This tab's reservations that the server has yet to confirm, each with the write that makes it.
 * @type {Map<string, Promise<void>>}
 */
const own = new Map();
/** @type {Promise<void> | null} */
let writing = null;

/** @param {string} id */
export const isReservedHere = (id) => own.has(id);

/**
 * One write takes all that wait, and the next takes those that have come meanwhile.
 * @param {() => string[]} waiting  The ids of the messages that wait their turn.
 */
export function reserve(waiting) {
  const ids = writing ? [] : waiting().filter((id) => !own.has(id));
  if (!ids.length) return;
  writing = write(ids).then((stored) => {
    writing = null;
    if (stored) reserve(waiting);
  });
  for (const id of ids) own.set(id, writing);
}

/** @param {string[]} ids */
async function write(ids) {
  try {
    await ChatMessage.updateDocuments(
      ids.map((_id) => ({ _id, flags: { heft: { reserved: true } } })),
    );
  } catch (error) {
    // Each still has its turn, and an ordinary claim then.
    console.warn("Heft |", error);
    for (const id of ids) own.delete(id);
    return false;
  }
  // A roller may have given up at the same moment, and the buttons may have shown.
  const late = ids.filter((id) => game.messages.get(id)?.flags.heft?.returned);
  await Promise.all(late.map((id) => giveUp(id).catch(console.warn)));
  return true;
}

/**
 * Whether this tab had reserved the attack. It can no longer give it up.
 * @param {string} id
 */
export async function confirmReservation(id) {
  await own.get(id);
  return own.delete(id);
}

/**
 * Gives a reserved attack to the system's own card.
 * @param {string} id
 * @param {{why: string, away: boolean}} [returned]  Unless the message says why already.
 */
export async function giveUp(id, returned) {
  own.delete(id);
  const heft = { reserved: false, ...(returned && { returned }) };
  await game.messages.get(id)?.update({ flags: { heft } });
}

const asAway = () => ({ why: localize("Returned.Away"), away: true });

export async function giveUpAll() {
  await Promise.all([...own.keys()].map((id) => giveUp(id, asAway())));
}

/**
 * Whether it is only reserved, has no card, and is not waiting its turn in this tab.
 * @param {ChatMessage.Implementation} message
 */
const isAbandoned = (message) =>
  claimOf(message) === "owned" &&
  !message.flags.heft?.owned &&
  !own.has(String(message.id)) &&
  !game.messages.has(cardId(message));

/**
 * Hands back what an earlier holder reserved and never reported.
 * @param {ChatMessage.Implementation[]} messages
 */
export async function giveUpAbandoned(messages) {
  const keys = messages.filter(isAbandoned).map(({ id }) => String(id));
  if (!keys.length) return;
  const { cards } = await link.call("cards", { keys: keys.slice(-MAX_CARDS) });
  const unknown = keys.slice(-MAX_CARDS).filter((key) => !(key in cards));
  await Promise.all(unknown.map((key) => giveUp(key, asAway())));
}

/** @param {ChatMessage.Implementation} message */
async function giveUpUnlessBegun(message) {
  const key = String(message.id);
  const targets = message.getFlag("heft", "stamp").targets.map(findFigure);
  if (!targets.some((one) => one && hasReceiptOf(one.actor, key))) await giveUp(key, asAway());
}

/**
 * Call it in any browser when Heft may have gone. If no tab holds the lease once the last holder's
 * writes have had time to arrive, the roller or a GM hands back what it reserved and never wrote.
 */
export const giveUpIfHeftIsGone = foundry.utils.debounce(() => {
  if (heftIsHere()) return;
  for (const message of game.messages.contents.slice(-MAX_CARDS).filter(isAbandoned)) {
    if (message.isAuthor || isActiveGM()) giveUpUnlessBegun(message).catch(console.warn);
  }
}, ANSWER_MS);
