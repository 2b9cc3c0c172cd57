// Falling prone. Heft stands a creature up only from the very fall that it gave it.

import { adapter } from "../adapter.js";
import { findFigure } from "../foundry/documents.js";
import { actorOf, keep, keptFor } from "./receipts.js";

/**
 * @param {OrderOf<"prone">} order
 * @returns {Promise<Receipt>}
 */
export async function prone(order) {
  if (order.reverses) {
    const actor = findFigure(order.creature)?.actor;
    if (!actor || adapter.proneMark(actor) !== order.reverses.mark) return { status: "skipped" };
    await adapter.setProne(actor, false);
    return { status: "done" };
  }
  const actor = actorOf(order.creature);
  const kept = keptFor(actor, order);
  if (kept && !kept.unfinished) return kept.receipt;
  if (!kept && (order.confirm_only || adapter.proneMark(actor))) return { status: "skipped" };
  // Noted first: a repeat must know that it was Heft who laid this creature down.
  if (!kept) await keep(actor, order, { status: "done" }, true);
  if (!order.confirm_only) await adapter.setProne(actor, true);
  const mark = adapter.proneMark(actor);
  return keep(actor, order, { status: mark ? "done" : "skipped", mark });
}
