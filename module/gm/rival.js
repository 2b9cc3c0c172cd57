// Two GMs may each run a Heft of their own. Each server grants a lease, so the world must choose:
// whoever got there first keeps it, for as long as they answer.

import { answersRollCall } from "../foundry/roll-call.js";
import { leaseRecord } from "../foundry/settings.js";
import { localize, notify } from "../foundry/text.js";
import { link } from "./link.js";
import { troubles } from "./troubles.js";

const STAND_BY_MS = 2000;

let standingBy = false;
let timer = 0;

/** @param {string} server */
async function rivalHoldsLease(server) {
  const lease = leaseRecord();
  const isOwn = lease.server === server || lease.tab === link.tab;
  if (isOwn || !game.users.get(lease.user)?.active) return false;
  return answersRollCall(lease.tab, lease.user);
}

/**
 * Whether a tab of another Heft has this world, which the GM is told.
 * @param {string} server  The id of this tab's own.
 * @param {() => void} lookAgain  Called a little later if one has.
 */
export async function mustStandBy(server, lookAgain) {
  const was = standingBy;
  standingBy = await rivalHoldsLease(server);
  if (standingBy && !was) notify("warn", localize("Status.rival"), true);
  troubles.set("standingBy", standingBy ? localize("Status.rival") : null);
  clearTimeout(timer);
  if (standingBy) timer = window.setTimeout(lookAgain, STAND_BY_MS);
  return standingBy;
}
