// Combat tables in the system's shape. Which rolls give which outcome is invented, since that is the
// publisher's. Each defence has only outcomes that its real table has too, so a test can ask for one.

const LEVELS = ["cf", "mf", "ms", "cs"];
const MELEE = {
  atkFumble: false,
  defFumble: false,
  atkStumble: false,
  defStumble: false,
  dta: false,
  block: false,
  atkDice: 0,
  defDice: 0,
};
const MISSILE = { wild: false, block: false, miss: false, atkDice: 0 };

/** A cell from "2" (the attacker's dice), "2/3" (both sides' dice) or the name of a flag. */
function cell(blank, code) {
  if (!/^\d/.test(code)) return { ...blank, [code]: true };
  const [atkDice, defDice] = code.split("/").map(Number);
  return defDice ? { ...blank, atkDice, defDice } : { ...blank, atkDice };
}

/** One row of cells, by level. */
function row(blank, codes, prefix = "") {
  const cells = codes.split(" ").map((code, at) => [prefix + LEVELS[at], cell(blank, code)]);
  return Object.fromEntries(cells);
}

/** A row for each of the attacker's levels, with a column for each of the defender's. */
function grid(blank, ...rows) {
  return Object.assign({}, ...rows.map((codes, at) => row(blank, codes, `${LEVELS[at]}:`)));
}

export const HM3 = {
  allowedAspects: ["Edged", "Piercing", "Blunt"],
  meleeCombatTable: {
    block: grid(
      MELEE,
      "dta dta atkFumble atkFumble",
      "defFumble dta block dta",
      "1 block dta defFumble",
      "3 3 2 1",
    ),
    counterstrike: grid(
      MELEE,
      "block 0/1 0/2 0/3",
      "defFumble atkFumble block 0/1",
      "1 1/1 2/2 2/2",
      "4 3 2 1/1",
    ),
    dodge: grid(
      MELEE,
      "miss dta atkStumble dta",
      "defStumble miss atkStumble miss",
      "1 3 2 miss",
      "3 3 2 1",
    ),
    ignore: row(MELEE, "1 dta 4 3"),
  },
  missileCombatTable: {
    block: grid(MISSILE, "miss miss wild miss", "wild block miss block", "1 block 2 1", "3 3 2 1"),
    dodge: grid(MISSILE, "miss miss wild miss", "wild 1 miss miss", "1 3 2 miss", "3 3 2 1"),
    ignore: row(MISSILE, "miss wild 3 2"),
  },
};
