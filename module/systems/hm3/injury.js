// The injury button of a strike that Heft has: it fires once, and only with Heft's impact.

import { claimOf } from "../../claims.js";
import { onChatEvent } from "../../foundry/chat.js";
import { localize, notify } from "../../foundry/text.js";
import { cardOf, flagCards, INJURY_BUTTON, rowOf, textOf } from "./cards.js";

/**
 * The strikes that this tab has rolled an injury for. A double click is over before `used` is stored.
 * @type {WeakSet<object>}
 */
const spent = new WeakSet();
/** @type {{key: string, impact: number} | null} */
let rolling = null;

/** @param {ChatMessage.Implementation} message */
export function mayInjure(message) {
  const { amended, used } = message.flags.heft ?? {};
  return claimOf(message) === "owned" && typeof amended?.impact === "number" && !used;
}

/**
 * Why the system would do nothing, silently. Such a click must not use the button up.
 * @param {HTMLElement} button
 */
function obstacle(button) {
  /** @type {SystemData} */
  const victim = canvas?.tokens?.get(button.dataset.tokenId ?? "");
  if (!victim?.actor) return localize("Harn.OtherScene");
  const canBeHit = victim.actor.items.some(
    (/** @type {SystemData} */ item) => item.type === "armorlocation",
  );
  return canBeHit ? null : localize("Harn.NoLocations", { name: victim.name });
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} button
 * @param {Event} event
 */
function onClick(message, button, event) {
  if (!mayInjure(message)) return;
  const why = obstacle(button);
  if (why) notify("warn", why);
  if (why || spent.has(message)) return event.stopImmediatePropagation();
  spent.add(message);
  rolling = { key: String(message.id), impact: Number(message.flags.heft?.amended?.impact) };
  // The card may not have been drawn again since the GM's last change.
  button.dataset.impact = String(rolling.impact);
}

export function watchInjuries() {
  onChatEvent("click", INJURY_BUTTON, onClick);
  flagCards((card) => {
    const injury = rowOf(card, "Injury Level") ? rolling : null;
    if (injury) rolling = null;
    return injury && { injury };
  });
}

/**
 * The injury that was rolled from this strike, as its card names it.
 * @param {string} key
 */
export function injuryFrom(key) {
  const message = game.messages.contents.findLast((one) => one.flags.heft?.injury?.key === key);
  const card = message && cardOf(message);
  if (!card) return {};
  const injury = `${textOf(card, ".title").replace(/ Injury$/, "")}, ${rowOf(card, "Injury Level")}`;
  return { impact: message.flags.heft?.injury?.impact, injury: injury.slice(0, 200) };
}
