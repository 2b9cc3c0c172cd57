// What shows that Heft is ignoring attacks, and what shows that it has stopped doing so: the
// weapon cards at the table, and the self-test.

import { systemChecks } from "../adapter.js";
import { runOf } from "../foundry/temporary.js";
import { localize, notify } from "../foundry/text.js";
import { troubles } from "../gm/troubles.js";
import { stepInWords } from "./run.js";

// Heft's taking a live attack shows that these steps work after all.
const STEPS_OF_TAKING = ["start", "create", "roll", "stamp", "resolve"];

/**
 * The users whose latest weapon card had no stamp. Each browser stamps its own.
 * @type {Set<User.Implementation>}
 */
const missed = new Set();
let hasWarned = false;

/** @returns {Record<string, string>} The step that failed, by world: one browser may open several. */
const failures = () => JSON.parse(game.settings.get("heft", "selfTestFailures"));

function showMissed() {
  const user = [...missed].map(({ name }) => name).join(", ");
  troubles.set("missed", missed.size ? localize("Status.missed", { user }) : null);
}

function showFailure() {
  const step = failures()[game.world.id];
  troubles.set("selfTest", step ? localize("Status.selfTest", { step: stepInWords(step) }) : null);
}

/**
 * Stores the step that failed, or none, since a reload does not fix the fault.
 * @param {string | null} step
 */
async function storeFailure(step) {
  const all = { ...failures(), [game.world.id]: step ?? undefined };
  await game.settings.set("heft", "selfTestFailures", JSON.stringify(all));
  showFailure();
}

/** @param {ChatMessage.Implementation} message */
function onNewMessage(message) {
  const { author } = message;
  if (!author || runOf(message) || !systemChecks.isWeaponCard(message)) return;
  if (message.flags.heft?.stamp) missed.delete(author);
  else missed.add(author);
  showMissed();
  if (!missed.size || hasWarned) return;
  hasWarned = true;
  notify("warn", localize("Status.missed", { user: author.name }), true);
}

/**
 * Only the taking of a live attack counts: an older card may be revealed, amended or applied late.
 * @param {ChatMessage.Implementation} message
 * @param {SystemData} changed
 */
function onChangedMessage(message, changed) {
  const isTaken = changed.flags?.heft?.owned && !message.flags.heft?.returned && !runOf(message);
  if (isTaken && STEPS_OF_TAKING.includes(failures()[game.world.id] ?? "")) void storeFailure(null);
}

/**
 * What a browser missed says nothing of the one that its user opens next.
 * @param {User.Implementation} user
 * @param {boolean} isConnected
 */
function onUserConnected(user, isConnected) {
  if (!isConnected && missed.delete(user)) showMissed();
}

export function watchForEvidence() {
  Hooks.on("createChatMessage", onNewMessage);
  Hooks.on("updateChatMessage", onChangedMessage);
  Hooks.on("userConnected", onUserConnected);
  showFailure();
}

/** @param {import("./run.js").Result} result */
export async function noteSelfTest({ failed, interrupted }) {
  if (interrupted) return;
  // It has tested this browser alone.
  if (!failed) missed.delete(game.user);
  showMissed();
  await storeFailure(failed);
}
