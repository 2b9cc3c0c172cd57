// The numbers that an actor's items add to its totals.

import { activeItems } from "./items.js";

/**
 * Null for a formula that is more than arithmetic, such as one with dice.
 * @param {unknown} formula
 * @param {SystemData} data
 */
export function amountOf(formula, data) {
  try {
    const amount = Roll.safeEval(Roll.replaceFormulaData(`${formula}`, data, { missing: "0" }));
    return Number.isFinite(amount) ? Math.floor(amount) : null;
  } catch {
    return null;
  }
}

/**
 * The changes of its active items and of their enhancements, each with its bonus type.
 * @param {SystemData} actor
 * @param {string} target  Such as `ac` or `dex`.
 * @param {string} [only]  A bonus type.
 */
export function changesTo(actor, target, only) {
  return activeItems(actor).flatMap(({ system: item }) => {
    /** @type {SystemData[]} */
    const enhancements = item.enhancements?.items ?? [];
    return [item, ...enhancements.map((one) => one.system ?? one.data)].flatMap((source) =>
      /** @type {SystemData[]} */ (source?.changes ?? [])
        .filter(([, , changed, type]) => changed === target && (!only || type === only))
        .map(([formula, , , type]) => ({
          type: String(type ?? ""),
          amount: amountOf(formula, { ...actor.system, item, enhancement: source.enh }) ?? 0,
        })),
    );
  });
}
