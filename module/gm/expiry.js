// Ends AC penalties on time, with or without the server. Each carries its own expiry.

import { wounds } from "../adapter.js";
import { readClock, sleep } from "../foundry/clock.js";
import { inTurn } from "../foundry/queue.js";
import { leaseRecord } from "../foundry/settings.js";
import { isActiveGM } from "../foundry/versions.js";
import { link } from "./link.js";
import { figuresInPlay } from "./roster.js";

/** @type {Clock | null} */
let lastClock = null;
let ending = Promise.resolve();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;

/** @param {Actor.Implementation} actor */
export const penaltyItems = (actor) =>
  actor.items.filter((item) => Boolean(item.flags.heft?.penalty));

/**
 * The milliseconds until a penalty from outside combat ends, whatever the game's clock says.
 * @param {Expiry} [expiry]
 */
const timeLeft = (expiry) => (expiry?.deadline ?? Infinity) * 1000 - Date.now();

/**
 * Positions are compared, not counted: turns get skipped, rewound and reordered.
 * @param {Expiry} expiry
 * @param {Clock} clock
 */
export function hasPassed(expiry, clock) {
  if (timeLeft(expiry) <= 0) return true;
  if (!expiry.combat) return !(clock.time >= expiry.since_time && clock.time < expiry.until_time);
  const combat = clock.combats.find(({ id }) => id === expiry.combat);
  const bearer = combat?.order.findIndex(({ id }) => id === expiry.combatant) ?? -1;
  if (!combat || bearer < 0 || combat.round < expiry.since_round) return true;
  const now = combat.order.findIndex(({ id }) => id === combat.current);
  return combat.round > expiry.round || (combat.round === expiry.round && now >= bearer);
}

/**
 * Whether it acted ahead of its own place in this very round, with a creature on its initiative.
 * @param {Expiry} expiry
 * @param {Clock} clock
 */
const hasActedAlready = ({ early, combat, since_round }, clock) =>
  early && clock.combats.some(({ id, round }) => id === combat && round === since_round);

/**
 * The creatures whose turn has begun between two readings of the clock, or has been rewound away.
 * @param {Clock} before
 * @param {Clock} now
 */
function startingAfresh(before, now) {
  return now.combats.flatMap(({ id, round, current, order }) => {
    const earlier = before.combats.find((combat) => combat.id === id && combat.round === round);
    const start = order.findIndex((entry) => entry.id === current);
    const end = order.findIndex((entry) => entry.id === earlier?.current);
    if (start < 0 || start === end) return [];
    return order.slice(start, Math.max(start, end) + 1).map((entry) => entry.creature);
  });
}

/** @param {Item.Implementation} item */
export async function removePenalty(item) {
  const actor = /** @type {Actor.Implementation} */ (item.parent);
  const isThere = () => actor.items.has(String(item.id));
  if (!isThere()) return;
  try {
    await actor.deleteEmbeddedDocuments("Item", [String(item.id)], { ...wounds().itemOptions });
  } catch (error) {
    // Somebody else may have removed it first, which is just as good.
    if (isThere()) throw error;
  }
  await wounds().recount?.(actor);
}

export function endExpiredPenalties() {
  const clock = readClock();
  const afresh = startingAfresh(lastClock ?? clock, clock);
  lastClock = clock;
  const penalties = figuresInPlay().flatMap(({ actor }) =>
    penaltyItems(actor).map((item) => ({ actor, item, ...item.getFlag("heft", "penalty") })),
  );
  const waits = penalties.map(({ expiry }) => timeLeft(expiry)).filter((left) => left > 0);
  clearTimeout(alarm);
  if (waits.some(Number.isFinite)) alarm = setTimeout(endExpiredPenalties, Math.min(...waits));

  const recorded = leaseRecord().tab === link.tab;
  if (!recorded && !isActiveGM()) return;
  const expired = penalties.filter(({ actor, expiry }) => {
    const begins = () => afresh.includes(actor.uuid) && !hasActedAlready(expiry, clock);
    return !expiry || begins() || hasPassed(expiry, clock);
  });
  if (!expired.length) return;
  ending = ending.then(async () => {
    // One GM may have two tabs open. Only the lease holder is sure to be alone, so the others take turns.
    if (!recorded) await sleep(200 + Math.random() * 600);
    for (const { actor, item, stance: period } of expired) {
      if (item.getFlag("heft", "penalty")?.stance !== period) continue;
      await inTurn(actor.uuid, () => removePenalty(item)).catch((error) =>
        console.error("Heft |", error),
      );
    }
  });
}

/**
 * No hook tells of real time passing, so a penalty with a deadline sets the alarm.
 * @param {Item.Implementation} item  One that has been made or changed.
 */
export function watchDeadline(item) {
  if (item.flags.heft?.penalty?.expiry?.deadline) endExpiredPenalties();
}

/** An AC is read, and a penalty written, only once the expired ones are gone. */
export const penaltiesEnded = () => ending;
