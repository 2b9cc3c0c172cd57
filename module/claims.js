// Who has an attack: Heft, or the game system's own card. Flags on the source message say.
//
// `owned` and `returned` are separate flags, so that two browsers writing at once cannot erase each
// other's word. Where both are set, `owned` wins. So does `reserved`: see gm/reservations.js.

import { broadcast } from "./foundry/relay.js";
import { runOf } from "./foundry/temporary.js";
import { MAX_ATTACKS } from "./limits.js";

/**
 * @param {unknown} row
 * @returns {row is number}
 */
const isRow = (row) => Number.isInteger(row) && Number(row) >= 0 && Number(row) < MAX_ATTACKS;

/**
 * Heft's card has the same id every time, so that a repeat finds the one that is already there.
 * @param {{id: string | null}} source
 */
export const cardId = ({ id }) => `heft${id?.slice(4)}`;

/**
 * Null for a message that is no attack in live play.
 * @param {ChatMessage.Implementation} message
 */
export function claimOf(message) {
  const flags = message.flags.heft;
  if (!flags?.stamp || runOf(message)) return null;
  return flags.owned || flags.reserved ? "owned" : flags.returned ? "returned" : "pending";
}

/**
 * Whether this user may read the roll. Foundry still draws a blind roll's card for its author.
 * @param {ChatMessage.Implementation} message
 */
export function mayRead(message) {
  return message.isContentVisible && (!message.blind || message.whisper.includes(game.user.id));
}

/**
 * Heft's card for an attack, unless it is not for this user. A held one is whispered to the GMs.
 * @param {string} key
 * @param {User.Implementation} user
 */
export function readableCard(key, user) {
  const card = game.messages.get(cardId({ id: key }));
  if (!card) return null;
  const isPublic = !card.whisper.length && !card.blind;
  return isPublic || card.whisper.includes(String(user.id)) ? card : null;
}

/**
 * Gives an attack that nobody has yet to the system's own card.
 * @param {string} id
 * @param {string} why  Shown on the card, unless blank.
 * @param {boolean} away  Heft could have resolved it, so the GM may still apply it in the panel.
 */
export async function handBack(id, why, away) {
  const message = game.messages.get(id);
  if (message && claimOf(message) === "pending") {
    await message.update({ flags: { heft: { returned: { why, away } } } });
  }
}

/**
 * Notes that the system's button has applied all of the attack, through a GM if this user may not write.
 * @param {ChatMessage.Implementation} message
 */
export function reportUsed(message) {
  if (message.isAuthor || game.user.isGM) void markUsed(message);
  else broadcast({ action: "used", key: String(message.id) });
}

/** @param {ChatMessage.Implementation} message */
export async function markUsed(message) {
  if (claimOf(message) && !message.flags.heft?.used) await message.setFlag("heft", "used", true);
}

/**
 * The rows of the system's card whose damage its own buttons have taken off somebody's hit points.
 * @param {ChatMessage.Implementation} message
 */
export function appliedRows(message) {
  // The author can write anything into this flag, and must not make a call unreadable so.
  const rows = Object.keys(foundry.utils.getProperty(message, "flags.heft.applied") ?? {});
  return [...new Set(rows.map(Number))].filter(isRow);
}

/**
 * An adapter calls this once the system's own button has changed hit points, and never for the
 * click alone. It goes through a GM if this user may not write.
 * @param {ChatMessage.Implementation} message
 * @param {number} row  As the stamp's `declared` counts them.
 */
export function reportApplied(message, row) {
  if (message.isAuthor || game.user.isGM) void markApplied(message, row);
  else broadcast({ action: "applied", key: String(message.id), index: row });
}

/**
 * Each row has a key of its own, so that two browsers writing at once cannot erase each other's.
 * @param {ChatMessage.Implementation} message
 * @param {unknown} row
 */
export async function markApplied(message, row) {
  if (claimOf(message) !== "returned" || !isRow(row) || appliedRows(message).includes(row)) return;
  await message.update({ [`flags.heft.applied.${row}`]: true });
}
