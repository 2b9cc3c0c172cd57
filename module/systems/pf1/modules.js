// What other Pathfinder modules have done to a roll or a sheet, so that Heft does not do it again.

const ROLL_BONUSES = "ckl-roll-bonuses";
const SUITE = "nevelas-automation-suite";

/** The Suite's own d100 on the system's card. Heft rolls the miss chance, so that one is hidden. */
export const CONCEALMENT_ROLL = "[data-nas-concealment-footnote]";

/**
 * How many times a damage roll repeats the weapon's dice for a multiplier of Roll Bonuses.
 * Such dice keep the label of the weapon's own, or else are labelled with the item and its action.
 * @param {SystemData} roll
 * @param {SystemData} weaponRoll  The attack's first damage roll.
 * @param {SystemData} action
 */
export function helpingsIn(roll, weaponRoll, action) {
  if (roll.options.type !== "nonCrit" || !game.modules.get(ROLL_BONUSES)?.active) return 0;
  const label = weaponRoll.terms[0].flavor || `${action.item.name} (${action.name})`;
  return roll.terms.filter((/** @type {SystemData} */ term) => term.flavor === label).length;
}

/**
 * The system gives ammunition no enhancement bonus. Roll Bonuses does, as a formula.
 * @param {SystemData} ammunition
 */
export const ammunitionBonus = (ammunition) => ammunition.flags[ROLL_BONUSES]?.["ammo-enhancement"];

/**
 * The weapon that a Weapon Focus feat is set to.
 * @param {SystemData} feat
 */
export const focusOf = (feat) => feat.flags[ROLL_BONUSES]?.["weapon-focus"];

/**
 * What the Suite's own roll for mirror image gave for one attack, if it made one.
 * @param {SystemData} chatData
 * @param {number} row
 * @param {TokenDocument.Implementation[]} targets
 * @returns {string | undefined}
 */
export function imageResult(chatData, row, targets) {
  // With several targets, the attack's own is not chosen yet.
  if (targets.length !== 1) return undefined;
  /** @type {SystemData[]} */
  const rolls = Object.values(chatData.flags?.[SUITE]?.mirrorImage?.operations ?? {});
  return rolls.find((one) => one.attackIndex === row && one.targetTokenUuid === targets[0]?.uuid)
    ?.result;
}

/**
 * The images that are left, if the Suite counts them for this buff.
 * @param {SystemData} buff
 * @returns {unknown}
 */
export const imagesOf = (buff) => buff.flags[SUITE]?.mirrorImage?.images;

/**
 * Whether the Suite's `concealed` condition is of the total kind.
 * @param {SystemData} actor
 * @param {SystemData[]} buffs  The active ones.
 */
export const totallyConcealed = (actor, buffs) =>
  [...actor.appliedEffects, ...buffs].some(
    ({ flags }) => flags[SUITE]?.concealedVariant === "total",
  );
