// An actor's defences, as its sheet holds them.

import { clip } from "../../limits.js";
import { freeText } from "../shared/sheets.js";

const INLINE_ROLL = /\[\[(.+?)\]\]/g;

/**
 * A formula's value, or its text if it has dice or names something that the actor lacks.
 * @param {string} formula
 * @param {SystemData} actor
 */
function evaluated(formula, actor) {
  const filled = Roll.replaceFormulaData(formula, actor.getRollData());
  if (filled.includes("@")) return formula;
  const roll = pf1.dice.RollPF.safeRollSync(filled, {}, null, { suppressError: true });
  return roll.err || !roll.isDeterministic ? formula : roll.total;
}

/**
 * Imported sheets repeat their entries, some a dozen times.
 * @param {unknown} text
 */
function entriesOf(text) {
  const entries = String(text ?? "").split(";");
  return [...new Set(entries.map((entry) => entry.trim()))].filter(Boolean);
}

/**
 * Damage reduction or energy resistance: its rows, and then the entries of its free text.
 * @param {SystemData} trait  Text alone, on a sheet that the system has not migrated.
 * @param {SystemData} actor
 */
function reductions(trait, actor) {
  /** @type {{value?: SystemData[], custom?: string}} */
  const { value, custom } = typeof trait === "string" ? { custom: trait } : trait;
  const rows = (value ?? []).map(({ amount, types, operator }) => ({
    amount: freeText(typeof amount === "string" ? evaluated(amount || "0", actor) : (amount ?? 0)),
    types: types.filter(Boolean).map(String).map(freeText),
    either: operator !== false,
  }));
  const text = custom?.replace(INLINE_ROLL, (_, formula) => String(evaluated(formula, actor)));
  return [...rows, ...entriesOf(text).map(freeText)];
}

/**
 * The ids and the free text of a list such as the immunities.
 * @param {SystemData} trait  The system ignores a `base` that it has not migrated to a list.
 */
function listed({ total, base }) {
  const entries = [...total, ...(base.value ?? []), ...entriesOf(base.custom)];
  return [...new Set(entries)].map(freeText);
}

/** @param {SystemData} actor */
export function defencesOf(actor) {
  const { dr, eres, di, ci, dv, hardness, regen } = actor.system.traits;
  const { sr } = actor.system.attributes;
  return {
    dr: reductions(dr, actor),
    resistances: reductions(eres, actor),
    immunities: listed(di),
    condition_immunities: listed(ci),
    vulnerabilities: listed(dv),
    hardness: Math.floor(hardness) || 0,
    regeneration: clip(regen),
    // The total is 0 if the formula is text, such as "19 against good spells".
    spell_resistance: sr.total || (Number(sr.formula) !== 0 && clip(sr.formula)),
  };
}
