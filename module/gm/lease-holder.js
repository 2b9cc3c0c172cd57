// The one GM tab that holds the lease: it reports attacks and applies effects, one at a time.

import { adapter } from "../adapter.js";
import { claimOf, handBack } from "../claims.js";
import { followAudience } from "../effects/card.js";
import { applyEffect } from "../effects/effects.js";
import { readClock } from "../foundry/clock.js";
import { tellGM } from "../foundry/relay.js";
import { leaseRecord } from "../foundry/settings.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { penaltiesEnded } from "./expiry.js";
import { reportOf } from "./facts.js";
import * as inbox from "./inbox.js";
import { HeftError, link } from "./link.js";
import { publishOptions } from "./options.js";
import { rivalHoldsLease } from "./rival.js";
import * as roster from "./roster.js";
import { troubles } from "./troubles.js";

// The server gives a silent tab's lease away after 3 s at the soonest. An answer older than this
// is no longer proof of the lease.
const LEASE_MS = 2000;
const RETRY_MS = 1000;
const CATCH_UP_MS = 2000;
const STAND_BY_MS = 2000;

let holder = false;
let server = "";
let standingBy = false;
let standByTimer = 0;
let working = false;
let mustSync = false;
let interrupted = false;
let askedAt = 0;
let serial = 0;
/**
 * The faults that the GM has been told of. One that keeps coming back gives one notice.
 * @type {Set<string>}
 */
const told = new Set();
let restoredSince = 0;
let toldOfRestore = false;

export const holdsLease = () => holder;
export const isBusy = () => working || mustSync || roster.isStale();

export async function open() {
  for (const message of game.messages) inbox.startTimer(message);
  link.addEventListener("status", onStatus);
  link.addEventListener("wake", takeLease);
  game.socket.on("disconnect", () => {
    interrupted = true;
    link.goOffline();
  });
  game.socket.on("connect", () => link.redial());
  if (!game.settings.get("heft", "uid")) {
    await game.settings.set("heft", "uid", foundry.utils.randomID());
  }
  link.dial();
}

/** @param {ChatMessage.Implementation} message */
export function onNewMessage(message) {
  if (!claimOf(message)) return;
  inbox.startTimer(message);
  if (!game.user.isGM) return;
  inbox.receive(message);
  inbox.note(message);
  void work();
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {object} changed
 */
export function onChangedMessage(message, changed) {
  if (!claimOf(message) || !game.user.isGM) return;
  inbox.note(message);
  if (holder && ("whisper" in changed || "blind" in changed)) void followAudience(message);
  void work();
}

/** Something has changed that the server should hear of. */
export function wake() {
  mustSync = true;
  void work();
}

export const wakeSoon = foundry.utils.debounce(() => void work(), 100);

/**
 * The server wakes only the holder, so its call is also how a tab learns that it is one.
 * @param {Event} event
 */
function takeLease(event) {
  server = /** @type {CustomEvent} */ (event).detail.server;
  // Still connected, so that the self-test's report reaches the panel, but never the lease holder.
  if (adapter.incompatible()) return;
  if (!holder) {
    roster.markStale(null);
    inbox.noteRecent();
  }
  holder = true;
  wake();
}

async function onStatus() {
  if (link.connected) return;
  const held = holder;
  holder = false;
  if (link.state === "connecting" || link.state === "offline") return;
  // After a reload, the world still names this user's old tab. If another of their tabs does hold
  // the lease, it puts its name straight back.
  const neverHeld = askedAt === 0 && leaseRecord().user === game.user.id;
  if (leaseRecord().tab === link.tab || neverHeld) await clearLeaseRecord(held);
}

/** @param {boolean} held  Whether the attacks that wait were this tab's to take. */
async function clearLeaseRecord(held) {
  await Promise.all([game.settings.set("heft", "desk", ""), held && inbox.handBackAll()]);
}

/**
 * @param {string} event
 * @param {object} message
 * @returns {Promise<Answer>}
 */
async function call(event, message) {
  askedAt = Date.now();
  const counter = game.settings.get("heft", "counter");
  serial += 1;
  const table = { serial, clock: readClock(), counter, interrupted };
  const answer = await link.call(event, { ...message, ...table });
  holder = answer.lease;
  for (const why of answer.notices ?? []) notify("error", localize("Fault", { why }), true);
  return answer;
}

async function work() {
  if (working) return;
  working = true;
  try {
    while (holder && (await step()));
    troubles.set("fault", null);
  } catch (error) {
    await onFault(error);
  } finally {
    working = false;
  }
}

/** One sync or one attack, with all its effects. False when there is nothing to do. */
async function step() {
  if (await standBy()) return false;
  await penaltiesEnded();
  const recorded = leaseRecord().tab === link.tab;
  const message = roster.isStale() || !recorded ? null : inbox.next();
  if (message) await report(message);
  else if (mustSync || !recorded || roster.isStale() || inbox.hasUsed()) await drain(await sync());
  else return false;
  return true;
}

/** True while another GM's Heft has this world. This one looks again now and then. */
async function standBy() {
  const was = standingBy;
  standingBy = await rivalHoldsLease(server);
  if (standingBy && !was) notify("warn", localize("Status.rival"), true);
  troubles.set("standingBy", standingBy ? localize("Status.rival") : null);
  clearTimeout(standByTimer);
  if (standingBy) standByTimer = window.setTimeout(wake, STAND_BY_MS);
  return standingBy;
}

async function sync() {
  mustSync = false;
  const answer = await call("sync", { ...(await roster.takeChanges()), used: inbox.takeUsed() });
  if (!answer.lease) return answer;
  noteRestore(Boolean(answer.restored));
  await publishOptions(answer);
  await store("desk", `${game.user.id}.${server}.${link.tab}`);
  return answer;
}

/**
 * A tab that has just taken over may lag behind its world, so the GM hears of a restore only if the
 * server still sees one a moment later.
 * @param {boolean} restored
 */
function noteRestore(restored) {
  if (!restored) {
    restoredSince = 0;
    toldOfRestore = false;
  } else if (!restoredSince) {
    restoredSince = Date.now();
    setTimeout(wake, CATCH_UP_MS + 100);
  } else if (!toldOfRestore && Date.now() - restoredSince >= CATCH_UP_MS) {
    toldOfRestore = true;
    notify("warn", localize("Restored"), true);
  }
}

/**
 * @param {"desk" | "counter"} setting
 * @param {string | number} value
 */
async function store(setting, value) {
  if (game.settings.get("heft", setting) !== value) await game.settings.set("heft", setting, value);
}

/**
 * Whether sending the same message again would only fail again.
 * @param {unknown} error
 */
const isFaultOfTheMessage = (error) =>
  !(error instanceof HeftError) || ["invalid", "fault"].includes(error.code);

/** @param {ChatMessage.Implementation} message */
async function report(message) {
  const id = String(message.id);
  /** @type {Answer} */
  let answer;
  try {
    const away = claimOf(message) === "returned";
    answer = await call("attack", { ...(await reportOf(message)), away });
  } catch (error) {
    // What is wrong with this attack alone must not stop the next.
    const itsOwnFault = isFaultOfTheMessage(error);
    await handBack(id, itsOwnFault ? messageOf(error) : localize("Returned.Away"), !itsOwnFault);
    if (itsOwnFault) return;
    throw error;
  }
  const back = answer.handed_back;
  if (back) await handBack(id, back.expected ? "" : back.why, false);
  await drain(answer);
}

/**
 * Applies effects until none is left. Each receipt's answer confirms the lease for the next write.
 * @param {Answer} first
 */
async function drain(first) {
  let answer = first;
  for (let order = answer.effects[0]; order; order = answer.effects[0]) {
    if (order.kind !== "claim") await inbox.diceLanded(order.key).catch(console.warn);
    await penaltiesEnded();
    if (Date.now() - askedAt > LEASE_MS || !holder) {
      answer = await call("sync", {});
      continue;
    }
    answer = await confirm(order, await applyEffect(order));
  }
  if (
    typeof answer.counter === "number" &&
    answer.counter !== game.settings.get("heft", "counter")
  ) {
    await store("counter", answer.counter);
    mustSync = true;
  }
}

/**
 * An effect stays first in line until it has a receipt, so one that cannot be sent is replaced.
 * @param {Order} order
 * @param {Receipt} receipt
 */
async function confirm({ key, id }, receipt) {
  try {
    return await call("receipt", { key, effect: id, receipt });
  } catch (error) {
    if (!isFaultOfTheMessage(error)) throw error;
    const reason = messageOf(error);
    return call("receipt", { key, effect: id, receipt: { status: "unconfirmed", reason } });
  }
}

/** @param {unknown} error */
async function onFault(error) {
  const code = error instanceof HeftError ? error.code : "module";
  const why = messageOf(error);
  if (code !== "away") {
    troubles.set("fault", localize("Fault", { why }));
    // Without the cause, since the players' browsers hear this too.
    tellGM({ action: "stuck", key: link.tab });
  }
  if (code !== "away" && !told.has(why)) {
    told.add(why);
    console.error("Heft |", error);
    notify("error", localize("Fault", { why }), true);
  }
  if (code === "reload") {
    link.goOffline();
    return clearLeaseRecord(true);
  }
  // Creatures that the server cannot take would only be refused again.
  if (code !== "invalid") roster.markStale(null);
  inbox.noteRecent();
  setTimeout(wake, RETRY_MS);
}
