// Every Foundry hook that Heft listens to. A game system's own are in its file under systems/.

import { listenOn } from "./chat.js";
import { guardApplyButtons, redrawSource, redrawUnfinished } from "./claims.js";
import { clearOnNewTurn } from "./declarations.js";
import * as desk from "./desk/desk.js";
import { requests } from "./desk/requests.js";
import * as roster from "./desk/roster.js";
import { endExpiredPenalties } from "./expiry.js";
import { onHook, onRenderMessage } from "./foundry.js";
import { link } from "./link.js";
import { listenToPlayers } from "./relay.js";
import { checkAtStart } from "./self-test.js";
import { registerSettings } from "./settings.js";
import { loadAdapter } from "./system.js";
import { drawCard, listenToCards } from "./ui/cards.js";
import { ConnectionWindow } from "./ui/connection.js";
import { drawHud } from "./ui/hud.js";
import { showReminders } from "./ui/reminder.js";
import { showStatus, warnOfCombatWithoutHeft } from "./ui/status.js";

const ROSTER_HOOKS = ["Actor", "Item", "ActiveEffect", "Token"].flatMap((type) =>
  ["create", "update", "delete"].map((verb) => verb + type),
);
const CLOCK_HOOKS = ["updateCombat", "deleteCombat", "updateCombatant", "deleteCombatant"];

/** @type {Promise<boolean>} */
let supported;

Hooks.once("init", () => {
  registerSettings(ConnectionWindow, { onAddress: () => link.redial(), onDesk });
  supported = loadAdapter();
  // The chat log is drawn before `ready`.
  onRenderMessage((message, html) => {
    void supported.then((yes) => yes && redrawSource(message, html));
    drawCard(message, html);
    listenOn(message, html);
  });
});

Hooks.once("ready", async () => {
  if (!(await supported)) return;
  await checkAtStart();
  guardApplyButtons();
  listenToCards();
  listenToPlayers(requests);
  showReminders();
  Hooks.on("createChatMessage", desk.onNewMessage);
  Hooks.on("updateChatMessage", desk.onChangedMessage);
  Hooks.on("renderTokenHUD", drawHud);
  for (const hook of [...CLOCK_HOOKS, "updateWorldTime", "canvasReady"]) onHook(hook, onClock);
  if (!game.user.isGM) return;

  for (const hook of ROSTER_HOOKS) onHook(hook, onCreatureChange);
  Hooks.on("updateScene", () => onCreatureChange(null));
  showStatus(() => new ConnectionWindow().render({ force: true }));
  endExpiredPenalties();
  await desk.open();
});

function onDesk() {
  redrawUnfinished();
  desk.wake();
}

function onClock() {
  clearOnNewTurn();
  if (!game.user.isGM) return;
  endExpiredPenalties();
  roster.recount();
  warnOfCombatWithoutHeft();
  desk.wake();
}

/** @param {SystemData} document  An actor, or anything that belongs to one; null for all. */
function onCreatureChange(document) {
  roster.markStale(document);
  desk.wakeSoon();
}
