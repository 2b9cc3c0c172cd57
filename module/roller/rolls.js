// Foundry's evaluated rolls as plain data. What the terms mean is for the server to say.

import { clip } from "../limits.js";

/** @param {SystemData} die */
export const describeDie = (die) => ({
  number: die.number,
  faces: die.faces,
  modifiers: [...die.modifiers],
});

/**
 * @param {SystemData} term
 * @param {(term: SystemData) => string | null} resolve  A system's own function term as plain dice.
 */
function describeTerm(term, resolve) {
  if ("operator" in term) return { operator: term.operator };
  const isDie = "faces" in term;
  const dice = isDie ? [term] : "dice" in term ? (term.dice ?? []) : [];
  const nested = !isDie && dice.length > 0;
  return {
    total: Number(term.total),
    deterministic: term.isDeterministic,
    dice: dice.map(describeDie),
    resolved: resolve(term) ?? (nested ? clip(term.expression) : null),
    flavor: clip(term.flavor),
  };
}

/**
 * @param {SystemData} roll
 * @param {(term: SystemData) => string | null} resolve
 */
export const describeTerms = (roll, resolve) =>
  roll.terms.map((/** @type {SystemData} */ term) => describeTerm(term, resolve));
