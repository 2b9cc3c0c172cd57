// The work of the one GM tab that holds the lease: live attacks first, then the roster and any
// backlog, and when idle the counter.

import { adapter } from "../adapter.js";
import { announce } from "../api/hooks.js";
import { claimOf } from "../claims.js";
import { followAudience } from "../effects/card.js";
import { HeftError } from "../errors.js";
import { broadcast } from "../foundry/relay.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { deliver } from "./delivery.js";
import { penaltiesEnded } from "./expiry.js";
import * as inbox from "./inbox.js";
import { lease } from "./lease.js";
import { isFaultOfTheMessage, link } from "./link.js";
import { publishOptions } from "./options.js";
import { reportOf } from "./report.js";
import { giveUpAbandoned, giveUpAll, reserve } from "./reservations.js";
import { counterIsBehind, noteRestore, storeCounter } from "./restores.js";
import { mustStandBy } from "./rival.js";
import * as roster from "./roster.js";
import { troubles } from "./troubles.js";

const RETRY_MS = 1000;

let working = false;
/** An attack is being reported or landed, so that a new one must wait. */
let landing = false;
let mustSync = false;
let isNewHolder = false;
/** How many writes are under way that no attack waits for. */
let inBackground = 0;
/**
 * The faults that the GM has been told of. One that keeps coming back gives one notice.
 * @type {Set<string>}
 */
const told = new Set();

export const holdsLease = () => lease.held;
export const isBusy = () => working || mustSync || inBackground > 0 || roster.isStale();

/** @param {string} key  From a rival's roll call. */
export const answersTo = (key) => lease.held && key === link.tab;

export async function open() {
  for (const message of game.messages) inbox.startTimer(message);
  link.addEventListener("status", onStatus);
  link.addEventListener("wake", takeLease);
  game.socket.on("disconnect", () => link.goOffline());
  game.socket.on("connect", onBackFromAnOutage);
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
  onChangedMessage(message, {});
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {object} changed
 */
export function onChangedMessage(message, changed) {
  if (!claimOf(message) || !game.user.isGM) return;
  inbox.note(message);
  if (lease.held && ("whisper" in changed || "blind" in changed)) void followAudience(message);
  if (landing) reserveWaiting();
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
  // Still connected, so that the self-test's report reaches the panel, but never the lease holder.
  if (adapter.incompatible()) return;
  if (!lease.held) startAfresh();
  lease.take(/** @type {CustomEvent} */ (event).detail.server);
  wake();
}

/** The server may have missed anything. */
function startAfresh(withRoster = true) {
  if (withRoster) roster.markStale(null);
  inbox.noteRecent();
  isNewHolder = true;
}

async function onStatus() {
  if (link.connected) return;
  const wereOwn = lease.held && lease.isRecorded;
  lease.lose();
  // One that is connecting will be back, and one that is offline steps down once it can write.
  const isTooSoon = link.state === "connecting" || link.state === "offline";
  await (isTooSoon ? giveUpAll() : stepDown(wereOwn));
}

/** The tab stays out until it is reloaded, so no roller must wait for it. */
async function onBackFromAnOutage() {
  if (link.state !== "offline") return;
  if (game.settings.get("heft", "token")) notify("warn", localize("Status.offline"), true);
  await stepDown(lease.isRecorded);
}

/** @param {boolean} wereOwn  Whether the attacks that wait were this tab's to take. */
async function stepDown(wereOwn) {
  await Promise.all([lease.clearRecord(), wereOwn && inbox.handBackAll(), giveUpAll()]);
}

function reserveWaiting() {
  reserve(() => (lease.held && lease.isRecorded ? inbox.waitingIds() : []));
}

async function work() {
  if (working) return;
  working = true;
  try {
    while (lease.held && (await step()));
    troubles.set("fault", null);
  } catch (error) {
    await onFault(error);
  } finally {
    working = false;
  }
  // Only now, so that no attack waits behind a macro.
  for (const announcement of lease.announcements.splice(0)) announce(announcement);
}

/** Does the most pressing thing. False when there is nothing to do. */
async function step() {
  if (await mustStandBy(lease.server, wake)) return false;
  await penaltiesEnded();
  const { isRecorded } = lease;
  const message =
    isRecorded && (inbox.nextLive() ?? (roster.isStale() ? null : inbox.nextMissed()));
  if (message) await whileLanding(() => report(message));
  else if (mustSync || !isRecorded || roster.isStale() || inbox.hasNews()) await sync();
  else if (!counterIsBehind()) return false;
  else if (lease.isFresh) leaveToFinish(storeCounter().then(wake));
  else mustSync = true;
  return true;
}

/** @param {() => Promise<boolean>} land  Gives whether a backlog is left. */
async function whileLanding(land) {
  landing = true;
  reserveWaiting();
  try {
    if (await land()) mustSync = true;
  } finally {
    landing = false;
  }
}

/** @param {Promise<unknown>} write */
function leaveToFinish(write) {
  inBackground += 1;
  void write.catch(onFault).finally(() => {
    inBackground -= 1;
  });
}

async function sync() {
  const wasNew = isNewHolder;
  mustSync = isNewHolder = false;
  const changes = inbox.hasLive() ? {} : await roster.takeChanges();
  const answer = await lease.call("sync", { ...changes, ...inbox.takeNews() });
  if (!answer.lease) return;
  noteRestore(Boolean(answer.restored), wake);
  leaveToFinish(publishOptions(answer));
  await lease.record();
  if (wasNew) leaveToFinish(giveUpAbandoned(inbox.recent()));
  if (answer.effects.length) await whileLanding(() => deliver(answer));
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Promise<boolean>} Whether a backlog is left.
 */
async function report(message) {
  const id = String(message.id);
  /** @type {Answer} */
  let answer;
  try {
    const away = claimOf(message) === "returned";
    answer = await lease.call("attack", { ...(await reportOf(message)), away });
  } catch (error) {
    // What is wrong with this attack alone must not stop the next.
    const itsOwnFault = isFaultOfTheMessage(error);
    const why = itsOwnFault ? messageOf(error) : localize("Returned.Away");
    await inbox.giveBack(id, why, !itsOwnFault);
    if (itsOwnFault) return false;
    throw error;
  }
  const back = answer.handed_back;
  if (back) await inbox.giveBack(id, back.expected ? "" : back.why, false);
  return deliver(answer, id);
}

/** @param {unknown} error */
async function onFault(error) {
  const code = error instanceof HeftError ? error.code : "module";
  const why = messageOf(error);
  if (code !== "away") {
    troubles.set("fault", localize("Fault", { why }));
    // Without the cause, since the players' browsers hear this too.
    broadcast({ action: "stuck", key: link.tab });
  }
  if (code !== "away" && !told.has(why)) {
    told.add(why);
    console.error("Heft |", error);
    notify("error", localize("Fault", { why }), true);
  }
  // Creatures that the server cannot take would only be refused again.
  startAfresh(code !== "invalid");
  setTimeout(wake, RETRY_MS);
  // A tab that is stuck must not keep the table waiting.
  await giveUpAll();
}
