// What the system counts only in its defence dialog: AC bonuses that are in no total, and concealment.

import { amountOf, changesTo } from "./changes.js";
import { activeItems, identify } from "./items.js";

/** @param {string} [field] */
const isAC = (field = "") => /^[$&]?featAC$/.test(field);

/**
 * @param {SystemData} item
 * @param {boolean} optional  Whether the dialog has a box for it.
 */
function changesOf(item, optional) {
  const data = item.actor.getRollData();
  const when = optional ? "defenseOptional" : "defense";
  /** @type {SystemData[]} */
  const changes = item.combatChanges.getPossibleCombatChanges(when, data);
  return changes
    .filter(({ field }) => isAC(field))
    .map(({ formula }) => ({
      item: identify(item),
      optional,
      amount: amountOf(formula, data),
    }));
}

/**
 * The deflection bonuses that are in the totals, with which Protection from Evil does not stack.
 * @param {SystemData} actor
 */
const deflections = (actor) => changesTo(actor, "ac", "deflection").map(({ amount }) => amount);

/** @param {SystemData} actor */
export function situational(actor) {
  const changes = activeItems(actor)
    .filter(({ system }) =>
      system.combatChanges?.some((/** @type {string[]} */ row) => isAC(row[3])),
    )
    .flatMap((item) => [...changesOf(item, false), ...changesOf(item, true)]);
  return changes.length ? { ac_changes: changes, deflections: deflections(actor) } : {};
}

/**
 * Each source of concealment. The system adds them up, though the rule takes the best.
 * @param {SystemData[]} active  The actor's active items.
 */
export const concealments = (active) =>
  active.flatMap((item) =>
    /** @type {SystemData[]} */ (item.system.changes ?? [])
      .filter(([, , target]) => target === "concealment")
      .map(([formula]) => ({
        item: identify(item),
        amount: amountOf(formula, { item: item.system }) ?? 0,
      })),
  );

/** @param {SystemData} actor */
export const tumbleRanks = (actor) => Number(actor.system.skills?.tmb?.rank) || 0;
