/** The changes of every feat that always applies to this attack, and of the chosen optional ones. */
export function chosenCombatChanges(actor, itemType, rollData, chosenIds) {
  return actor.combatChangeItems.flatMap(({ id, combatChanges }) =>
    [itemType, ...(chosenIds.includes(id) ? [`${itemType}Optional`] : [])].flatMap((when) =>
      combatChanges.getPossibleCombatChanges(when, rollData),
    ),
  );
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
