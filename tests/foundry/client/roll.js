import { generation } from "./session.js";
import { DiceTerm, NumericTerm, OperatorTerm, RollTerm } from "./terms.js";
import { escapeHTML, getProperty } from "./utils.js";

/** Splits the bracketed list at the start of `text` at its own commas. */
function bracketed(text) {
  const parts = [""];
  let depth = 0;
  for (const [index, character] of text.split("").entries()) {
    if (")]".includes(character) && --depth === 0) return { parts, length: index + 1 };
    if (character === "," && depth === 1) parts.push("");
    else if (depth > 0) parts[parts.length - 1] += character;
    if ("([".includes(character)) depth++;
  }
  throw new Error(`Unbalanced brackets in "${text}"`);
}

/** The term at the start of `text`, and how many characters it takes. */
function firstTerm(text) {
  const { termTypes, terms } = CONFIG.Dice;
  if (/^[-+*/]/.test(text)) return [new OperatorTerm({ operator: text[0] }), 1];
  const die = /^(\d*)d(\d+)((?:[a-z]+\d*)*)/i.exec(text);
  if (die) {
    const modifiers = die[3].match(/[a-z]+\d*/gi) ?? [];
    return [
      new terms.d({ number: Number(die[1] || 1), faces: Number(die[2]), modifiers }),
      die[0].length,
    ];
  }
  const [number] = /^\d*\.?\d+/.exec(text) ?? [];
  if (number) return [new NumericTerm({ number }), number.length];
  const [fn] = /^\w*(?=\()/.exec(text) ?? [];
  if (fn === undefined) throw new Error(`Unresolved term "${text}"`);
  const { parts, length } = bracketed(text.slice(fn.length));
  const inner = parts.map((part) => part.trim());
  const term = fn
    ? new termTypes.FunctionTerm({ fn, terms: inner })
    : new termTypes.ParentheticalTerm({ term: inner[0] });
  return [term, fn.length + length];
}

export class Roll {
  _evaluated = false;
  _total = undefined;

  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string");
    this.data = data;
    this.options = options;
    this.terms = this.constructor.parse(formula, data);
  }
  static create(formula, data, options) {
    return new CONFIG.Dice.rolls[0](formula, data, options);
  }
  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@([\w.-]*\w)/g, (match, path) =>
      String(getProperty(data, path) ?? missing ?? match).trim(),
    );
  }
  static parse(formula, data) {
    const terms = [];
    let rest = Roll.replaceFormulaData(formula, data, { missing: "0" }).trim();
    while (rest) {
      const [term, length] = firstTerm(rest);
      const [label = "", flavor] = /^\[([^\]]*)\]/.exec(rest.slice(length)) ?? [];
      if (flavor) term.options.flavor = flavor;
      terms.push(term);
      rest = rest.slice(length + label.length).trim();
    }
    return terms;
  }
  static fromTerms(terms, options = {}) {
    const roll = Object.assign(new this("", {}, options), { terms });
    return terms.every((term) => term._evaluated || term.operator) ? roll._sum() : roll;
  }
  static fromData(data) {
    const Class = CONFIG.Dice.rolls.find(({ name }) => name === data.class);
    if (!Class) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
    const roll = new Class(data.formula, data.data, data.options);
    roll.terms = data.terms.map((term) =>
      term instanceof RollTerm ? term : RollTerm.fromData(term),
    );
    return Object.assign(roll, { _total: data.total, _evaluated: data.evaluated ?? true });
  }
  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  get formula() {
    return this.terms
      .map((term) => term.formula)
      .join("")
      .replace(/ +/g, " ")
      .trim();
  }
  get total() {
    return this._total;
  }
  get result() {
    return this.terms.map((term) => term.total).join("");
  }
  get dice() {
    return this.terms.flatMap((term) => (term instanceof DiceTerm ? [term] : (term.dice ?? [])));
  }
  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }

  clone() {
    return new this.constructor(this.formula, this.data, this.options);
  }
  async evaluate(options = {}) {
    return this._evaluateTerms(options);
  }
  roll(options) {
    return this.evaluate(options);
  }
  evaluateSync(options = {}) {
    if (
      !this.isDeterministic &&
      !options.maximize &&
      !options.minimize &&
      options.strict !== false
    ) {
      throw new Error("This Roll contains terms that cannot be synchronously evaluated");
    }
    return this._evaluateTerms(options);
  }
  _evaluateTerms(options) {
    if (this._evaluated)
      throw new Error("The Roll has already been evaluated and is now immutable");
    for (const term of this.terms) if (!term._evaluated) term.evaluate(options);
    return this._sum();
  }
  _sum() {
    const arithmetic = this.terms
      .map((term) => term.operator ?? `(${Number(term.total)})`)
      .join(" ");
    this._total = new Function(`return ${arithmetic || 0}`)();
    if (!Number.isFinite(this._total)) throw new Error(`${this.formula} does not give a number`);
    this._evaluated = true;
    return this;
  }

  async render({ isPrivate = false } = {}) {
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    return `<div class="dice-roll"><div class="dice-result">
      <div class="dice-formula">${formula}</div><h4 class="dice-total">${total}</h4></div></div>`;
  }
  async toMessage(data = {}, options = {}) {
    if (!this._evaluated) await this.evaluate();
    const mode = generation >= 14 ? "messageMode" : "rollMode";
    const message = { content: String(this.total), ...data, rolls: [this] };
    return ChatMessage.create(message, {
      ...options,
      [mode]: options[mode] ?? game.settings.get("core", mode),
    });
  }
  toJSON() {
    const { options, formula, total, _evaluated: evaluated } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated };
  }
}
