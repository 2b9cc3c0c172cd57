export const withData = (text, data) => Roll.replaceFormulaData(text, data, { missing: "0" });

const arithmetic = (text) => new Roll(text).evaluateSync().total;

/** Runs `${…}` as JavaScript with the roll data as `this`, then fills in data and size functions. */
function resolved(formula, data) {
  const filled = formula.includes("$")
    ? new Function(`return \`${formula}\`;`).call(data)
    : formula;
  return withData(filled, data).replace(
    /(sizeRoll|sizeNaturalRoll)\(([^()]*)\)/g,
    (_, name, list) => game.D35E.rollPreProcess[name](...list.split(",").map(arithmetic)),
  );
}

/** Works out bracketed dice counts, so that `(2 - 1)d10` becomes `1d10`. */
function withPlainCounts(text) {
  const close = text.search(/\)d\d/);
  if (close < 0) return text;
  let open = close;
  let depth = 1;
  while (depth > 0) {
    if (--open < 0) throw new Error(`Unbalanced brackets in "${text}"`);
    depth += { ")": 1, "(": -1 }[text[open]] ?? 0;
  }
  const count = arithmetic(text.slice(open, close + 1));
  return withPlainCounts(text.slice(0, open) + count + text.slice(close + 1));
}

export class Roll35e extends Roll {
  static name = "Roll";
  #formula;
  #dice;

  constructor(formula, data = {}) {
    const text = resolved(formula, data);
    super(withPlainCounts(text), data);
    // What stands in brackets is kept as it was written.
    this.#formula = text.includes("(") ? text.replace(/^(\d+)\*/, "$1 * ") : super.formula;
  }

  get formula() {
    return this.#formula;
  }

  get dice() {
    return this.#dice ?? super.dice;
  }

  /** Rolls at once. Bracketed terms turn into plain numbers, and only the live roll keeps their dice. */
  roll() {
    const { NumericTerm, ParentheticalTerm } = foundry.dice.terms;
    this._evaluateTerms({});
    this.#dice = super.dice;
    this.terms = this.terms.map((term) =>
      term instanceof ParentheticalTerm ? new NumericTerm({ number: term.total }).evaluate() : term,
    );
    return this;
  }
}
