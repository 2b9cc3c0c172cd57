// The system's rolls, and the functions that its formulas may call.
import { sizeRoll } from "./size-roll.js";

export class RollPF extends Roll {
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

  get isMisfire() {
    return this.natural <= (this.options.misfire ?? 0);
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
    return this.fn === "sizeRoll" && this.result !== undefined;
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

  _evaluateSync(options) {
    super._evaluateSync(options);
    this.#addDice()?.evaluateSync(options);
    return this.#takeTotal();
  }

  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    await this.#addDice()?.evaluate(options);
    return this.#takeTotal();
  }

  #addDice() {
    if (this.fn !== "sizeRoll") return null;
    const [dice] = sizeRoll(...this.rolls.map((roll) => roll.product));
    this.terms.push(dice.formula);
    if (!(dice instanceof foundry.dice.terms.Die)) return null;
    this.rolls.push(RollPF.fromTerms([dice], { final: true }));
    return this.rolls.at(-1);
  }

  // As in the system: when the dice shrink to a flat 1 no roll is added, so the last argument becomes the total.
  #takeTotal() {
    if (this.fn === "sizeRoll") this.result = this.rolls.at(-1).total;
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
