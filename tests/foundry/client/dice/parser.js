// A formula as a flat list of terms with one operator between each two, and that list's value.

import { NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm } from "./terms.js";

const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

const rollOf = (terms) => Roll.defaultImplementation.fromTerms(terms);

function negated(term) {
  if (term instanceof NumericTerm) return new NumericTerm({ ...term, number: -term.number });
  const terms = [term, new OperatorTerm({ operator: "*" }), new NumericTerm({ number: -1 })];
  return new ParentheticalTerm({ roll: rollOf(terms) });
}

class Parser {
  constructor(formula) {
    this.formula = formula;
    this.rest = formula;
  }
  /** Consumes and returns what the pattern matches at the start of the remaining text. */
  take(pattern) {
    const [text] = pattern.exec(this.rest) ?? [];
    if (text !== undefined) this.rest = this.rest.slice(text.length);
    return text;
  }
  need(pattern) {
    const text = this.take(pattern);
    if (text === undefined) throw new Error(`Unexpected "${this.rest}" in "${this.formula}"`);
    return text;
  }
  isNegative() {
    return this.take(/^[-+\s]*/).split("-").length % 2 === 0;
  }

  expression() {
    const terms = [this.signedTerm()];
    while (/^\s*[-+*/%]/.test(this.rest)) {
      const product = this.take(/^\s*[*/%]/)?.trim();
      const operator = product ?? (this.isNegative() ? "-" : "+");
      terms.push(new OperatorTerm({ operator }), this.signedTerm());
    }
    this.take(/^\s*/);
    return terms;
  }
  list(closing) {
    const rolls = [];
    while (!this.take(closing)) {
      if (rolls.length) this.need(/^,/);
      rolls.push(rollOf(this.expression()));
    }
    return { rolls, terms: rolls.map((roll) => roll.formula) };
  }
  signedTerm() {
    const negative = this.isNegative();
    const term = this.term();
    const flavor = this.take(/^\[[^\]]*\]/)?.slice(1, -1);
    if (flavor) term.options.flavor = flavor;
    return negative ? negated(term) : term;
  }
  term() {
    const { FunctionTerm, StringTerm } = CONFIG.Dice.termTypes;
    const fn = this.take(/^(?!d\()[a-z$_][\w$]*\(/i)?.slice(0, -1);
    if (fn) return new FunctionTerm({ fn, ...this.list(/^\)/) });
    if (this.take(/^\{/)) return new PoolTerm({ ...this.list(/^\}/), modifiers: this.modifiers() });
    const first = this.quantity();
    if (this.take(/^d(?=[\d(])/i)) {
      const [number, faces] = [first, this.quantity()].map(
        (term) => term && (term instanceof NumericTerm ? term.number : rollOf([term])),
      );
      return new CONFIG.Dice.terms.d({ number, faces, modifiers: this.modifiers() });
    }
    return first ?? new StringTerm({ term: this.need(/^[^\s(){}[\]$+\-*/,]+/) });
  }
  /** A number or a bracket, if one comes next. */
  quantity() {
    const number = this.take(/^\d*\.?\d+/);
    if (number) return new NumericTerm({ number });
    if (!this.take(/^\(/)) return undefined;
    const roll = rollOf(this.expression());
    this.need(/^\)/);
    return new ParentheticalTerm({ roll });
  }
  modifiers() {
    return this.take(/^[a-z][a-z\d<=>]*/i)?.match(/[a-z]+[^a-z]*/gi) ?? [];
  }
}

export function parse(formula) {
  if (!formula.trim()) return [];
  const parser = new Parser(formula);
  const terms = parser.expression();
  parser.need(/^$/);
  return terms;
}

/** Products first, then sums. A term that was left unevaluated counts as 0. */
export function totalOf(terms) {
  let values = terms.map((term) => term.operator ?? term.total ?? 0);
  for (const operators of ["*/%", "+-"]) {
    const reduced = values.slice(0, 1);
    for (let index = 1; index < values.length; index += 2) {
      const [operator, right] = values.slice(index, index + 2);
      if (operators.includes(operator)) reduced.push(ARITHMETIC[operator](reduced.pop(), right));
      else reduced.push(operator, right);
    }
    values = reduced;
  }
  return values[0] ?? 0;
}
