// A weapon on a sheet, as the odds need it before any roll.

import { clip } from "../../limits.js";
import { freeText, withoutBlanks } from "../shared/sheets.js";
import { bypassOf, dryRoll, identityOf, isNonlethal, resized } from "./weapons.js";

/** @param {SystemData} action */
export function describeWeapon(action) {
  const [own, ...further] = [...action.damage.parts, ...action.damage.nonCritParts];
  const [first] = dryRoll(own.formula, action).terms;
  const attacks = action.getAttacks({
    full: true,
    resolve: true,
    conditionals: true,
    bonuses: true,
  });
  return {
    name: clip(action.item.name),
    unidentified: action.item.system.identified === false,
    natural: action.item.subType === "natural",
    ranged: action.actionType !== "mwak",
    touch: Boolean(action.touch),
    to_hit: attacks.map((/** @type {SystemData} */ attack) => attack.bonus),
    dice: resized(first) ?? first.expression,
    damage: clip(pf1.utils.formula.actionDamage(action)),
    // No die shows 21, so such a weapon never threatens.
    threat: action.critRange || 21,
    multiplier: action.ability.critMult || 1,
    types: [...own.types, ...(isNonlethal(action) ? ["nonlethal"] : [])].map(freeText),
    bypass: bypassOf(action),
    item: identityOf(action),
    ...withoutBlanks({
      shoots: action.actionType === "rwak",
      further_parts: further.map(({ formula, types }) => ({
        formula: clip(pf1.utils.formula.simplify(formula, action.getRollData())),
        types: [...types].map(freeText),
      })),
    }),
  };
}
