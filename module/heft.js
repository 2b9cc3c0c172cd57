// Starts Heft, and lists the Foundry hooks of live play. A game system's own are under systems/,
// and the self-test's under self-test/.

import { adapter, loadAdapter, watchRolls } from "./adapter.js";
import { api } from "./api/functions.js";
import { listenForAnnouncements } from "./api/hooks.js";
import { followHitPoints } from "./effects/status.js";
import { listenOn } from "./foundry/chat.js";
import { handleRequests } from "./foundry/relay.js";
import { takePartInRollCalls } from "./foundry/roll-call.js";
import { registerSettings } from "./foundry/settings.js";
import { numberNewTokens } from "./foundry/token-names.js";
import { onHook, onRenderMessage } from "./foundry/versions.js";
import { endExpiredPenalties, watchDeadline } from "./gm/expiry.js";
import * as leaseHolder from "./gm/lease-holder.js";
import { link } from "./gm/link.js";
import { publishForThePanel } from "./gm/publish.js";
import { noteIfAway } from "./gm/report.js";
import { requests } from "./gm/requests.js";
import { giveUpIfHeftIsGone } from "./gm/reservations.js";
import * as roster from "./gm/roster.js";
import { announceChange, clearOnNewTurn } from "./roller/declarations.js";
import { isRunning, mayUpdate, removeLeftovers } from "./self-test/documents.js";
import { watchForEvidence } from "./self-test/evidence.js";
import { drawCard, listenToCards } from "./ui/cards.js";
import { ConnectionWindow } from "./ui/connection.js";
import { drawHud } from "./ui/hud.js";
import { showReminders } from "./ui/reminder.js";
import { guardApplyButtons, redrawSource, redrawUnfinished } from "./ui/source.js";
import { showStatus, warnOfCombatWithoutHeft } from "./ui/status.js";

const ROSTER_HOOKS = ["Actor", "Item", "ActiveEffect", "Token"].flatMap((type) =>
  ["create", "update", "delete"].map((verb) => verb + type),
);
const CLOCK_HOOKS = ["updateCombat", "deleteCombat", "updateCombatant", "deleteCombatant"];

/** @type {Promise<boolean>} */
let supported;

Hooks.once("init", () => {
  registerSettings(ConnectionWindow, {
    onAddress: () => link.redial(),
    onLeaseChange,
    onOptions: announceChange,
  });
  Object.assign(game.modules.get("heft") ?? {}, { api });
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
  const isWatching = await watchRolls();
  guardApplyButtons();
  listenToCards();
  handleRequests(requests);
  listenForAnnouncements();
  showReminders();
  numberNewTokens();
  if (adapter.status) followHitPoints();
  adapter.declaring?.watch?.();
  Hooks.on("createChatMessage", leaseHolder.onNewMessage);
  Hooks.on("updateChatMessage", leaseHolder.onChangedMessage);
  Hooks.on("preUpdateActor", mayUpdate);
  Hooks.on("renderTokenHUD", drawHud);
  Hooks.on("userConnected", onHeftComingOrGoing);
  giveUpIfHeftIsGone();
  for (const hook of [...CLOCK_HOOKS, "updateWorldTime", "canvasReady"]) onHook(hook, onClock);
  if (!game.user.isGM) return;

  Hooks.on("createChatMessage", noteIfAway);
  onHook("updateChatMessage", (message, { flags }) => flags?.heft?.returned && noteIfAway(message));
  for (const hook of ROSTER_HOOKS) onHook(hook, onCreatureChange);
  for (const hook of ["createItem", "updateItem"]) onHook(hook, watchDeadline);
  onHook("renderActorSheet", ({ actor }) => roster.lookAt(actor) && leaseHolder.wakeSoon());
  Hooks.on("updateScene", () => {
    roster.recount();
    leaseHolder.wakeSoon();
  });
  showStatus(() => new ConnectionWindow().render({ force: true }));
  if (isWatching) watchForEvidence();
  takePartInRollCalls((key) => leaseHolder.answersTo(key) || isRunning(key));
  publishForThePanel();
  void removeLeftovers();
  endExpiredPenalties();
  await leaseHolder.open();
});

function onHeftComingOrGoing() {
  redrawUnfinished();
  giveUpIfHeftIsGone();
}

function onLeaseChange() {
  onHeftComingOrGoing();
  announceChange();
  leaseHolder.wake();
}

function onClock() {
  clearOnNewTurn();
  if (!game.user.isGM) return;
  endExpiredPenalties();
  roster.recount();
  warnOfCombatWithoutHeft();
  leaseHolder.wake();
}

/** @param {SystemData} document  An actor, or anything that belongs to one. */
function onCreatureChange(document) {
  roster.markStale(document);
  leaseHolder.wakeSoon();
}
