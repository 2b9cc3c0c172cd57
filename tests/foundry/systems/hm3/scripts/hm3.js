// Starts the stand-in for the HârnMaster 3 system.
import { hideForeignButtons, onChatClick } from "./chat-log.js";
import { ActorHM3, ItemHM3 } from "./documents.js";
import { isFork, isNextLine } from "./line.js";
import * as macros from "./macros.js";
import { HM3 } from "./tables.js";

const SETTINGS = { weaponDamage: false, missileTracking: false, addInjuryToActorSheet: "enable" };

Hooks.once("init", () => {
  // A module namespace, as in the real system, so that no macro can be wrapped.
  game.hm3 = { config: HM3, macros };
  CONFIG.HM3 = HM3;
  CONFIG.time.roundTime = 10;
  CONFIG.Actor.documentClass = ActorHM3;
  CONFIG.Item.documentClass = ItemHM3;
  for (const [key, initial] of Object.entries(SETTINGS)) {
    const type = initial.constructor;
    game.settings.register("hm3", key, { scope: "world", config: true, type, default: initial });
  }

  if (isFork()) {
    // Foundry 12 lacks this hook, so the buttons are dead there.
    Hooks.on("renderChatMessageHTML", (_message, html) => {
      hideForeignButtons(html);
      for (const button of html.querySelectorAll(".hm3.chat-card .card-buttons button")) {
        button.addEventListener("click", onChatClick);
      }
    });
    return;
  }
  if (isNextLine()) {
    Hooks.on("renderChatMessageHTML", (_message, html) => hideForeignButtons(html));
    Hooks.on("renderChatLog", (_log, html) => html.addEventListener("click", onChatClick));
    return;
  }
  // Foundry 13 hands over a bare element, so this listener throws and the buttons stay dead.
  Hooks.on("renderChatLog", (_log, html) => html.on("click", ".card-buttons button", onChatClick));
  if (game.release.generation >= 14) throw new TypeError("hm3 1.6.3 needs CONFIG.TinyMCE");
  Hooks.on("renderChatMessage", (_message, html) => hideForeignButtons(html[0]));
});
