// Waiting for something that no hook announces.

import { sleep } from "./clock.js";

const POLL_MS = 25;

/**
 * Whether the condition comes true in time.
 * @param {() => unknown} condition
 * @param {number} milliseconds
 */
export async function comesTrue(condition, milliseconds) {
  const deadline = Date.now() + milliseconds;
  while (!condition() && Date.now() < deadline) await sleep(POLL_MS);
  return Boolean(condition());
}
