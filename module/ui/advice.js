// The odds of committing against the GM's target, in the GM's own attack dialog.

import { adapter } from "../adapter.js";
import { describe } from "../gm/facts.js";
import { link } from "../gm/link.js";
import { clip } from "../limits.js";
import { lastingFor, smitten } from "../roller/lasting.js";
import { element } from "./element.js";

/**
 * The window grows downward as far as the screen allows, and its top stays where it is.
 * @param {Element} content
 * @param {string} html
 */
function show(content, html) {
  content.querySelector(".heft-advice")?.remove();
  content.append(element("div", { className: "heft-advice", innerHTML: html }));
  const frame = content.parentElement;
  if (!frame) return;
  frame.style.height = "";
  const { top, bottom } = frame.getBoundingClientRect();
  if (bottom > window.innerHeight) frame.style.height = `${window.innerHeight - top}px`;
}

/**
 * The dialog never waits for the answer. It goes at the window's foot, so that it cannot move a
 * button from under the pointer.
 * @param {HTMLElement} controls  Heft's own, about to be put in the dialog.
 * @param {Figure} attacker
 * @param {string} weapon
 */
export function addAdvice(controls, attacker, weapon) {
  // The odds give away the target's AC and hit points, and only a GM's browser reaches Heft.
  const [target, ...more] = link.connected ? game.user.targets : [];
  if (!target?.actor || more.length || !adapter.describes(target.actor)) return;
  const defender = { actor: target.actor, token: target.document };
  const arms = adapter.declaring?.arms(attacker.actor).find(({ name }) => name === weapon);
  let asked = "";

  const ask = () => {
    const declared = arms ? lastingFor(attacker.actor, arms) : { smite: smitten(attacker.actor) };
    if (JSON.stringify(declared) === asked) return;
    asked = JSON.stringify(declared);
    const question = { id: foundry.utils.randomID(), weapon: clip(weapon), declared };
    const onAdvice = (/** @type {Event} */ event) => {
      if (!(event instanceof CustomEvent) || event.detail.id !== question.id) return;
      // None once the dialog has closed or been drawn again.
      const content = controls.closest(".window-content");
      if (content) show(content, event.detail.html);
    };
    link.addEventListener("advice", onAdvice, { signal: AbortSignal.timeout(30_000) });
    Promise.all([describe(attacker, true), describe(defender, true)])
      .then(([one, other]) => link.call("advice", { ...question, attacker: one, target: other }))
      .catch((error) => console.warn("Heft |", error));
  };
  ask();
  // A click on Smite or Ghost touch changes what lands.
  controls.addEventListener("click", ask);
}
