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

export class Roll35e extends Roll {
  static name = "Roll";

  static parse(formula, data = {}) {
    if (formula.includes("NaN")) throw new Error(`Not a formula: ${formula}`);
    return Roll.parse(resolved(formula, data), data);
  }
}
