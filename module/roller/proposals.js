// A player asks the GM for a ruling, through the lease holder, and is told whether it got there.

import { tellGM } from "../foundry/relay.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize, notify } from "../foundry/text.js";

const ANSWER_MS = 5000;

/**
 * The timers of the proposals that have had no answer yet, by attack, oldest first.
 * @type {Map<string, ReturnType<typeof setTimeout>[]>}
 */
const unanswered = new Map();

/** @param {string} key */
function stopWaiting(key) {
  const [oldest, ...rest] = unanswered.get(key) ?? [];
  clearTimeout(oldest);
  if (rest.length) unanswered.set(key, rest);
  else unanswered.delete(key);
  return oldest !== undefined;
}

/** @param {{key: string, index: number, edit: Record<string, unknown>, note?: string}} proposal */
export function propose(proposal) {
  const { key } = proposal;
  const unheard = () => notify("warn", localize("Proposal.Unheard"));
  if (!heftIsHere()) return unheard();
  const timer = setTimeout(() => stopWaiting(key) && unheard(), ANSWER_MS);
  unanswered.set(key, [...(unanswered.get(key) ?? []), timer]);
  tellGM({ action: "propose", ...proposal });
}

/**
 * @param {import("../foundry/relay.js").Request} answer
 * @param {string} sender
 */
export function hearOfProposal({ key, error }, sender) {
  if (!game.users.get(sender)?.isGM || !stopWaiting(key)) return;
  if (error) notify("warn", String(error));
  else notify("info", localize("Proposal.Sent"));
}
