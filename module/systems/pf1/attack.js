// One use of a weapon or a spell, as the system has rolled it.

import { systemSetting } from "../../foundry/settings.js";
import { clip } from "../../limits.js";
import { describeTerms } from "../../roller/rolls.js";
import { withoutBlanks } from "../shared/sheets.js";
import { helpingsIn, imageResult } from "./modules.js";
import { namerOf } from "./names.js";
import { describeCasting } from "./spells.js";
import { describeAmmunition, isNonlethal, isWeapon, resized } from "./weapons.js";

/** With this setting off, a threat gives a defence DC and no confirmation roll. */
const isArmorAsDR = () => !systemSetting("critConfirm");

/**
 * @param {SystemData} use
 * @param {number} row
 * @param {SystemData[]} rolls  The weapon's comes first.
 */
function describeDamage(use, row, rolls) {
  const nameOf = namerOf(use, row, rolls);
  return rolls.map((roll) => ({
    types: [...roll.options.damageType],
    when: roll.options.type,
    total: roll.total,
    terms: describeTerms(roll, resized),
    ...withoutBlanks({ name: nameOf(roll), helpings: helpingsIn(roll, rolls[0], use.action) }),
  }));
}

/** @param {SystemData} roll */
const describeD20 = (roll) => ({ natural: roll.natural, total: roll.total });

/**
 * @param {SystemData} use
 * @param {number} index  Its place on the card.
 * @param {SystemData} row  The dialog's.
 * @param {TokenDocument.Implementation[]} targets
 */
function describeRow(use, index, row, targets) {
  const { attack, hasCritConfirm, critConfirm, damage, critDamage } = use.shared.chatAttacks[index];
  return {
    label: clip(row?.label),
    attack: attack ? { ...describeD20(attack), misfire: attack.isMisfire } : null,
    threat: attack?.options.critical ?? null,
    confirmation: hasCritConfirm && !isArmorAsDR() ? describeD20(critConfirm) : null,
    damage: describeDamage(use, index, damage.rolls),
    critical: describeDamage(use, index, critDamage.rolls),
    ...withoutBlanks({
      ammunition: row?.ammo?.document && describeAmmunition(row.ammo.document),
      image: imageResult(use.shared.chatData, index, targets),
    }),
  };
}

/**
 * @param {SystemData} use
 * @param {SystemData[]} rows  The dialog's row for each of the card's attacks, if it had one.
 * @param {TokenDocument.Implementation[]} targets
 */
export function describeAttack(use, rows, targets) {
  const { action, item, shared } = use;
  return {
    // As the players know it: the GM's browser has an unidentified weapon's true name.
    weapon: clip(item.getName(true)),
    item_type: item.type,
    action_type: action.actionType,
    touch: Boolean(action.touch),
    nonlethal: isNonlethal(action),
    charge: Boolean(shared.charge),
    flanking: Boolean(shared.flanking),
    multiplier: shared.rollData.action.ability.critMult ?? null,
    multiplier_bonus: shared.rollData.critMultBonus ?? 0,
    broken: Boolean(shared.rollData.item.broken),
    armor_as_dr: isArmorAsDR(),
    splash: action.hasTemplate,
    formula: clip(action.damage.parts[0]?.formula),
    rows: rows.map((row, index) => describeRow(use, index, row, targets)),
    ...(!isWeapon(action) && { spell: describeCasting(use) }),
  };
}
