// The closed list of things that the server can ask for. Each can be asked for twice, harmlessly.

import { adapter } from "../adapter.js";
import { sleep } from "../foundry/clock.js";
import { localize, messageOf } from "../foundry/text.js";
import { card } from "./card.js";
import { claim } from "./claim.js";
import { hit, receiptFor } from "./hit.js";
import { move } from "./move.js";
import { penalty } from "./penalty.js";
import { prone } from "./prone.js";

// A write that Foundry never answers must not stop every later attack.
const WRITE_MS = 10_000;

/** @type {Appliers} */
const EFFECTS = { claim, card, penalty, move, prone };

/**
 * The write's own receipt, or one that says why it gave none.
 * @param {Promise<Receipt>} write
 * @returns {Promise<Receipt>}
 */
async function outcomeOf(write) {
  /** @type {Receipt} */
  const silence = { status: "unconfirmed", reason: localize("Effect.Silent") };
  try {
    return await Promise.race([write, sleep(WRITE_MS).then(() => silence)]);
  } catch (error) {
    console.warn("Heft |", error);
    return { status: "failed", reason: messageOf(error) };
  }
}

/**
 * Any effect but a hit.
 * @param {Order} order
 * @returns {Promise<Receipt>}
 */
export async function applyEffect(order) {
  /** @type {((order: SystemData) => Promise<Receipt>) | undefined} */
  const apply = { ...EFFECTS, ...adapter.effects }[order.kind];
  return apply ? outcomeOf(apply(order)) : { status: "failed", reason: localize("Effect.Unknown") };
}

/**
 * Hits on one creature. Those that are only to be confirmed may be on any.
 * @param {HitOrder[]} orders
 * @returns {Promise<Record<string, Receipt>>} By the id of each order.
 */
export async function applyHits(orders) {
  const outcome = await outcomeOf(hit(orders));
  return Object.fromEntries(orders.map((order) => [order.id, receiptFor(order) ?? outcome]));
}
