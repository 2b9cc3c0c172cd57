// What other browsers may ask of a GM's tab, or tell it. The server checks who may ask for what.

import { adapter } from "../adapter.js";
import { markApplied, markUsed, readableCard } from "../claims.js";
import { HeftError } from "../errors.js";
import { findFigure } from "../foundry/documents.js";
import { answer, takeAnswer } from "../foundry/relay.js";
import { localize, notify } from "../foundry/text.js";
import { isActiveGM } from "../foundry/versions.js";
import { clip, MAX_LIST } from "../limits.js";
import { describe } from "./facts.js";
import { holdsLease } from "./lease-holder.js";
import { link } from "./link.js";
import { figuresInPlay } from "./roster.js";
import { troubles } from "./troubles.js";

/** @typedef {import("../foundry/relay.js").Request} Request */

// A lease holder that is stuck says so at each new try, which is every second.
const forgetStuck = foundry.utils.debounce(() => troubles.set("faultElsewhere", null), 3000);

/**
 * A handler that runs in the lease holder alone, and whose result or error goes back to the sender.
 * @param {(request: Request, user: User.Implementation) => Promise<unknown>} handle
 * @returns {(request: Request, sender: string) => Promise<void>}
 */
const answered = (handle) => async (request, sender) => {
  const user = game.users.get(sender);
  if (user && holdsLease()) await answer(request, sender, () => handle(request, user));
};

/** @type {Record<string, (request: Request, sender: string) => unknown>} */
export const requests = {
  answer: takeAnswer,

  marks: answered(async ({ key, values, steps }, user) => {
    const actor = findFigure(key)?.actor;
    if (actor?.uuid !== key || !actor.testUserPermission(user, "OWNER")) {
      throw new HeftError("not_owner", localize("Api.NotOwner"));
    }
    return link.call("marks", { creature: key, values, steps, player: !user.isGM });
  }),

  // A GM who has to ask is not paired, and so has the players' card.
  result: answered(async ({ key }, user) =>
    readableCard(key, user) ? link.call("result", { key, player: true }) : { result: null },
  ),

  assign: answered(async ({ key, index, target }, user) => {
    const figure = typeof target === "string" ? findFigure(target) : null;
    if (target && !(figure && adapter.describes(figure.actor))) {
      throw new HeftError("invalid", localize("Card.NoTarget"));
    }
    const creature = figure && (await describe(figure, true));
    await link.call("assign", { key, index, user: user.id, target: creature });
  }),

  propose: answered(async ({ key, index, edit, note }, user) => {
    const owned = figuresInPlay().filter(({ actor }) => actor.testUserPermission(user, "OWNER"));
    const owns = [...new Set(owned.map(({ actor }) => actor.uuid))].slice(0, MAX_LIST);
    const name = clip(user.name);
    await link.call("propose", { key, index, edit, note, user: user.id, user_name: name, owns });
    notify("info", localize("Proposal.Made", { name }));
  }),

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
