const LADDER =
  "1 1d2 1d3 1d4 1d6 1d8 1d10 2d6 2d8 3d6 3d8 4d6 4d8 6d6 6d8 8d6 8d8 12d6 12d8 16d6 16d8".split(
    " ",
  );

const NATURAL_DICE = [
  "0 1 1 1d3 1d4 1d6 1d8 2d6 2d8",
  "1 1d2 1d3 1d4 1d6 1d8 2d6 2d8 4d6",
  "0 1 1d2 1d3 1d4 1d6 1d8 2d6 2d8",
  "0 1 1d2 1d4 1d6 1d8 2d6 2d8 4d6",
].map((row) => row.split(" "));

export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** A copy made through JSON, which loses whatever is attached to an array. */
export const viaJSON = (value) => JSON.parse(JSON.stringify(value));

/** Multiplies only dice that open the formula: a flat tail or a template stays as it is. */
export function multiplyLeadingDice(formula, multiplier) {
  return formula.replace(/^\d+(?=d\d)/, (count) => count * multiplier);
}

/** A Medium weapon's dice at `size` steps from Medium. */
export function sizeRoll(count, faces, size = 0, multiplier = 1) {
  const medium = `${count}d${faces}`;
  const maximum = (dice) => dice.split("d").reduce((product, n) => product * n, 1);
  // Dice that are not on the ladder take the rung with the same maximum: 2d4 that of 1d8.
  const ladder = LADDER.includes(medium)
    ? LADDER
    : LADDER.map((dice) => (maximum(dice) === count * faces ? medium : dice));
  let rung = ladder.indexOf(medium);
  if (rung < 0) return multiplyLeadingDice(medium, multiplier);
  const steps = clamp(size, -4, 4);
  if (steps < 0) rung += steps;
  for (let step = 0; step < steps; step++) rung += rung <= ladder.indexOf("1d6") ? 1 : 2;
  return multiplyLeadingDice(ladder[clamp(rung, 0, ladder.length - 1)], multiplier);
}

/** The system reads this table one size too high, so it throws for a Colossal creature. */
export function sizeNaturalRoll(row, size = 0, multiplier = 1) {
  return multiplyLeadingDice(NATURAL_DICE[row][clamp(size, -4, 4) + 5], multiplier);
}

export const hasFeat = (actor, name) =>
  actor.items.some((item) => item.type === "feat" && item.originalName === name);
