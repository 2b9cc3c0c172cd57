// What the roller's browser needs to know of a weapon.

import { onHook } from "../../foundry/versions.js";
import { endSmites } from "../../roller/lasting.js";
import { canBrace, wieldedBy } from "./weapons.js";

/**
 * Which of the dialog's controls a weapon could use.
 * @param {SystemData} action
 * @returns {Arms}
 */
export function armsOf({ item, actionType, ammo, enhancementBonus }) {
  const names = [...(item.system.baseTypes ?? []), item.name, item.flags.babele?.originalName];
  return {
    id: item.id,
    name: item.name,
    // Many tables count no arrows, and take the kind of ammunition off their bows.
    ammunition: Boolean(ammo.type) || actionType === "rwak",
    magic: enhancementBonus >= 1,
    lance: actionType === "mwak" && /(?<!fire )\blance\b/i.test(names.join(" ")),
    brace: actionType === "mwak" && canBrace(item),
  };
}

/** @type {Declaring} */
export const declaring = {
  arms: (actor) => wieldedBy(actor).map(armsOf),
  watch() {
    onHook("pf1ActorRest", (actor, options) => options.restoreDailyUses && endSmites(actor));
  },
};
