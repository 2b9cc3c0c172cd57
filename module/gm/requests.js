// What other browsers may ask of a GM's tab, or tell it. The server checks who may ask for what.

import { adapter } from "../adapter.js";
import { markApplied, markUsed } from "../claims.js";
import { findFigure } from "../foundry/documents.js";
import { tellUser } from "../foundry/relay.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { isActiveGM } from "../foundry/versions.js";
import { clip, MAX_LIST } from "../limits.js";
import { hearOfProposal } from "../roller/proposals.js";
import { describe } from "./facts.js";
import { holdsLease } from "./lease-holder.js";
import { link } from "./link.js";
import { markRequests } from "./marks.js";
import { figuresInPlay } from "./roster.js";
import { troubles } from "./troubles.js";

// A lease holder that is stuck says so at each new try, which is every second.
const forgetStuck = foundry.utils.debounce(() => troubles.set("faultElsewhere", null), 3000);

/** @type {Record<string, (request: import("../foundry/relay.js").Request, sender: string) => unknown>} */
export const requests = {
  ...markRequests,

  async assign({ key, index, target }, sender) {
    if (!holdsLease()) return;
    const figure = typeof target === "string" ? findFigure(target) : null;
    if (target && !(figure && adapter.describes(figure.actor))) return;
    const creature = figure && (await describe(figure, true));
    await link
      .call("assign", { key, index, user: sender, target: creature })
      .catch((error) => tellUser(sender, { action: "unassigned", key, error: messageOf(error) }));
  },

  unassigned({ error }, sender) {
    if (game.users.get(sender)?.isGM) notify("warn", String(error));
  },

  async propose({ key, index, edit, note }, sender) {
    const user = game.users.get(sender);
    if (!holdsLease() || !user) return;
    const owned = figuresInPlay().filter(({ actor }) => actor.testUserPermission(user, "OWNER"));
    const owns = [...new Set(owned.map(({ actor }) => actor.uuid))].slice(0, MAX_LIST);
    const name = clip(user.name);
    try {
      await link.call("propose", { key, index, edit, note, user: sender, user_name: name, owns });
    } catch (error) {
      return tellUser(sender, { action: "proposed", key, error: messageOf(error) });
    }
    tellUser(sender, { action: "proposed", key });
    notify("info", localize("Proposal.Made", { name }));
  },

  proposed: hearOfProposal,

  stuck(_, sender) {
    if (!game.users.get(sender)?.isGM) return;
    troubles.set("faultElsewhere", localize("Status.faultElsewhere"));
    forgetStuck();
  },

  async used({ key }) {
    const message = game.messages.get(key);
    if (message && isActiveGM()) await markUsed(message);
  },

  async applied({ key, index }) {
    const message = game.messages.get(key);
    if (message && isActiveGM()) await markApplied(message, index);
  },
};
