// Notes when a damage link on the system's card has changed hit points, after a hand-back.
//
// A click proves nothing: no token may be selected, or the damage dialog may be cancelled. The
// system's hook comes before the write, so Heft wraps the method that makes it.

import { reportApplied } from "../../claims.js";
import { health } from "../shared/d20.js";

/**
 * The attack that a link belongs to. Manyshot's arrow has a link of its own, but is part of the first.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} link
 */
function rowOf(message, link) {
  const row = Number(link.closest("[data-index]")?.getAttribute("data-index") ?? Number.NaN);
  return message.flags.heft?.stamp?.attack?.rows?.[row]?.attack === null ? 0 : row;
}

export function watchDamageLinks() {
  const { prototype } = pf1.documents.actor.ActorPF;
  const original = prototype.applyDamage;
  prototype.applyDamage = async function (/** @type {SystemData[]} */ ...args) {
    const { message, element } = args[1] ?? {};
    if (!message?.flags?.heft?.stamp || !element) return original.apply(this, args);
    const before = JSON.stringify(health(this));
    const result = await original.apply(this, args);
    if (JSON.stringify(health(this)) !== before) reportApplied(message, rowOf(message, element));
    return result;
  };
}
