// Reads the system's chat cards. They carry no flags, and no class that tells their kind.

import { onHook } from "../../foundry/versions.js";

export const INJURY_BUTTON = ".hm3.chat-card button[data-action=injury]";
export const DEFENCE_BUTTON = ".hm3.chat-card button[data-weapon-type]";
export const IMPACT = ".hm3.chat-card .flexcol.flex-center > .value";

/** @param {string} text */
export const tidy = (text) => text.replace(/\s+/g, " ").trim();

/**
 * @param {Element} card
 * @param {string} selector
 */
export const textOf = (card, selector) => tidy(card.querySelector(selector)?.textContent ?? "");

/**
 * The value in the row whose label starts so, or "".
 * @param {Element} card
 * @param {string} start
 */
export function rowOf(card, start) {
  const labels = [...card.querySelectorAll(".label")];
  const label = labels.find((one) => tidy(one.textContent ?? "").startsWith(start));
  return tidy(label?.nextElementSibling?.textContent ?? "");
}

/**
 * Parsed apart from the page, so that nothing in it loads or runs.
 * @param {ChatMessage.Implementation} message
 */
export const cardOf = (message) =>
  new DOMParser().parseFromString(message.content, "text/html").querySelector(".hm3.chat-card");

/**
 * Flags the system's cards as this tab posts them.
 * @param {(card: Element) => object | null} flagsFor  The card's `flags.heft`, if it needs any.
 */
export function flagCards(flagsFor) {
  onHook("preCreateChatMessage", (message) => {
    const card = cardOf(message);
    const heft = card && flagsFor(card);
    if (heft) message.updateSource({ flags: { heft } });
  });
}

/**
 * No hook is given a message's id, so a card is found again by a mark in its flags.
 * @param {string} mark
 */
export const markedCard = (mark) =>
  game.messages.contents.findLast((message) => message.flags.heft?.mark === mark);
