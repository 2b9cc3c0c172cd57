// The terms of a roll, other than its dice.

import { fail } from "../strict.js";

export class RollTerm {
  static SERIALIZE_ATTRIBUTES = [];
  _evaluated = false;

  constructor({ options = {} } = {}) {
    this.options = options;
  }
  static fromData(data) {
    const { termTypes, terms } = CONFIG.Dice;
    const known = [...Object.values(terms), ...Object.values(termTypes)];
    const Term = termTypes[data.class] ?? known.find(({ name }) => name === data.class);
    if (!Term) fail(`the term class ${data.class} is not registered`);
    return Object.assign(new Term(data), { _evaluated: data.evaluated ?? true });
  }
  static isDeterministic(term, { maximize, minimize } = {}) {
    return Boolean(maximize || minimize || term.isDeterministic);
  }
  get flavor() {
    return this.options.flavor ?? "";
  }
  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }
  get isDeterministic() {
    return true;
  }
  /** Gives the term at once if no die has to be thrown, and otherwise a promise of it. */
  evaluate(options = {}) {
    if (this._evaluated) throw new Error(`The ${this.constructor.name} has already been evaluated`);
    this._evaluated = true;
    return this._evaluate(options);
  }
  _evaluate(options) {
    return RollTerm.isDeterministic(this, options)
      ? this._evaluateSync(options)
      : this._evaluateAsync(options);
  }
  _evaluateSync() {
    return this;
  }
  toJSON() {
    const data = {
      class: this.constructor.name,
      options: this.options,
      evaluated: this._evaluated,
    };
    for (const key of this.constructor.SERIALIZE_ATTRIBUTES) data[key] = this[key];
    return data;
  }
}

export class NumericTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number"];

  constructor(data) {
    super(data);
    this.number = Number(data.number);
  }
  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["operator"];
  _evaluated = true;

  constructor(data) {
    super(data);
    this.operator = data.operator;
  }
  get expression() {
    return ` ${this.operator} `;
  }
  get total() {
    return this.expression;
  }
}

/** Text that is no other term. Only a function may take one. */
export class StringTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term"];

  constructor(data) {
    super(data);
    this.term = data.term;
  }
  get expression() {
    return this.term;
  }
  get total() {
    return this.term;
  }
  _evaluateSync({ allowStrings }) {
    if (!allowStrings) throw new Error(`Unresolved StringTerm ${this.term}`);
    return this;
  }
}

export const asRoll = (roll) => (roll instanceof Roll ? roll : Roll.fromData(roll));

/** A term that holds rolls of its own, and evaluates them first. */
class Nesting extends RollTerm {
  get dice() {
    return this._inner.flatMap((roll) => roll.dice);
  }
  get isDeterministic() {
    return this._inner.every((roll) => roll.isDeterministic);
  }
  _evaluateSync(options) {
    for (const roll of this._inner) if (!roll._evaluated) roll.evaluateSync(options);
    return this._finish();
  }
  async _evaluateAsync(options) {
    for (const roll of this._inner) if (!roll._evaluated) await roll.evaluate(options);
    return this._finish();
  }
  _finish() {
    for (const roll of this._inner) roll.propagateFlavor(this.flavor);
    return this;
  }
}

export class ParentheticalTerm extends Nesting {
  static SERIALIZE_ATTRIBUTES = ["term", "roll"];

  constructor(data) {
    super(data);
    this.roll = data.roll ? asRoll(data.roll) : Roll.create(data.term);
    this.term = data.term ?? this.roll.formula;
  }
  get _inner() {
    return [this.roll];
  }
  get expression() {
    return `(${this.term})`;
  }
  get total() {
    return this.roll.total;
  }
}

export class FunctionTerm extends Nesting {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls", "result"];

  constructor({ fn, terms = [], rolls, result, options }) {
    super({ options });
    Object.assign(this, { fn, terms, result });
    this.rolls = rolls?.length ? rolls.map(asRoll) : terms.map((term) => Roll.create(term));
  }
  get _inner() {
    return this.rolls;
  }
  get expression() {
    return `${this.fn}(${this.terms.join(",")})`;
  }
  get function() {
    return CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
  }
  get total() {
    return this.result;
  }
  _evaluate(options) {
    if (!this.function) throw new Error(`The function ${this.fn} is not registered`);
    return super._evaluate({ ...options, allowStrings: true });
  }
  _finish() {
    super._finish();
    this.result = this.function(...this.rolls.map((roll) => roll.product));
    return this;
  }
}

/** Several rolls in braces. With `kh` or `kl`, only the highest or the lowest counts. */
export class PoolTerm extends Nesting {
  static SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls"];

  constructor({ terms = [], modifiers = [], rolls, options } = {}) {
    super({ options });
    Object.assign(this, { terms, modifiers });
    this.rolls = rolls?.length ? rolls.map(asRoll) : terms.map((term) => Roll.create(term));
  }
  get _inner() {
    return this.rolls;
  }
  get expression() {
    return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
  }
  get total() {
    const totals = this.rolls.map((roll) => roll.total);
    const modifier = this.modifiers.join("");
    if (!modifier) return totals.reduce((sum, total) => sum + total, 0);
    const keep = { kh: Math.max, kl: Math.min }[modifier] ?? fail(`${modifier} is not modelled`);
    return keep(...totals);
  }
}
