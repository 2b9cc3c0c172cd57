// Hit points. A creature's hits and their receipts are one update, so that none can land twice.

import { wounds } from "../adapter.js";
import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";
import { actorOf, keptFor, receiptsWith } from "./receipts.js";
import { showStatus, statusChanges, thresholdsOf } from "./status.js";

/**
 * A creature's state between two hits of one write.
 * @typedef {{health: Health, thresholds: Thresholds | null, pools: PoolChange[]}} Interim
 */

/** @param {HitOrder} order */
function keptReceipt(order) {
  const actor = findFigure(order.creature)?.actor;
  const kept = actor && keptFor(actor, order)?.receipt;
  // An earlier release kept more in it than the server takes now.
  return kept
    ? { status: kept.status, before: kept.before, after: kept.after, system: kept.system }
    : undefined;
}

/** @param {HitOrder} order */
export const hasLanded = (order) => Boolean(keptReceipt(order));

/**
 * What the actor has to show for this hit, whatever became of the write.
 * @param {HitOrder} order
 * @returns {Receipt | undefined}
 */
export function receiptFor(order) {
  /** @type {Receipt} */
  const unknown = { status: "unconfirmed", reason: localize("Effect.OtherTab") };
  return keptReceipt(order) ?? (order.confirm_only ? unknown : undefined);
}

/**
 * @param {Actor.Implementation} actor
 * @param {HitOrder} order
 * @param {Interim} now
 * @returns {Interim}
 */
function wound(actor, { lethal, nonlethal, drains, thresholds }, { health, pools }) {
  const soaked = Math.max(0, Math.min(health.temp, lethal));
  const wounded = {
    hp: health.hp - (lethal - soaked),
    temp: health.temp - soaked,
    nonlethal: health.nonlethal + nonlethal,
  };
  return {
    health: wounds().asStored?.(wounded) ?? wounded,
    thresholds,
    pools: [...pools, ...(wounds().pools?.plan(actor, drains, pools) ?? [])],
  };
}

/**
 * Gives back exactly what the receipt says was taken, on top of whatever has happened since.
 * @param {Actor.Implementation} actor
 * @param {Receipt} taken
 * @param {Interim} now
 * @returns {Interim}
 */
function giveBack(actor, taken, { health, thresholds, pools }) {
  const { before = health, after = before } = taken;
  const healed = {
    hp: Math.min(health.hp + before.hp - after.hp, Math.max(health.hp, wounds().maximum(actor))),
    temp: health.temp + before.temp - after.temp,
    nonlethal: Math.max(0, health.nonlethal + before.nonlethal - after.nonlethal),
  };
  // While a later hit stands, so do its thresholds.
  const former = healed.hp === before.hp ? (taken.system?.thresholds ?? null) : thresholds;
  return { health: healed, thresholds: former, pools };
}

/**
 * Each hit's receipt, and how the last leaves the creature.
 * @param {Actor.Implementation} actor
 * @param {HitOrder[]} orders
 */
function plan(actor, orders) {
  /** @type {Interim} */
  let now = { health: wounds().health(actor), thresholds: thresholdsOf(actor), pools: [] };
  const landings = orders.map((order) => {
    const then = now;
    now = order.reverses ? giveBack(actor, order.reverses, then) : wound(actor, order, then);
    const system = { thresholds: then.thresholds, pools: now.pools.slice(then.pools.length) };
    /** @type {Receipt} */
    const receipt = { status: "done", before: then.health, after: now.health, system };
    return { order, receipt };
  });
  return { landings, ...now };
}

/**
 * @param {Actor.Implementation} actor
 * @param {HitOrder[]} orders
 */
async function write(actor, orders) {
  const { landings, health, thresholds } = plan(actor, orders);
  // The system or another module may alter the update on its way, so the last receipt is read
  // back from the update itself.
  const heft = foundry.utils.randomID();
  const hook = Hooks.on("preUpdateActor", (_actor, changed, options) => {
    if (foundry.utils.getProperty(options, "heft") !== heft) return;
    Object.assign(landings.at(-1)?.receipt ?? {}, { after: wounds().healthAfter(actor, changed) });
    foundry.utils.setProperty(changed, "flags.heft.receipts", receiptsWith(actor, landings));
  });
  try {
    const changes = {
      ...statusChanges(actor, thresholds, health),
      "flags.heft.receipts": receiptsWith(actor, landings),
    };
    await wounds().write(actor, health, changes, { heft });
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  if (!orders.every(hasLanded)) throw new Error(localize("Effect.Vetoed"));
}

/**
 * Lands hits on one creature, or takes them back. `receiptFor` then tells of each.
 * @param {HitOrder[]} orders
 * @returns {Promise<Receipt>}
 */
export async function hit(orders) {
  const due = orders.filter((order) => !receiptFor(order));
  const [first] = due.length ? due : orders.filter(hasLanded);
  if (!first) return { status: "skipped" };
  const actor = actorOf(first.creature);
  // The creature may be deleted while the write is on its way, and Foundry's words for that are ids.
  if (due.length) await write(actor, due).finally(() => actorOf(first.creature));

  // A repeat does this too, in case the tab that wrote the hit points got no further.
  const drained = orders.flatMap((order) => keptReceipt(order)?.system?.pools ?? []);
  await wounds().pools?.drain(actor, drained);
  const refilled = due.flatMap((order) => order.reverses?.system?.pools ?? []);
  await wounds().pools?.refill(actor, refilled);
  await showStatus(actor);
  return { status: "done" };
}
