// Receipts kept on the actor, so that any tab can tell that an effect has already landed.

import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";

const KEPT = 20;

/** @param {Actor.Implementation} actor */
export function receiptsOn(actor) {
  const kept = actor.flags.heft?.receipts;
  return Array.isArray(kept) ? kept : [];
}

/**
 * @param {Actor.Implementation} actor
 * @param {Order} order
 */
export const keptFor = (actor, order) => receiptsOn(actor).find((kept) => kept?.id === order.id);

/**
 * The actor's list with this receipt in it.
 * @param {Actor.Implementation} actor
 * @param {Order} order
 * @param {Receipt} receipt
 */
export function receiptsWith(actor, order, receipt, unfinished = false) {
  const others = receiptsOn(actor).filter((kept) => kept?.id !== order.id);
  return [...others, { id: order.id, receipt, unfinished }].slice(-KEPT);
}

/**
 * @param {Actor.Implementation} actor
 * @param {Order} order
 * @param {Receipt} receipt
 * @param {boolean} [unfinished]  Written ahead of a change that cannot share an update with it.
 */
export async function keep(actor, order, receipt, unfinished = false) {
  const receipts = receiptsWith(actor, order, receipt, unfinished);
  // Foundry's own update: a game system's may work out the whole sheet again, conditions too.
  await Actor.prototype.update.call(actor, { flags: { heft: { receipts } } });
  return receipt;
}

/**
 * Throws, in words for the GM, if the creature is gone.
 * @param {string} uuid
 */
export function actorOf(uuid) {
  const actor = findFigure(uuid)?.actor;
  // A token that has been linked since stands for another creature now.
  if (actor?.uuid !== uuid) throw new Error(localize("Effect.Gone"));
  return actor;
}
