// An attacker's running total on each target, over the cards of one turn. Each browser adds up the
// cards that its own user can read, so a total tells nobody anything new, and a ruling on an earlier
// card needs no write to the later ones.

import { cardId, mayRead } from "../claims.js";
import { localize } from "../foundry/text.js";
import { element } from "./element.js";

/**
 * What each card shows, by attack: the damage by target, and every place where it is drawn.
 * @type {Map<string, {turn: string, damage: Map<string, number>, places: Element[]}>}
 */
const cards = new Map();

/**
 * Call this whenever a card has been drawn.
 * @param {string} key
 * @param {Element} content
 */
export function countCard(key, content) {
  const before = cards.get(key);
  const turn = content.querySelector("[data-turn]")?.getAttribute("data-turn");
  const damage = new Map();
  for (const line of content.querySelectorAll("[data-damage]")) {
    const target = line.getAttribute("data-target");
    damage.set(target, (damage.get(target) ?? 0) + Number(line.getAttribute("data-damage")));
  }
  // The last one is kept, as it may only be waiting to be put in the page.
  const others = before?.places.filter((one, n, all) => one.isConnected || n === all.length - 1);
  if (turn) cards.set(key, { turn, damage, places: [...new Set(others).add(content)] });
  else cards.delete(key);
  for (const one of new Set([before?.turn, turn])) if (one) addUp(one);
}

/** @param {string} turn */
function addUp(turn) {
  const readable = [...cards].flatMap(([key, card]) => {
    const message = card.turn === turn ? game.messages.get(cardId({ id: key })) : undefined;
    return message?.visible && mayRead(message) ? [{ ...card, message }] : [];
  });
  readable.sort((a, b) => a.message.timestamp - b.message.timestamp);
  /** @type {Map<string, number>} */
  const soFar = new Map();
  for (const { damage, places } of readable) {
    const again = [...damage.keys()].filter((target) => soFar.has(target));
    for (const [target, amount] of damage) soFar.set(target, (soFar.get(target) ?? 0) + amount);
    for (const content of places) draw(content, again, soFar);
  }
}

/**
 * @param {Element} content
 * @param {string[]} targets
 * @param {Map<string, number>} totals
 */
function draw(content, targets, totals) {
  const shown = content.querySelector(".heft-turn");
  if (!targets.length) return shown?.remove();
  const figures = targets.flatMap((target, n) => {
    // A line names its target only if the card has several.
    const name = content.querySelector(
      `.heft-line strong[data-heft-creature="${CSS.escape(target)}"]`,
    );
    const on = name && ` ${localize("Card.On", { name: name.textContent })}`;
    return [n > 0 && ", ", element("strong", {}, String(totals.get(target))), on];
  });
  const words = element(
    "span",
    { className: "heft-turn" },
    `${localize("Card.Turn")} `,
    ...figures,
  );
  // Most of a turn's cards are as they were, and touching one has the browser lay the log out anew.
  if (shown?.isEqualNode(words)) return;
  shown?.remove();
  content.querySelector(".heft-totals")?.append(words);
}

/** A card that is deleted, or hidden from this user, is not drawn again, and must stop counting. */
export function followTurnTotals() {
  /** @param {ChatMessage.Implementation} message */
  const recount = (message) => {
    const card = cards.get(String(message.flags.heft?.card));
    if (card) addUp(card.turn);
  };
  Hooks.on("updateChatMessage", recount);
  Hooks.on("deleteChatMessage", recount);
}
