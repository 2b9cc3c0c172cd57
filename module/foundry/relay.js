// Requests between browsers, over Foundry's own socket. A player cannot reach the GM's computer, and
// so reaches Heft through the lease holder.

import { HeftError } from "../errors.js";
import { heftIsHere, leaseRecord } from "./settings.js";
import { localize, messageOf } from "./text.js";

const CHANNEL = "module.heft";

/** How long any browser waits for Heft. */
export const ANSWER_MS = 5000;

/**
 * `id` is that of a request which is to be answered. The other fields depend on the `action`.
 * @typedef {{action: string, key: string, id?: string} & Record<string, SystemData>} Request
 */

/**
 * What takes the answer to each request that has had none yet, by the request's id.
 * @type {Map<string, (answer: Request) => void>}
 */
const unanswered = new Map();

/**
 * Sends a request to every other browser.
 * @param {Request} request
 */
export function broadcast(request) {
  game.socket.emit(CHANNEL, request);
}

/**
 * Gives the lease holder's answer, or throws a HeftError if it refuses or does not answer in time.
 * No other user is sent the request.
 * @param {Request} request
 * @returns {Promise<SystemData>}
 */
export async function askLeaseHolder(request) {
  if (!heftIsHere()) throw new HeftError("away", localize("Returned.Away"));
  const id = foundry.utils.randomID();
  /** @type {Request | undefined} */
  const answer = await new Promise((resolve) => {
    unanswered.set(id, resolve);
    setTimeout(resolve, ANSWER_MS);
    game.socket.emit(CHANNEL, { ...request, id }, { recipients: [leaseRecord().user] });
  });
  unanswered.delete(id);
  if (!answer) throw new HeftError("away", localize("Returned.TooSlow"));
  if (answer.error) throw new HeftError(answer.error.code, answer.error.message);
  return answer.value;
}

/**
 * Answers with what `work` gives or throws. Foundry's server passes that to this user alone.
 * @param {Request} request
 * @param {string} user
 * @param {() => Promise<unknown>} work
 */
export async function answer({ id }, user, work) {
  const outcome = await work().then(
    (value) => ({ value }),
    (error) => ({ error: { code: error.code ?? "fault", message: messageOf(error) } }),
  );
  game.socket.emit(CHANNEL, { action: "answer", key: id, ...outcome }, { recipients: [user] });
}

/**
 * @param {Request} answer  Its `key` is the request's id.
 * @param {string} sender
 */
export function takeAnswer(answer, sender) {
  if (game.users.get(sender)?.isGM) unanswered.get(answer.key)?.(answer);
}

/**
 * `sender` comes from Foundry's server, so it can be trusted; nothing in `request` can.
 * @param {Record<string, (request: Request, sender: string) => unknown>} handlers  By action.
 */
export function handleRequests(handlers) {
  game.socket.on(CHANNEL, (/** @type {Request} */ request, /** @type {string} */ sender) => {
    if (typeof request?.key !== "string" || !Object.hasOwn(handlers, request.action)) return;
    void handlers[request.action]?.(request, sender);
  });
}
