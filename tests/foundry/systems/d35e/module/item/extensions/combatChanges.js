import { Roll35e, withData } from "../../roll.js";

/** The only conditions modelled compare two quoted texts, as the weapon feats' do. */
function holds(condition, data) {
  if (!condition) return true;
  const [, left, right] = withData(condition, data).match(/^'(.*)' === '(.*)'$/);
  return left === right;
}

/** What a feat or a buff adds to a roll. Its rows are `[when, action type, condition, field, formula]`. */
export class ItemCombatChanges {
  constructor(item) {
    this.item = item;
  }

  /** A field marked `&` keeps its formula, to be rolled later. */
  getPossibleCombatChanges(when, rollData) {
    const data = { ...rollData, self: this.item.getRollData() };
    return this.item.system.combatChanges
      .filter(
        ([itemType, actionType, condition]) =>
          itemType === when &&
          ["", rollData.item?.actionType].includes(actionType) &&
          holds(condition, data),
      )
      .map(([, , , field, formula]) => ({
        field,
        formula: field.startsWith("&") ? formula : new Roll35e(formula, data).evaluateSync().total,
        applyActionsOnlyOnce: this.item.system.combatChangesApplySpecialActionsOnce,
        sourceName: this.item.name,
      }));
  }
}
