// The odds of committing against the GM's target, in the GM's own attack dialog.

import { describe } from "../desk/facts.js";
import { link } from "../link.js";
import { adapter } from "../system.js";
import { element } from "./element.js";

/**
 * An element that fills in when the server has answered. The dialog never waits for it.
 * @param {Figure} attacker
 * @param {string} weapon
 */
export function adviceFor(attacker, weapon) {
  // The odds give away the target's AC and hit points, and only a GM's browser reaches Heft.
  const [target, ...more] = link.connected ? game.user.targets : [];
  if (!target?.actor || more.length || !adapter.describes(target.actor)) return null;
  const defender = { actor: target.actor, token: target.document };
  const box = element("div", { className: "heft-advice" });
  const id = foundry.utils.randomID();

  const listening = { signal: AbortSignal.timeout(30_000) };
  const onAdvice = (/** @type {Event} */ event) => {
    if (event instanceof CustomEvent && event.detail.id === id) box.innerHTML = event.detail.html;
  };
  link.addEventListener("advice", onAdvice, listening);
  Promise.all([describe(attacker, true), describe(defender, true)])
    .then(([one, other]) => link.call("advice", { id, attacker: one, target: other, weapon }))
    .catch((error) => console.warn("Heft |", error));
  return box;
}
