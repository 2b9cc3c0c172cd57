// The injury button of a strike that Heft has: it fires once, and only with Heft's impact.
// The system can give up on a click without a word, so only a rolled injury uses the button up.

import { claimOf, reportUsed } from "../../claims.js";
import { onChatEvent } from "../../foundry/chat.js";
import { localize, notify } from "../../foundry/text.js";
import { onHook } from "../../foundry/versions.js";
import { clip } from "../../limits.js";
import { cardOf, flagCards, INJURY_BUTTON, rowOf, textOf } from "./cards.js";

// No hook says that a roll has failed, so one that takes this long is taken to have.
const GIVE_UP_MS = 5000;

/** @typedef {{message: ChatMessage.Implementation, impact: number, timer: ReturnType<typeof setTimeout>}} Click */

/**
 * The strikes that this tab is rolling an injury for, or has. A double click is over before `used` is stored.
 * @type {WeakSet<object>}
 */
const spent = new WeakSet();
/**
 * The latest click, until its injury card is posted.
 * @type {Click | null}
 */
let latest = null;
/**
 * By the system's data for the roll.
 * @type {WeakMap<object, Click>}
 */
const clicks = new WeakMap();

/** @param {ChatMessage.Implementation} message */
export function mayInjure(message) {
  const { amended, used } = message.flags.heft ?? {};
  return claimOf(message) === "owned" && typeof amended?.impact === "number" && !used;
}

/**
 * Why the system would roll nothing, where that can be told beforehand.
 * @param {HTMLElement} button
 */
function obstacle({ dataset }) {
  /** @type {SystemData[]} */
  const [victim, striker] = [dataset.tokenId, dataset.atkTokenId].map((id) =>
    canvas?.tokens?.get(id ?? ""),
  );
  if (!victim?.actor) return localize("Harn.NoVictim");
  const { name, actor } = victim;
  if (!actor.isOwner) return localize("Harn.NotYours", { name });
  if (!striker) return localize("Harn.NoStriker", { name });
  const canBeHit = actor.items.some(
    (/** @type {SystemData} */ item) => item.type === "armorlocation",
  );
  return canBeHit ? null : localize("Harn.NoLocations", { name });
}

/** @param {ChatMessage.Implementation} message */
function giveUp(message) {
  spent.delete(message);
  if (latest?.message === message) latest = null;
  notify("warn", localize("Harn.NoInjury"));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} button
 * @param {Event} event
 */
function onClick(message, button, event) {
  const amended = mayInjure(message);
  if (!amended && claimOf(message) !== "returned") return;
  const why = obstacle(button);
  if (why) notify("warn", why);
  if (why || spent.has(message)) return event.stopImmediatePropagation();
  if (amended) {
    spent.add(message);
    // The card may not have been drawn again since the GM's last change.
    button.dataset.impact = String(message.flags.heft?.amended?.impact);
  }
  const timer = setTimeout(giveUp, GIVE_UP_MS, message);
  latest = { message, impact: Number(button.dataset.impact), timer };
}

/** @param {Element} card */
function flagInjury(card) {
  if (!latest || !rowOf(card, "Injury Level")) return null;
  const { message, impact } = latest;
  latest = null;
  return { injury: { key: String(message.id), impact } };
}

export function watchInjuries() {
  onChatEvent("click", INJURY_BUTTON, onClick);
  onHook("hm3.preInjuryRoll", (rollData) => {
    // A roll from the sheet names no attacker.
    if (latest && rollData.attackerId) clicks.set(rollData, latest);
    else latest = null;
  });
  onHook("hm3.onInjuryRoll", (_actor, _summary, rollData) => {
    const click = clicks.get(rollData);
    if (!click) return;
    clearTimeout(click.timer);
    reportUsed(click.message);
  });
  flagCards(flagInjury);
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
  return { impact: message.flags.heft?.injury?.impact, injury: clip(injury) };
}
