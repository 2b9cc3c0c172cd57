// The game system's own message of an attack: what it says of Heft's claim, and its buttons.

import { adapter } from "../adapter.js";
import { cardId, claimOf, mayRead } from "../claims.js";
import { onChatEvent } from "../foundry/chat.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { element } from "./element.js";

// How many of the latest messages are looked through for unfinished attacks.
const RECENT = 20;

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function redrawSource(message, html) {
  const claim = claimOf(message);
  if (claim === "owned" || claim === "pending") adapter.drawTaken(message, html);
  if (!claim) adapter.drawRelated?.(message, html);
  const why = claim === "returned" && message.flags.heft?.returned?.why;
  const words = claim === "owned" ? whyNoCard(message) : why && localize("Returned.Line", { why });
  if (!words || !mayRead(message)) return;
  const line = element("p", { className: "heft-returned" }, words);
  html.querySelector(".message-content")?.append(line);
}

/**
 * What a roll that Heft has taken says in place of a card that this user does not have.
 * @param {ChatMessage.Implementation} message
 */
function whyNoCard(message) {
  const card = game.messages.get(cardId(message));
  if (!card) return !heftIsHere() && localize("Returned.Unfinished");
  // A HârnMaster card says so in place of its impact.
  const waits = card.flags.heft?.held && message.isAuthor && !message.flags.heft?.amended;
  return waits && !game.user.isGM && localize("Card.Waits");
}

/** @param {ChatMessage.Implementation} message */
export function redraw(message) {
  if (message.visible) void (/** @type {SystemData} */ (ui.chat).updateMessage(message));
}

/** When Heft comes or goes, an attack that it took and has not answered says so, or stops saying so. */
export function redrawUnfinished() {
  for (const message of game.messages.contents.slice(-RECENT)) {
    if (claimOf(message) === "owned" && !game.messages.has(cardId(message))) redraw(message);
  }
}

/** Stops the system's buttons while Heft has the attack. */
export function guardApplyButtons() {
  onChatEvent("click", adapter.applyButtons, (message, _button, event) => {
    const claim = claimOf(message);
    if (!claim || claim === "returned" || adapter.mayApply?.(message)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
