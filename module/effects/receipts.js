// Receipts kept on the actor, so that any tab can tell that an effect has already landed.

import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";

// And all that are of the same attacks as these, however long a routine is.
const KEPT = 20;

/** @param {Actor.Implementation} actor */
function receiptsOn(actor) {
  const kept = actor.flags.heft?.receipts;
  return Array.isArray(kept) ? kept : [];
}

/**
 * @param {Actor.Implementation} actor
 * @param {Order} order
 */
export const keptFor = (actor, order) => receiptsOn(actor).find((kept) => kept?.id === order.id);

/**
 * Whether any effect of the attack with this key has been written to the actor.
 * @param {Actor.Implementation} actor
 * @param {string} key
 */
export const hasReceiptOf = (actor, key) => receiptsOn(actor).some((kept) => kept?.key === key);

/**
 * The actor's list with these receipts in it.
 * @param {Actor.Implementation} actor
 * @param {{order: Order, receipt: Receipt, unfinished?: boolean}[]} added
 */
export function receiptsWith(actor, added) {
  const others = receiptsOn(actor).filter((kept) =>
    added.every(({ order }) => order.id !== kept?.id),
  );
  const all = [
    ...others,
    ...added.map(({ order: { id, key }, ...rest }) => ({ id, key, ...rest })),
  ];
  const attacks = new Set(all.slice(-KEPT).map((kept) => kept?.key));
  return all.filter((kept) => attacks.has(kept?.key));
}

/**
 * @param {Actor.Implementation} actor
 * @param {Order} order
 * @param {Receipt} receipt
 * @param {boolean} [unfinished]  Written ahead of a change that cannot share an update with it.
 */
export async function keep(actor, order, receipt, unfinished = false) {
  const receipts = receiptsWith(actor, [{ order, receipt, unfinished }]);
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
