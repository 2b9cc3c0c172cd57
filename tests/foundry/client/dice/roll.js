// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
import { element } from "../html.js";
import { generation } from "../session.js";
import { escapeHTML, getProperty } from "../utils.js";
import { DiceTerm } from "./die.js";
import { parse, totalOf } from "./parser.js";
import { RollTerm } from "./terms.js";

export class Roll {
  _evaluated = false;
  _total = undefined;

  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string");
    this.data = data;
    this.options = options;
    this.terms = this.constructor.parse(formula, data);
    this.resetFormula();
  }
  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0];
  }
  static create(formula, data, options) {
    return new Roll.defaultImplementation(formula, data, options);
  }
  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@([\w.-]*\w)/g, (match, path) =>
      String(getProperty(data, path) ?? missing ?? match).trim(),
    );
  }
  static parse(formula, data) {
    return parse(this.replaceFormulaData(formula, data, { missing: "0" }));
  }
  static validate(formula) {
    try {
      return Boolean(new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ strict: false }));
    } catch {
      return false;
    }
  }
  static safeEval(expression) {
    return new Roll(String(expression)).evaluateSync().total;
  }
  static getFormula(terms) {
    return terms.map((term) => term.formula).join("");
  }
  static fromTerms(terms, options = {}) {
    const roll = Object.assign(new this("", {}, options), { terms });
    roll.resetFormula();
    if (terms.every((term) => term._evaluated))
      Object.assign(roll, { _evaluated: true, _total: totalOf(terms) });
    return roll;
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
    return this.constructor.getFormula(this.terms);
  }
  get total() {
    return Number(this._total) || 0;
  }
  get product() {
    return this._total;
  }
  get result() {
    return this.terms.map((term) => term.total).join("");
  }
  get dice() {
    return this.terms.flatMap((term) => [
      ...(term.dice ?? []),
      ...(term instanceof DiceTerm ? [term] : []),
    ]);
  }
  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }
  resetFormula() {
    this._formula = this.constructor.getFormula(this.terms);
    return this._formula;
  }
  propagateFlavor(flavor) {
    if (flavor) for (const term of this.terms) term.options.flavor ??= flavor;
  }
  toString() {
    return this._formula;
  }
  clone() {
    return new this.constructor(this._formula, this.data, this.options);
  }

  async evaluate(options = {}) {
    this._beginEvaluation();
    return this._evaluate(options);
  }
  roll(options) {
    return this.evaluate(options);
  }
  evaluateSync(options = {}) {
    this._beginEvaluation();
    return this._evaluateSync({ strict: true, ...options });
  }
  _beginEvaluation() {
    if (this._evaluated)
      throw new Error("The Roll has already been evaluated and is now immutable");
    this._evaluated = true;
  }
  async _evaluate(options) {
    for (const term of this.terms) if (!term._evaluated) await term.evaluate(options);
    this._total = totalOf(this.terms);
    return this;
  }
  _evaluateSync(options) {
    for (const term of this.terms) this._evaluateASTSync(term, options);
    this._total = totalOf(this.terms);
    return this;
  }
  /** Foundry walks a tree of terms with this, and Roll Bonuses replaces it. Here it gets the leaves. */
  _evaluateASTSync(term, options) {
    if (term._evaluated) return;
    if (RollTerm.isDeterministic(term, options)) term.evaluate(options);
    else if (options.strict)
      throw new Error("This Roll contains terms that cannot be synchronously evaluated");
  }

  async getTooltip() {
    const parts = this.dice.map(
      ({ expression, total }) => `<section class="tooltip-part">
        <span class="part-formula">${expression}</span><span class="part-total">${total}</span>
      </section>`,
    );
    return `<div class="dice-tooltip">${parts.join("")}</div>`;
  }
  async render({ isPrivate = false } = {}) {
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    return `<div class="dice-roll"><div class="dice-result">
      <div class="dice-formula">${formula}</div><h4 class="dice-total">${total}</h4></div></div>`;
  }
  toAnchor({ attrs = {}, dataset = {}, classes = [], label, icon } = {}) {
    const anchor = element(`<a class="inline-roll inline-result ${classes.join(" ")}">
      <i class="${icon ?? "fas fa-dice-d20"}"></i></a>`);
    anchor.append(label ? `${label}: ${this.total}` : String(this.total));
    for (const [name, value] of Object.entries(attrs)) anchor.setAttribute(name, value);
    Object.assign(anchor.dataset, { roll: encodeURIComponent(JSON.stringify(this)) }, dataset);
    return anchor;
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
    const { options, _formula: formula, _total: total, _evaluated: evaluated } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated };
  }
}
