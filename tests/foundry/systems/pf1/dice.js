// The system's rolls, and the functions that its formulas may call.
import { sizeRoll } from "./size-roll.js";

/** Foundry's parser takes "(3)d6", which the stand-in's does not: the count is worked out beforehand. */
function withCounts(formula) {
  const end = formula.search(/\)d\d/);
  if (end < 0) return formula;
  let start = end;
  let depth = 1;
  while (depth > 0) {
    if (--start < 0) throw new Error(`Unbalanced brackets in "${formula}"`);
    depth += { ")": 1, "(": -1 }[formula[start]] ?? 0;
  }
  const count = new Roll(formula.slice(start + 1, end)).evaluateSync().total;
  return withCounts(formula.slice(0, start) + count + formula.slice(end + 1));
}

export class RollPF extends Roll {
  static parse(formula, data) {
    const filled = Roll.replaceFormulaData(formula, data, { missing: "0" });
    return Roll.parse(withCounts(filled).replace(/\+\s*-/g, "- "), data);
  }

  static safeRollSync(formula, data, _context, _logging, options = {}) {
    try {
      return new RollPF(formula, data).evaluateSync(options);
    } catch (err) {
      return Object.assign(new RollPF("0").evaluateSync(), { err });
    }
  }
}

export class D20RollPF extends RollPF {
  constructor(formula, data, options = {}) {
    super(formula, data, { critical: 20, ...options });
    if (!Number.isFinite(this.options.critical)) delete this.options.critical;
    // A typed result, such as "20", becomes a die that shows it.
    const [first] = this.terms;
    if (!(first instanceof foundry.dice.terms.NumericTerm)) return;
    this.options.staticRoll = first.number;
    const results = [{ result: first.number, active: true }];
    this.terms[0] = foundry.dice.terms.RollTerm.fromData({
      class: "Die",
      number: 1,
      faces: 20,
      results,
      evaluated: true,
    });
  }

  get d20() {
    return this.terms[0];
  }

  get natural() {
    return this.d20.total;
  }

  get bonus() {
    return this.total - this.natural;
  }

  get isCrit() {
    return this.natural >= this.options.critical;
  }

  get isNat20() {
    return this.natural === 20;
  }

  get isNat1() {
    return this.natural === 1;
  }
}

export class DamageRoll extends RollPF {
  constructor(formula, data, options = {}) {
    super(formula, data, { ...options, damageType: [...(options.damageType ?? ["untyped"])] });
  }

  get type() {
    return this.options.type;
  }

  get isCritical() {
    return this.type === "crit";
  }
}

export class FunctionTermPF extends foundry.dice.terms.FunctionTerm {
  get #resized() {
    return this.fn === "sizeRoll" && this.rolls.length > 0 && this.result !== undefined;
  }

  get expression() {
    return `${this.fn}(${(this.#resized ? this.terms.slice(0, -1) : this.terms).join(",")})`;
  }

  get simplify() {
    return this.#resized ? this.terms.at(-1) : this.expression;
  }

  get isDeterministic() {
    return this.fn !== "sizeRoll" && super.isDeterministic;
  }

  _evaluate(options) {
    super._evaluate(options);
    if (this.fn !== "sizeRoll") return this;
    const [dice] = sizeRoll(...this.rolls.map((roll) => roll.total));
    this.terms.push(dice.formula);
    if (dice instanceof foundry.dice.terms.Die)
      this.rolls.push(
        RollPF.fromTerms([dice], { final: true }).evaluateSync({ ...options, strict: false }),
      );
    // As in the system: when the dice shrink to a flat 1 no roll is added, so the last argument becomes the total.
    this.result = this.rolls.at(-1).total;
    return this;
  }

  toJSON() {
    return { ...super.toJSON(), class: "FunctionTerm" };
  }
}

export const functions = {
  sizeRoll: () => 0,
  if: (condition, value) => (condition ? value : 0),
  ifelse: (condition, value, otherwise) => (condition ? value : otherwise),
  eq: (a, b) => Number(a === b),
  gt: (a, b) => Number(a > b),
  gte: (a, b) => Number(a >= b),
  lt: (a, b) => Number(a < b),
  lte: (a, b) => Number(a <= b),
};
