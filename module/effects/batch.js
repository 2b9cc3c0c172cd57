// One attack's effects, in as few writes' time as can be: the claim, and then the rest side by side.

import { cardId } from "../claims.js";
import { findFigure } from "../foundry/documents.js";
import { inTurn } from "../foundry/queue.js";
import { applyEffect, applyHits } from "./effects.js";
import { hasLanded } from "./hit.js";

/** @typedef {Record<string, Receipt>} Receipts  By the id of each order. */

/**
 * @param {Order} order
 * @returns {order is HitOrder}
 */
const isHit = (order) => order.kind === "hit";

/**
 * The actor that an order writes to, or else its chat message.
 * @param {Order} order
 */
function documentOf(order) {
  if (order.kind === "move") return findFigure(order.token)?.actor.uuid ?? order.token;
  return "creature" in order ? order.creature : order.key;
}

/**
 * @param {OrderOf<"claim">} claim
 * @param {HitOrder[]} hits
 * @returns {Promise<Receipts>} The claim's, and if that failed, those of the hits in doubt.
 */
async function applyClaim(claim, hits) {
  const isDeleted = !game.messages.has(claim.key);
  // A batch is given again if its receipts were lost, and by then the roll may be gone.
  const hasBegun = () => hits.some(hasLanded) || game.messages.has(cardId({ id: claim.key }));
  if (isDeleted && hasBegun()) return { [claim.id]: { status: "skipped" } };
  const receipt = await applyEffect(claim);
  if (succeeded(receipt)) return { [claim.id]: receipt };
  // The server drops the rest of the batch, so it must hear of every hit that is on a sheet, or may
  // be. A roll that is there to be refused was never claimed, or was given up with nothing written.
  const isClear = receipt.status === "refused" && !isDeleted;
  const inDoubt = hits.filter((hit) => hasLanded(hit) || (hit.confirm_only && !isClear));
  return { [claim.id]: receipt, ...(await applyHits(inDoubt)) };
}

/** @param {Receipt | undefined} receipt */
export const succeeded = (receipt) => receipt?.status === "done" || receipt?.status === "skipped";

/**
 * What is left without a receipt has not been tried.
 * @param {Order[]} orders
 * @param {(order: Order) => Promise<boolean>} mayWrite  Asked just before each write.
 * @returns {Promise<Receipts>}
 */
export async function applyBatch(orders, mayWrite) {
  /** @type {Receipts} */
  const receipts = {};
  const claim = orders.find((order) => order.kind === "claim");
  if (claim) {
    if (await mayWrite(claim))
      Object.assign(receipts, await applyClaim(claim, orders.filter(isHit)));
    if (!succeeded(receipts[claim.id])) return receipts;
  }

  const documents = orders.map(documentOf);
  /** @param {string} document */
  async function writeTo(document) {
    const own = orders.filter((_, index) => documents[index] === document);
    for (const order of own) {
      if (order.id in receipts) continue;
      if (!(await mayWrite(order))) return;
      const write = async () =>
        isHit(order) ? applyHits(own.filter(isHit)) : { [order.id]: await applyEffect(order) };
      Object.assign(receipts, await inTurn(document, write));
    }
  }
  // The chat log is written to last, or hit points would wait while every browser draws the card.
  const actors = documents.filter((document) => document !== orders[0]?.key);
  await Promise.all([...new Set([...actors, ...documents])].map(writeTo));
  return receipts;
}
