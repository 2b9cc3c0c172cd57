// The terms of a roll, and the dice that a test has scripted.

import { fail } from "./strict.js";

const scripts = { any: [] };
let seed = 1;

export function scriptDice(results, bySize) {
  for (const key of Object.keys(scripts)) delete scripts[key];
  Object.assign(scripts, bySize, { any: results });
}

function throwDie(faces) {
  seed = (seed * 48271) % 2147483647;
  const result = scripts[`d${faces}`]?.shift() ?? scripts.any.shift() ?? (seed % faces) + 1;
  if (result < 1 || result > faces) fail(`a d${faces} was scripted to roll ${result}`);
  return result;
}

export class RollTerm {
  static SERIALIZE_ATTRIBUTES = [];
  _evaluated = false;

  constructor({ options = {} } = {}) {
    this.options = options;
  }
  static fromData(data) {
    const { termTypes, terms } = CONFIG.Dice;
    const known = [...Object.values(terms), ...Object.values(termTypes)];
    const Term = known.find(({ name }) => name === data.class) ?? termTypes[data.class];
    if (!Term) fail(`the term class ${data.class} is not registered`);
    return Object.assign(new Term(data), { _evaluated: data.evaluated ?? true });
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
  evaluate(options = {}) {
    if (this._evaluated) throw new Error(`The ${this.constructor.name} has already been evaluated`);
    this._evaluate(options);
    this._evaluated = true;
    return this;
  }
  _evaluate() {}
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

export class DiceTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
    super({ options });
    Object.assign(this, { number, faces, modifiers, results, _evaluated: results.length > 0 });
  }
  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
  get isDeterministic() {
    return false;
  }
  get values() {
    return this.results.filter((each) => each.active).map((each) => each.result);
  }
  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }
  _evaluate({ maximize, minimize }) {
    if (this.number > 999)
      throw new Error("You may not evaluate a DiceTerm with more than 999 results");
    const roll = () => {
      const result = (maximize && this.faces) || (minimize && 1) || throwDie(this.faces);
      this.results.push({ result, active: true });
    };
    for (let count = 0; count < this.number; count++) roll();
    for (const modifier of this.modifiers) {
      const [, kind, digits] =
        /^(kh|kl|r)(\d*)$/.exec(modifier) ?? fail(`${modifier} is not modelled`);
      const number = Number(digits || 1);
      const active = this.results.filter((each) => each.active);
      if (kind === "r") {
        for (const each of active.filter(({ result }) => result === number)) {
          Object.assign(each, { active: false, rerolled: true });
          roll();
        }
        continue;
      }
      active.sort((a, b) => (kind === "kh" ? b.result - a.result : a.result - b.result));
      for (const each of active.slice(number))
        Object.assign(each, { active: false, discarded: true });
    }
  }
}

export class Die extends DiceTerm {}

const asRoll = (roll) => (roll instanceof Roll ? roll : Roll.fromData(roll));

export class ParentheticalTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term", "roll"];

  constructor(data) {
    super(data);
    this.term = data.term;
    this.roll = data.roll ? asRoll(data.roll) : new Roll(data.term);
  }
  get expression() {
    return `(${this.term})`;
  }
  get isDeterministic() {
    return this.roll.isDeterministic;
  }
  get dice() {
    return this.roll.dice;
  }
  get total() {
    return this.roll.total;
  }
  _evaluate(options) {
    this.roll._evaluateTerms(options);
  }
}

export class FunctionTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls", "result"];

  constructor({ fn, terms = [], rolls = [], result, options }) {
    super({ options });
    Object.assign(this, { fn, terms, result, rolls: rolls.map(asRoll) });
  }
  get expression() {
    return `${this.fn}(${this.terms.join(",")})`;
  }
  get function() {
    return CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
  }
  get isDeterministic() {
    return this.terms.every((term) => new Roll(term).isDeterministic);
  }
  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }
  get total() {
    return this.result;
  }
  _evaluate(options) {
    if (!this.function) throw new Error(`The function ${this.fn} is not registered`);
    this.rolls = this.terms.map((term) => new Roll(term)._evaluateTerms(options));
    this.result = this.function(...this.rolls.map((roll) => roll.total));
  }
}
