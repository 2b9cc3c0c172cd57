// Hit points. A hit and its receipt are one update, so that it can never land twice.

import { wounds } from "../adapter.js";
import { localize, messageOf } from "../foundry/text.js";
import { actorOf, keep, keptFor, receiptsWith } from "./receipts.js";

/**
 * The system's own calculation, or the receipt that says why there is none.
 * @param {Actor.Implementation} actor
 * @param {HitOrder} order
 * @returns {{receipt: Receipt, apply?: Calculation["apply"]}}
 */
function calculate(actor, order) {
  try {
    const { apply, ...figures } = wounds().calculate(actor, order);
    return { receipt: { status: "done", before: wounds().health(actor), ...figures }, apply };
  } catch (error) {
    console.warn("Heft |", error);
    const reason = localize("Effect.Unreadable", { why: messageOf(error) });
    return { receipt: { status: "unreadable", reason } };
  }
}

/**
 * Runs a write of hit points, and slips the receipt into that same update.
 * @param {Actor.Implementation} actor
 * @param {Order} order
 * @param {Receipt} receipt  All but `after`, which is read from the update itself.
 * @param {() => Promise<unknown>} write
 * @returns {Promise<Receipt>}
 */
async function withReceipt(actor, order, receipt, write) {
  let attempted = false;
  const hook = Hooks.on("preUpdateActor", (updated, changed, options) => {
    const after =
      !attempted && updated.uuid === actor.uuid && wounds().healthAfter(actor, changed, options);
    if (!after) return;
    attempted = true;
    const receipts = receiptsWith(actor, order, { ...receipt, after });
    foundry.utils.setProperty(changed, "flags.heft.receipts", receipts);
  });
  try {
    await write();
  } catch (error) {
    // The system may throw over something that it does after the hit points are written.
    if (!keptFor(actor, order)) throw error;
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  const kept = keptFor(actor, order);
  if (kept) return kept.receipt;
  if (attempted) throw new Error(localize("Effect.Vetoed"));
  return keep(actor, order, { ...receipt, after: wounds().health(actor) });
}

/**
 * Gives back exactly what the receipt says was taken, on top of whatever has happened since.
 * @param {Actor.Implementation} actor
 * @param {Order} order
 * @param {Receipt} taken
 */
function giveBack(actor, order, taken) {
  const now = wounds().health(actor);
  const { before = now, after = before } = taken;
  const health = {
    hp: Math.min(now.hp + before.hp - after.hp, Math.max(now.hp, wounds().maximum(actor))),
    temp: now.temp + before.temp - after.temp,
    nonlethal: Math.max(0, now.nonlethal + before.nonlethal - after.nonlethal),
  };
  const write = () => wounds().heal(actor, health, taken);
  return withReceipt(actor, order, { status: "done", before: now }, write);
}

/**
 * @param {HitOrder} order
 * @returns {Promise<Receipt>}
 */
export async function hit(order) {
  const actor = actorOf(order.creature);
  const kept = keptFor(actor, order);
  if (kept) return kept.receipt;
  if (order.confirm_only) return { status: "unconfirmed", reason: localize("Effect.OtherTab") };
  if (order.reverses) return giveBack(actor, order, order.reverses);
  const { receipt, apply } = calculate(actor, order);
  return apply ? withReceipt(actor, order, receipt, () => apply(order.credit ?? 0)) : receipt;
}

/** @param {HitOrder} order */
export const assess = async (order) => calculate(actorOf(order.creature), order).receipt;
