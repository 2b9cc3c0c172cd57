// What Heft asks of one of the system's actions.

const WEAPON_ACTIONS = ["mwak", "rwak", "twak"];

/** @param {SystemData} action */
export const isWeapon = (action) =>
  WEAPON_ACTIONS.includes(action.actionType) && action.hasDamage && action.item.type !== "spell";

/**
 * Once rolled, a sizeRoll's last argument is the resized dice.
 * @param {SystemData} term
 */
export const resized = (term) =>
  "fn" in term && term.fn === "sizeRoll" ? term.terms.at(-1) : null;

/**
 * What overcomes damage reduction, copied now: the weapon may be gone when the GM overrides.
 * Other modules, such as Roll Bonuses, make it depend on whom this browser's user is targeting.
 * @param {SystemData} action
 */
export const bypassOf = (action) => ({
  enhancementBonus: action.enhancementBonus ?? 0,
  normalMaterial: action.normalMaterial ?? null,
  addonMaterial: [...action.addonMaterial],
  alignments: { ...action.alignments },
  item: { subType: action.item.subType, alignments: { ...action.item.alignments } },
});
