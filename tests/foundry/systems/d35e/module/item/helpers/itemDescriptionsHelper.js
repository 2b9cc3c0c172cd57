import { ItemRolls } from "../extensions/rolls.js";
import { addCombatChanges } from "./itemCombatChangesHelper.js";

export const ItemDescriptionsHelper = {
  /** The bonus shown on the sheet. It writes into `rollData`, by default the actor's cached copy. */
  attackBonus(item, rollData = item.actor.getRollData()) {
    rollData.item = item.getRollData();
    if (!item.hasAttack) return 0;
    addCombatChanges(item.actor, rollData);
    const roll = new ItemRolls(item).rollAttack({
      data: rollData,
      primaryAttack: item.system.primaryAttack,
      replacedEnh: rollData.item.enh,
      bonusOnly: true,
    });
    return Math.floor(roll.total);
  },
};
