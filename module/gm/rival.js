// Two GMs may each run a Heft of their own. Each server grants a lease, so the world must choose:
// whoever got there first keeps it, for as long as they answer.

import { sleep } from "../foundry/clock.js";
import { tellGM } from "../foundry/relay.js";
import { leaseRecord } from "../foundry/settings.js";
import { link } from "./link.js";

const ROLL_CALL_MS = 1500;

/** @type {(() => void) | null} */
let onAnswer = null;

/**
 * Whether a tab of another Heft has this world.
 * @param {string} server  The id of this tab's own.
 */
export async function rivalHoldsLease(server) {
  const lease = leaseRecord();
  if (lease.server === server || lease.tab === link.tab || !game.users.get(lease.user)?.active) {
    return false;
  }
  const answered = new Promise((resolve) => {
    onAnswer = () => resolve(true);
  });
  tellGM({ action: "rollCall", key: lease.tab });
  return Boolean(await Promise.race([answered, sleep(ROLL_CALL_MS)]));
}

/** @param {string} sender */
export function hearAnswer(sender) {
  if (sender === leaseRecord().user) onAnswer?.();
}
