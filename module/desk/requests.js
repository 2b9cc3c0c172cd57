// What other browsers may ask of the desk. The server checks who may choose a target.

import { markUsed } from "../claims.js";
import { findFigure, isActiveGM } from "../foundry.js";
import { link } from "../link.js";
import { tellGM } from "../relay.js";
import { adapter } from "../system.js";
import { holdsLease } from "./desk.js";
import { describe } from "./facts.js";
import { hearAnswer } from "./rival.js";

/** @type {Record<string, (request: import("../relay.js").Request, sender: string) => unknown>} */
export const requests = {
  async assign({ key, index, target }, sender) {
    if (!holdsLease()) return;
    const figure = typeof target === "string" ? findFigure(target) : null;
    if (target && !(figure && adapter.describes(figure.actor))) return;
    const creature = figure && (await describe(figure, true));
    await link
      .call("assign", { key, index, user: sender, target: creature })
      .catch((error) => console.warn("Heft |", error));
  },

  rollCall({ key }) {
    if (holdsLease() && key === link.tab) tellGM({ action: "here", key });
  },

  here: (_, sender) => hearAnswer(sender),

  async used({ key }) {
    const message = game.messages.get(key);
    if (message && isActiveGM()) await markUsed(message);
  },
};
