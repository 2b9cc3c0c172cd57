import { Roll35e, withData } from "../../roll.js";
import { isActive } from "./itemActiveHelper.js";

/** The only conditions modelled compare two quoted texts, as the weapon feats' do. */
function holds(condition, data) {
  if (!condition) return true;
  const [, left, right] = withData(condition, data).match(/^'(.*)' === '(.*)'$/);
  return left === right;
}

/** An item's rows `[when, action type, condition, field, formula]` that apply to this roll. */
export function combatChanges(item, when, rollData) {
  if (!isActive(item)) return [];
  return (item.system.combatChanges ?? []).filter(
    ([itemType, actionType, condition]) =>
      ["all", when].includes(itemType) &&
      ["", rollData.item.actionType].includes(actionType) &&
      holds(condition, { ...rollData, self: item.getRollData() }),
  );
}

/** Adds each change to its field and to that field's list. A field marked `&` keeps its formula. */
export function addCombatChanges(actor, rollData, chosenIds = []) {
  const { getProperty, setProperty } = foundry.utils;
  for (const item of actor.items) {
    const rows = combatChanges(item, "attack", rollData);
    if (chosenIds.includes(item.id)) rows.push(...combatChanges(item, "attackOptional", rollData));
    for (const [, , , marked, formula] of rows) {
      const field = marked.replace(/^&/, "");
      const value = field === marked ? new Roll35e(formula, rollData).roll().total : formula;
      const before = getProperty(rollData, field) ?? 0;
      setProperty(rollData, field, field === marked ? before + value : `${before} + ${value}`);
      const list = field.replace(/\.|$/, "List$&");
      const entry = { value, sourceName: item.name };
      setProperty(rollData, list, [...(getProperty(rollData, list) ?? []), entry]);
    }
  }
}

/** The formula that reads a listed change back from the roll data. */
export const listed = (list, index) => `\${this.${list}[${index}].value}`;

/** The damage parts that the listed changes add, as `[formula, label, type id, source]`. */
export function featDamageParts({
  featDamageBonusList = [],
  featDamagePrecisionList = [],
  featDamageList = {},
}) {
  return [
    ...featDamageBonusList.map(({ sourceName }, i) => [
      `@critMult*(${listed("featDamageBonusList", i)})`,
      sourceName,
      "base",
    ]),
    ...featDamagePrecisionList.map(({ sourceName }, i) => [
      `(${listed("featDamagePrecisionList", i)})`,
      sourceName,
    ]),
    ...Object.entries(featDamageList).flatMap(([type, list]) =>
      list.map(({ sourceName }, i) => [
        `(${listed(`featDamageList['${type}']`, i)})`,
        type,
        null,
        sourceName,
      ]),
    ),
  ];
}
