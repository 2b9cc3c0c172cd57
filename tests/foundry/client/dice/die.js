// Dice, and the results that a test has scripted for them.

import { fail } from "../strict.js";
import { asRoll, RollTerm } from "./terms.js";

const MAX_DICE = 999;
const scripts = { any: [] };
let seed = 1;

export function scriptDice(results, bySize) {
  for (const key of Object.keys(scripts)) delete scripts[key];
  Object.assign(scripts, bySize, { any: results });
}

export function randomUniform() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function throwDie(faces) {
  randomUniform();
  const result = scripts[`d${faces}`]?.shift() ?? scripts.any.shift() ?? (seed % faces) + 1;
  if (result < 1 || result > faces) fail(`a d${faces} was scripted to roll ${result}`);
  return result;
}

const isRoll = (value) => typeof value === "object";
const figureOf = (value) => (isRoll(value) ? (value._evaluated ? value.total : undefined) : value);

/** Its number and its faces may each be a roll, as in `(3)d6`. */
export class DiceTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results", "method"];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], method, options } = {}) {
    super({ options });
    [this._number, this._faces] = [number, faces].map((one) => (isRoll(one) ? asRoll(one) : one));
    Object.assign(this, { modifiers, results, method, _evaluated: results.length > 0 });
  }
  get number() {
    return figureOf(this._number);
  }
  set number(number) {
    this._number = number;
  }
  get faces() {
    return figureOf(this._faces);
  }
  set faces(faces) {
    this._faces = faces;
  }
  get _inner() {
    return [this._number, this._faces].filter(isRoll);
  }
  get dice() {
    return this._inner.flatMap((roll) => roll.dice);
  }
  get expression() {
    return `${this._number}d${this._faces}${this.modifiers.join("")}`;
  }
  get isDeterministic() {
    return false;
  }
  get values() {
    return this.results.filter((each) => each.active).map((each) => each.count ?? each.result);
  }
  get total() {
    if (!this._evaluated) return undefined;
    return this.values.reduce((sum, value) => sum + value, 0) * (this.number < 0 ? -1 : 1);
  }
  randomFace() {
    return throwDie(this.faces);
  }
  getTooltipData() {
    const { expression: formula, total, faces, flavor } = this;
    const rolls = this.results.map(({ result }) => ({ result, classes: `die d${faces}` }));
    return { formula, total, faces, flavor, rolls };
  }
  toJSON() {
    return { ...super.toJSON(), number: this._number, faces: this._faces };
  }

  _evaluateSync(options) {
    for (const roll of this._inner) if (!roll._evaluated) roll.evaluateSync(options);
    for (let left = this._count(); left > 0; left--) this._throw(options);
    return this._modify(options);
  }
  /** Each die yields, so that rolls which are not awaited overlap as they do in Foundry. */
  async _evaluateAsync(options) {
    for (const roll of this._inner) if (!roll._evaluated) await roll.evaluate(options);
    for (let left = this._count(); left > 0; left--) await this._throw(options);
    return this._modify(options);
  }
  _count() {
    const count = Math.abs(this.number);
    if (count > MAX_DICE) throw new Error(`A DiceTerm may have at most ${MAX_DICE} results`);
    return count;
  }
  _throw({ maximize, minimize }) {
    const result = (maximize && this.faces) || (minimize && 1) || this.randomFace();
    this.results.push({ result, active: true });
  }
  _modify(options) {
    for (const modifier of this.modifiers) {
      const [, kind, digits] =
        /^(kh|kl|r|min|max)(\d*)$/.exec(modifier) ?? fail(`${modifier} is not modelled`);
      const number = Number(digits || 1);
      const active = this.results.filter((each) => each.active);
      if (kind === "r") {
        for (const each of active.filter(({ result }) => result === number)) {
          Object.assign(each, { active: false, rerolled: true });
          this._throw(options);
        }
      } else if (kind === "min" || kind === "max") {
        const bound = kind === "min" ? Math.max : Math.min;
        for (const each of active) each.count = bound(each.result, number);
      } else {
        active.sort((a, b) => (kind === "kh" ? b.result - a.result : a.result - b.result));
        for (const each of active.slice(number))
          Object.assign(each, { active: false, discarded: true });
      }
    }
    return this;
  }
}

export class Die extends DiceTerm {}

export class FateDie extends DiceTerm {}
