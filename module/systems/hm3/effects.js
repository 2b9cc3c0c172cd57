// The two effects that only HârnMaster has.

import { actorOf, keep, keptFor } from "../../effects/receipts.js";
import { findFigure } from "../../foundry/documents.js";
import { markedCard } from "./cards.js";
import { overrulesBreakage } from "./drawing.js";
import { injuryFrom } from "./injury.js";

/**
 * Nothing that the system stored is rewritten: its cards are changed as they are drawn.
 * @param {OrderOf<"amend">} order
 * @returns {Promise<Receipt>}
 */
export async function amend({ key, state, impact, formula, sum, stumbled, broken }) {
  const message = game.messages.get(key);
  if (!message) return { status: "skipped" };
  await message.setFlag("heft", "amended", { state, impact, formula, sum, stumbled, broken });
  const overruled = overrulesBreakage(message);
  for (const mark of message.flags.heft?.stamp?.attack.checks?.slice(0, 2) ?? []) {
    await markedCard(mark)?.setFlag("heft", "overruled", overruled);
  }
  return { status: "done", system: injuryFrom(key) };
}

/**
 * The system marks a broken weapon only by unequipping it.
 * @param {OrderOf<"break">} order
 * @returns {Promise<Receipt>}
 */
export async function breakWeapon(order) {
  const actor = order.reverses ? findFigure(order.creature)?.actor : actorOf(order.creature);
  /** @type {SystemData} */
  const weapon = actor?.items.get(order.item);
  if (!actor || !weapon) return { status: "skipped" };
  const kept = keptFor(actor, order);
  if (kept && !kept.unfinished) return kept.receipt;
  const isEquipped = order.reverses ? order.broken : !order.broken;
  if (!kept && weapon.system.isEquipped === isEquipped) return { status: "skipped" };
  // Noted first: a repeat must know that it was Heft who changed this weapon.
  if (!kept) await keep(actor, order, { status: "done" }, true);
  await weapon.update({ "system.isEquipped": isEquipped });
  return keep(actor, order, { status: "done" });
}
