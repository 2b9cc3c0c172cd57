// What stands between a hit and an actor's hit points, as the sheet holds it.

import { clip } from "../../limits.js";
import { freeText, withoutBlanks } from "../shared/sheets.js";
import { activeItems, identify } from "./items.js";

const MARKS = ["or", "immunity", "vulnerable", "half", "lethal"];

/**
 * The sheet keeps a row for every type, and most of them say nothing.
 * @param {SystemData[]} rows
 */
function describeRows(rows) {
  return rows
    .map((row) => ({
      type: clip(row.uid),
      amount: Number(row.value) || 0,
      marks: MARKS.filter((mark) => row[mark]),
    }))
    .filter(({ type, amount, marks }) => type && (amount > 0 || marks.some((one) => one !== "or")));
}

/**
 * A buff that wears away, such as stoneskin. Its rows are among the actor's combined ones too.
 * @param {SystemData} buff
 */
function describePool(buff) {
  const { id, system } = buff;
  /** @type {SystemData[]} */
  const rows = [...(system.damageReduction ?? []), ...(system.resistances ?? [])];
  return {
    id,
    item: identify(buff),
    left: Number(system.damagePool.current) || 0,
    rows: rows.map(([formula, type, immunity]) => ({
      type: clip(type),
      amount: Number.isNaN(Number(formula)) ? null : Number(formula),
      marks: immunity ? ["immunity"] : [],
    })),
  };
}

/** @param {SystemData} [trait]  Boxes that are ticked, and free text. */
const listed = (trait) =>
  freeText([...(trait?.value ?? []), trait?.custom].filter(Boolean).join(";"));

/** @param {SystemData} actor */
export function defences(actor) {
  const { attributes, traits, combinedDR, combinedResistances } = actor.system;
  return withoutBlanks({
    dr: describeRows([{ uid: "any", value: combinedDR?.any }, ...(combinedDR?.types ?? [])]),
    energy: describeRows(combinedResistances ?? []),
    pools: activeItems(actor)
      .filter(({ system }) => system.damagePool?.enabled)
      .map(describePool),
    hardness: Number(attributes.hardness?.total) || 0,
    // The system shows these four, and counts none of them.
    dr_text: freeText(traits.dr),
    resistances: freeText(traits.eres),
    immunities: listed(traits.di),
    vulnerabilities: listed(traits.dv),
    spell_resistance: Number(attributes.sr?.total) || 0,
    power_resistance: Number(attributes.pr?.total) || 0,
    regeneration: Number(traits.regenTotal) || Number(traits.regen) || 0,
  });
}
