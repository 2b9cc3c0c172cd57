// The names of an attack's further damage rolls, which the system leaves off the rolls themselves.

import { clip } from "../../limits.js";

/**
 * The conditionals that gave rolls of one kind, in the order in which the system rolls them.
 * @param {SystemData} use
 * @param {number} row
 * @param {string} kind  `normal`, `nonCrit` or `crit`.
 * @returns {{name: string, types: string[]}[]}
 */
function conditionalsOf({ action, shared }, row, kind) {
  /** @type {SystemData[]} */
  const modifiers = (shared.conditionals ?? []).flatMap((/** @type {string} */ id) => {
    const { name, modifiers: all = [] } = action.conditionals.get(id) ?? {};
    return [...all].map((modifier) => ({ name, modifier }));
  });
  const rolled = modifiers.filter(
    ({ modifier: { target, critical, formula } }) =>
      target === "damage" && (critical || "normal") === kind && Number(formula) !== 0,
  );
  return [`attack_${row}`, "allDamage"]
    .flatMap((scope) => rolled.filter(({ modifier }) => modifier.subTarget === scope))
    .map(({ name, modifier }) => ({ name, types: [...modifier.damageType] }));
}

/**
 * A function that names each roll of one attack, or gives "". People build Vital Strike as a second
 * action of the weapon, so such an action lends its name to its parts, but not to an energy's.
 * @param {SystemData} use
 * @param {number} row
 * @param {SystemData[]} rolls  Its ordinary rolls, or those of its critical.
 * @returns {(roll: SystemData) => string}
 */
export function namerOf(use, row, rolls) {
  const { action, item } = use;
  const { parts, nonCritParts, critParts } = action.damage;
  /** @type {Record<string, SystemData[]>} */
  const own = { normal: parts, nonCrit: nonCritParts, crit: critParts };
  const plain = ["untyped", "precision", ...action.damage.parts[0].types];
  /** @param {SystemData} roll */
  const isActionsOwn = ({ options }) =>
    action !== item.defaultAction && [...options.damageType].every((type) => plain.includes(type));
  return (roll) => {
    const { type: kind, damageType } = roll.options;
    if (roll === rolls[0]) return "";
    const place = rolls.filter((one) => one.options.type === kind).indexOf(roll);
    const past = place - (own[kind] ?? []).filter(({ formula }) => formula).length;
    if (past < 0) return isActionsOwn(roll) ? clip(action.name) : "";
    // Another module may have put rolls of its own among them.
    const source = conditionalsOf(use, row, kind)[past];
    const isIt = source?.types.every((type) => [...damageType].includes(type));
    return source && isIt ? clip(source.name) : "";
  };
}
