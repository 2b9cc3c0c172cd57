// The game system's own card while Heft has the attack. The folding is all in styles/roll.css: no
// figure is copied or moved, so whatever the system hides from this user stays hidden.

import { localize } from "../foundry/text.js";
import { element } from "./element.js";

/**
 * The messages that this user has unfolded, since Foundry may draw one anew at any time.
 * @type {Set<string | null>}
 */
const unfolded = new Set();

/**
 * Folds the card to its name and its attack rolls. Its notes and buttons stay in sight.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function foldRoll({ id }, html) {
  const card = html.querySelector(".chat-card");
  const header = card?.querySelector(".card-header");
  if (!card || !header) return;
  const title = localize("Card.WholeRoll");
  const toggle = element("button", { type: "button", className: "heft-unfold", title });
  toggle.ariaLabel = title;
  const draw = () => {
    card.classList.toggle("heft-short", !unfolded.has(id));
    toggle.ariaExpanded = String(unfolded.has(id));
  };
  /** @param {Event} event */
  const onClick = (event) => {
    // A click on the name is the system's, which shows or hides the description, only once unfolded.
    if (unfolded.has(id) && event.target !== toggle) return;
    event.stopPropagation();
    if (!unfolded.delete(id)) unfolded.add(id);
    draw();
  };
  header.addEventListener("click", onClick, { capture: true });
  header.append(toggle);
  html.classList.add("heft-roll");
  draw();
}

/**
 * Marks a card of Heft's that comes straight after its own roll, so that the two share a frame.
 * @param {ChatMessage.Implementation} card
 * @param {string} key
 * @param {HTMLElement} html
 */
export function joinToRoll(card, key, html) {
  const roll = game.messages.get(key);
  if (!roll?.visible || roll.whisper.length || card.whisper.length) return;
  /** @param {ChatMessage.Implementation} one */
  const isBetween = (one) =>
    one.timestamp >= roll.timestamp && one.timestamp < card.timestamp && one !== roll;
  if (!game.messages.some((one) => isBetween(one) && one.visible))
    html.classList.add("heft-joined");
}
