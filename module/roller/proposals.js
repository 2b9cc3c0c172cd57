// A player asks the GM for a ruling, through the lease holder, and is told whether it got there.

import { askLeaseHolder } from "../foundry/relay.js";
import { localize, messageOf, notify } from "../foundry/text.js";

/** @param {{key: string, index: number, edit: Record<string, unknown>, note?: string}} proposal */
export async function propose(proposal) {
  try {
    await askLeaseHolder({ action: "propose", ...proposal });
    notify("info", localize("Proposal.Sent"));
  } catch (/** @type {SystemData} */ error) {
    notify("warn", error.code === "away" ? localize("Proposal.Unheard") : messageOf(error));
  }
}
