// Notes which hits the system's own buttons have taken off hit points while Heft was away.

import { reportApplied } from "../../claims.js";
import { health } from "../shared/d20.js";
import { damageHelperClass } from "./classes.js";

export const APPLY = "button[data-action^=applyDamage]";

/**
 * The buttons of an attack's own damage. Any that follow are for its alternative damage.
 * @param {Element} block  One attack of the system's card.
 */
export const ownButtons = (block) => block.querySelector(APPLY)?.closest(".card-buttons");

/**
 * The message and the row whose damage a click applies, if it is an attack's own.
 * @param {SystemData} event  The browser's or, before 3.1, jQuery's. A macro may pass none.
 */
function rowClicked(event) {
  /** @type {SystemData} */
  const block = event?.target?.closest?.(".chat-attack");
  const entry = block?.closest("[data-message-id]");
  const message = game.messages.get(entry?.dataset.messageId);
  if (!message || !ownButtons(block)?.contains(event.target)) return null;
  return { message, row: [...entry.querySelectorAll(".chat-attack")].indexOf(block) };
}

/** @param {SystemData} actor */
const pointsOf = (actor) => Object.values(health(actor)).join();

export async function watchApplyButtons() {
  const helper = await damageHelperClass();
  const { applyDamage } = helper;
  helper.applyDamage = async function (/** @type {SystemData[]} */ ...args) {
    const clicked = rowClicked(args[0]);
    if (!clicked) return applyDamage.apply(this, args);
    /** @type {SystemData[]} */
    const tokens = [...game.user.targets, ...(canvas.tokens?.controlled ?? [])];
    const victims = tokens.map(({ actor }) => actor).filter((actor) => actor?.system.attributes.hp);
    const before = victims.map(pointsOf);
    // One entry for each creature that was hit. Hit points alone would not tell: they can change
    // for another reason while the defence dialog is open.
    const struck = await applyDamage.apply(this, args);
    const changed = victims.some((actor, index) => pointsOf(actor) !== before[index]);
    if (struck?.length && changed) reportApplied(clicked.message, clicked.row);
    return struck;
  };
}
