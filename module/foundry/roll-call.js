// Asks over Foundry's socket whether something in another GM's tab is still going.

import { sleep } from "./clock.js";
import { broadcast, handleRequests } from "./relay.js";

const ROLL_CALL_MS = 1500;

/** @type {Set<{key: string, user: string | undefined, hear: () => void}>} */
const calls = new Set();

/**
 * Whether another tab answers to this key.
 * @param {string} key
 * @param {string} [user]  Whose tab it must be, if that is known.
 */
export async function answersRollCall(key, user) {
  const call = { key, user, hear: () => {} };
  const answered = new Promise((resolve) => {
    call.hear = () => resolve(true);
  });
  calls.add(call);
  broadcast({ action: "rollCall", key });
  const isThere = await Promise.race([answered, sleep(ROLL_CALL_MS)]);
  calls.delete(call);
  return Boolean(isThere);
}

/** @param {(key: string) => boolean} isHere  Whether this tab answers to a key. */
export function takePartInRollCalls(isHere) {
  handleRequests({
    rollCall: ({ key }) => isHere(key) && broadcast({ action: "here", key }),
    here({ key }, sender) {
      for (const call of calls)
        if (call.key === key && (call.user ?? sender) === sender) call.hear();
    },
  });
}
