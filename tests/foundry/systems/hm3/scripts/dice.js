// Rolls against a target.

export const rollDice = (count, faces = 6) => new Roll(`${count}d${faces}`).evaluate();

/** Each die in rolled order, as in "4 + 1 + 6". */
export const diceText = (roll) => roll.dice[0].results.map(({ result }) => result).join(" + ");

/** A d100 or d6 test. It rolls at least one die, against a target kept between 5 and 95. */
export async function rollTest(wanted, count = 1, faces = 100) {
  const roll = await rollDice(count > 0 ? count : 1, faces);
  const target = Math.min(95, Math.max(5, wanted));
  const isSuccess = roll.total <= target;
  const isCritical = faces === 100 && roll.total % 5 === 0;
  const outcome = isSuccess ? "Success" : "Failure";
  const description =
    faces === 100 ? `${isCritical ? "Critical" : "Marginal"} ${outcome}` : outcome;
  const level = (isCritical ? "c" : "m") + (isSuccess ? "s" : "f");
  return { roll, target, isSuccess, isCritical, description, level };
}
