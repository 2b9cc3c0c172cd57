// Applies the server's batches of effects, and sends their receipts.

import { applyBatch } from "../effects/batch.js";
import { messageOf } from "../foundry/text.js";
import { penaltiesEnded } from "./expiry.js";
import * as inbox from "./inbox.js";
import { lease } from "./lease.js";
import { isFaultOfTheMessage } from "./link.js";

/**
 * Waits until the order is due, and says whether this tab may still write it.
 * @param {Order} order
 */
async function mayWrite({ kind, key }) {
  if (kind !== "claim") {
    await inbox.diceLanded(key).catch(console.warn);
    await penaltiesEnded();
  }
  return lease.isFresh;
}

/**
 * An effect stays first in line until it has a receipt, so those that cannot be sent are replaced.
 * @param {{key: string, live?: string}} about
 * @param {Record<string, Receipt>} receipts
 */
async function send(about, receipts) {
  try {
    return await lease.call("receipts", { ...about, receipts });
  } catch (error) {
    if (!isFaultOfTheMessage(error)) throw error;
    const unknown = { status: "unconfirmed", reason: messageOf(error) };
    const plain = Object.entries(receipts).map(([id, receipt]) => [
      id,
      Object.keys(receipt).length === 1 ? receipt : unknown,
    ]);
    return lease.call("receipts", { ...about, receipts: Object.fromEntries(plain) });
  }
}

/**
 * Applies batches until the server has none left, or a backlog must give way to a live attack.
 * @param {Answer} first
 * @param {string} [live]  The attack that has just been reported.
 * @returns {Promise<boolean>} Whether a backlog is left.
 */
export async function deliver(first, live) {
  let answer = first;
  for (let order = answer.effects[0]; order; order = answer.effects[0]) {
    const { key } = order;
    const receipts = await applyBatch(answer.effects, mayWrite);
    answer = await send({ key, live: live ?? (inbox.hasLive() ? key : undefined) }, receipts);
  }
  return Boolean(answer.more);
}
