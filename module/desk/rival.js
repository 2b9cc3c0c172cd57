// Two GMs may each run a Heft of their own. Each server grants a lease, so the world must choose:
// whoever has the desk keeps it, for as long as they answer.

import { sleep } from "../foundry.js";
import { link } from "../link.js";
import { tellGM } from "../relay.js";
import { theDesk } from "../settings.js";

const ROLL_CALL_MS = 1500;

/** @type {(() => void) | null} */
let onAnswer = null;

/**
 * Whether a tab of another Heft is at the desk.
 * @param {string} server  The id of this tab's own.
 */
export async function rivalAtDesk(server) {
  const desk = theDesk();
  if (desk.server === server || desk.tab === link.tab || !game.users.get(desk.user)?.active) {
    return false;
  }
  const answered = new Promise((resolve) => {
    onAnswer = () => resolve(true);
  });
  tellGM({ action: "rollCall", key: desk.tab });
  return Boolean(await Promise.race([answered, sleep(ROLL_CALL_MS)]));
}

/** @param {string} sender */
export function hearAnswer(sender) {
  if (sender === theDesk().user) onAnswer?.();
}
