// Formulas as the sheet prints them, without rolling.
import { config, sum } from "./config.js";
import { RollPF } from "./dice.js";

/** A sum of dice and numbers, with its references and functions resolved: "(ceil(5 / 2))d6 + 1 + 2" gives "3d6 + 3". */
export function simplify(formula, data = {}) {
  const { terms } = new RollPF(formula, data).evaluateSync({ maximize: true });
  const pieces = [];
  for (const [index, term] of terms.entries()) {
    if (term instanceof foundry.dice.terms.OperatorTerm) continue;
    const sign = terms[index - 1]?.operator === "-" ? -1 : 1;
    const piece = describe(term);
    if (typeof piece === "string") pieces.push(sign < 0 ? `-${piece}` : piece);
    else pieces.push(sum([sign * piece, typeof pieces.at(-1) === "number" ? pieces.pop() : 0]));
  }
  return pieces.filter(Boolean).join(" + ") || "0";
}

function describe(term) {
  if (term.isDeterministic) return term.total;
  if (term instanceof foundry.dice.terms.Die)
    return term.results.length ? `${term.results.length}d${term.faces}` : 0;
  if (term instanceof foundry.dice.terms.ParentheticalTerm) return simplify(term.term);
  return Number(term.simplify) || term.simplify;
}

export function actionDamage(action) {
  const data = action.getRollData();
  const { ability, naturalAttack, damage } = action;
  const modifier = Math.min(data.abilities[ability.damage]?.mod ?? 0, ability.max ?? Infinity);
  const secondary = action.item.subType === "natural" && !naturalAttack.primary;
  const held = config.abilityDamageHeldMultipliers[data.action.held || data.item.held] ?? 1;
  const times = secondary ? naturalAttack.secondary.damageMult : (ability.damageMult ?? held);
  const formulas = [
    ...damage.parts.map((part) => part.formula),
    modifier < 0 ? modifier : Math.floor(modifier * times),
    ...damage.nonCritParts.map((part) => part.formula),
    ...action.allDamageSources.map((source) => source.value),
  ];
  return simplify(formulas.join(" + "), data).replaceAll(" ", "").replaceAll("+-", "-");
}
