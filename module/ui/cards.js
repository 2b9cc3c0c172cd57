// Heft's cards in the chat log. A connected GM's is fetched from the server and only drawn,
// because whatever Foundry stores, it sends to every player's browser.

import { adapter } from "../adapter.js";
import { cardId } from "../claims.js";
import { onChatEvent } from "../foundry/chat.js";
import { findFigure } from "../foundry/documents.js";
import { askLeaseHolder } from "../foundry/relay.js";
import { serverAddress } from "../foundry/settings.js";
import { localize, messageOf, notify } from "../foundry/text.js";
import { describe } from "../gm/facts.js";
import { link } from "../gm/link.js";
import { MAX_CARDS } from "../limits.js";
import { lightUpNames } from "./names.js";
import { offerToPropose } from "./propose.js";
import { joinToRoll } from "./roll.js";
import { redraw } from "./source.js";
import { countCard, followTurnTotals } from "./turn-totals.js";

const COUNTER = ".heft-counter button";

/**
 * Elements that wait for the GM's view, by attack. They may not be in the page yet.
 * @type {Map<string, Element[]>}
 */
const wanted = new Map();
/**
 * Every card in a GM's windows, by attack.
 * @type {Map<string, Element[]>}
 */
const inSight = new Map();
/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
/**
 * The GM's latest view of each attack, and what is unfolded in it. A ruling makes Foundry draw the
 * message anew, and the controls must stay under the pointer.
 * @type {Map<string, {html: string, unfolded: Set<string>}>}
 */
const views = new Map();
/**
 * The latest ruling on each attack, which gives the revision that it has left.
 * @type {Map<string, Promise<number>>}
 */
const rulings = new Map();

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function drawCard(message, html) {
  const key = message.flags.heft?.card;
  const content = html.querySelector(".message-content");
  if (typeof key !== "string" || !/^[A-Za-z0-9]{1,64}$/.test(key) || !content) return;
  content.setAttribute("data-heft-card", key);
  // Finding the message with `:has` would have the browser restyle the whole log for each new one.
  html.classList.add("heft-message");
  lightUpNames(content);
  joinToRoll(message, key, html);
  if (message.id === cardId({ id: key })) countCard(key, content);
  if (game.user.isGM) {
    // The last one is kept, as it may only be waiting to be put in the page.
    const others = inSight
      .get(key)
      ?.filter((one, n, all) => one.isConnected || n === all.length - 1);
    inSight.set(key, [...(others ?? []), content]);
    const known = link.connected && views.get(key);
    if (known) show(key, content, known.html);
    return queueFetch(key, content);
  }
  offerToPropose(key, content);
  if (game.messages.get(key)?.isAuthor) return;
  for (const controls of content.querySelectorAll(".heft-assign")) controls.remove();
}

/**
 * @param {string} key
 * @param {Element} content
 */
function queueFetch(key, content) {
  if (!link.connected) return;
  if (!wanted.size) setTimeout(fetchWanted);
  wanted.set(key, [...(wanted.get(key) ?? []), content]);
}

async function fetchWanted() {
  const all = [...wanted];
  wanted.clear();
  while (all.length) {
    const batch = all.splice(-MAX_CARDS);
    const answer = await link.call("cards", { keys: batch.map(([key]) => key) }).catch(() => null);
    for (const [key, contents] of batch) {
      for (const content of contents) if (answer?.cards[key]) show(key, content, answer.cards[key]);
    }
  }
}

/**
 * Keeps what the GM has unfolded or is typing.
 * @param {string} key
 * @param {Element} content
 * @param {string} html
 */
function show(key, content, html) {
  if (drawn.get(content) === html) return;
  drawn.set(content, html);
  const log = content.closest(".chat-scroll, #chat-log");
  const atBottom = log && log.scrollHeight - log.scrollTop - log.clientHeight < 20;
  const unfolded = views.get(key)?.unfolded ?? new Set();
  views.set(key, { html, unfolded });
  const typing = [...content.querySelectorAll("input")].find((one) => one.matches(":focus"));
  const typed = typing && { place: placeOf(typing), value: typing.value };
  content.innerHTML = html;
  countCard(key, content);
  for (const fold of content.querySelectorAll("details")) {
    const place = placeOf(fold);
    fold.open = unfolded.has(place);
    fold.addEventListener("toggle", () => unfolded[fold.open ? "add" : "delete"](place));
  }
  for (const box of content.querySelectorAll("input")) {
    // A number that was never entered must not seem to be in force.
    box.addEventListener("blur", () => Object.assign(box, { value: box.defaultValue }));
    if (placeOf(box) === typed?.place) Object.assign(box, { value: typed.value }).focus();
  }
  if (atBottom) log.scrollTop = log.scrollHeight;
}

/**
 * Names a fold or a box in the same way on every drawing of its card.
 * @param {Element} part
 */
const placeOf = (part) =>
  [
    part.closest("[data-index]")?.getAttribute("data-index"),
    part.getAttribute("data-heft-field") ?? part.getAttribute("data-fold"),
  ].join();

/** @param {string[]} [keys]  All of them, if none is given. */
function refresh(keys = [...inSight.keys()]) {
  for (const key of keys) {
    if (!game.messages.has(cardId({ id: key })))
      for (const kept of [inSight, views, rulings]) kept.delete(key);
    for (const content of inSight.get(key) ?? []) queueFetch(key, content);
  }
}

/**
 * @param {Element} control
 * @param {object} change
 */
async function rule(control, change) {
  const content = control.closest("[data-heft-card]");
  // Only what the server drew may rule: a player can write buttons into a message of their own.
  if (!content || !drawn.has(content)) return notify("warn", localize("Card.NotConnected"));
  const key = content.getAttribute("data-heft-card") ?? "";
  const revision = Number(control.closest("[data-revision]")?.getAttribute("data-revision"));
  const index = Number(control.closest("[data-index]")?.getAttribute("data-index") ?? 0);
  // A counter's quick clicks outrun its card, so each follows on from the one before.
  const before = control.matches(COUNTER) ? rulings.get(key) : undefined;
  const ruling = Promise.resolve(before ?? 0).then((left) =>
    send({ key, index, revision: Math.max(left, revision), ...change }),
  );
  rulings.set(key, ruling);
  await ruling;
  refresh([key]);
}

/**
 * Gives the attack's revision afterwards.
 * @param {{key: string, index: number, revision: number}} ruling
 */
async function send(ruling) {
  try {
    await link.call("rule", ruling);
    return ruling.revision + 1;
  } catch (/** @type {SystemData} */ error) {
    notify("warn", error.code === "away" ? localize("Card.NotConnected") : messageOf(error));
    return ruling.revision;
  }
}

/**
 * @param {Element} control
 * @param {string} key
 * @param {string} choice  A creature's uuid, `targeted` or `discard`.
 */
async function assign(control, key, choice) {
  const targeted = [...game.user.targets].map((token) => token.document.uuid);
  if (choice === "targeted" && targeted.length !== 1)
    return notify("warn", localize("Card.TargetOne"));
  const uuid = choice === "discard" ? null : choice === "targeted" ? targeted[0] : choice;
  const figure = uuid ? findFigure(uuid) : null;
  if (uuid && !(figure && adapter.describes(figure.actor)))
    return notify("warn", localize("Card.NoTarget"));
  if (!game.user.isGM) {
    const index = Number(control.closest("[data-index]")?.getAttribute("data-index"));
    return askLeaseHolder({ action: "assign", key, index, target: uuid }).catch((error) =>
      notify("warn", error.code === "away" ? localize("Card.Unheard") : messageOf(error)),
    );
  }
  const edit = figure ? { target: figure.actor.uuid } : { discarded: true };
  const creatures = figure ? [await describe(figure, true)] : [];
  await rule(control, { action: "edit", edit, creatures });
}

/** @type {import("../foundry/chat.js").Listener} */
function onClick(message, control, event) {
  // The second click of a double click would meet the redrawn button, and rule again.
  if (/** @type {MouseEvent} */ (event).detail > 1 && !control.matches(COUNTER)) return;
  const key = String(message.flags.heft?.card);
  const { heftAction: action, heftAssign: choice, edit = "{}" } = control.dataset;
  if (choice) void assign(control, key, choice);
  else if (action === "panel") window.open(`${serverAddress()}/attack/${key}`, "heft-panel");
  else if (action && game.user.isGM) void rule(control, { action, edit: JSON.parse(edit) });
}

/**
 * On Enter alone: a half-typed number must not land because the GM clicked elsewhere.
 * @type {import("../foundry/chat.js").Listener}
 */
function onTyped(_message, control, event) {
  const box = /** @type {HTMLInputElement} */ (control);
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter" || !box.reportValidity()) return;
  const edit = { [String(box.dataset.heftField)]: box.value === "" ? null : box.valueAsNumber };
  box.blur();
  void rule(box, { action: "edit", edit });
}

/**
 * The roll says that it waits for as long as its card is the GM's alone.
 * @param {ChatMessage.Implementation} message
 * @param {SystemData} change  All of a new message.
 */
function onCardChange(message, change = message) {
  const held = change.flags?.heft?.held;
  const source = game.messages.get(String(message.flags.heft?.card));
  if (source?.isAuthor && (held || (held === false && change !== message))) redraw(source);
}

export function listenToCards() {
  followTurnTotals();
  Hooks.on("createChatMessage", (message) => onCardChange(message));
  Hooks.on("updateChatMessage", onCardChange);
  onChatEvent("click", "[data-heft-card] button", onClick);
  // A ruling can move a fold's heading under the second click of a double click.
  onChatEvent("click", "[data-heft-card] summary", (_message, _summary, event) => {
    if (/** @type {MouseEvent} */ (event).detail > 1) event.preventDefault();
  });
  onChatEvent("keydown", "[data-heft-card] input[data-heft-field]", onTyped);
  link.addEventListener("status", () => refresh());
  link.addEventListener("changed", (event) => {
    if (event instanceof CustomEvent) refresh(event.detail.keys);
  });
}
