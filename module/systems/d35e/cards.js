// The raw facts of a rolled card, apart from its rows.

import { findFigure } from "../../foundry/documents.js";
import { clip } from "../../limits.js";
import { describeArms, describeBypass, grabText } from "./arms.js";
import { armsOf } from "./declaring.js";
import { tumbleRanks } from "./situational.js";
import { describeSpell } from "./spells.js";
import { isMelee } from "./weapons.js";

/** @typedef {import("./rolls.js").PendingCard} PendingCard */

/**
 * What only a weapon's card reports.
 * @param {PendingCard} pending
 */
function weaponFacts({ swing: { item, figure, routine }, chosen }) {
  const { lance, brace } = armsOf(item);
  const arms = describeArms(item, figure.actor);
  return { lance, brace, ...chosen, arms, routine: routine?.cards[0]?.id ?? "" };
}

/**
 * What the roller's browser knows as the card is posted.
 * @param {PendingCard} pending
 * @param {SystemData} card  The data of the system's card.
 */
export function describeCard(pending, card) {
  const { rollData } = pending;
  const { item, spell } = pending.swing;
  const [first] = pending.attacks;
  return {
    weapon: clip(item.name),
    ranged: !isMelee(item),
    touch: Boolean(item.system.ability.vsTouchAc),
    // The dialog can make a sap deal lethal damage. Skipped, it forgets that the sap is one.
    nonlethal: Boolean(pending.asked ? card.nonLethal : item.system.nonLethal),
    charge: Boolean(rollData.attackToggles?.charge),
    flanking: Boolean(rollData.attackToggles?.flanking),
    defensive: Boolean(rollData.attackToggles?.defensive),
    ...(spell ? { spell: describeSpell(item, card, first.rollData) } : weaponFacts(pending)),
    ability: clip(item.system.ability.damage),
    attack_ability: clip(item.system.ability.attack),
    sneak_dice: Number(rollData.attributes.sneakAttackDiceTotal) || 0,
  };
}

/**
 * Adds what overcomes damage reduction, as the system's own button would pass it on, and what the
 * attacker's sheet says of this attack.
 * @param {SystemData} message
 * @param {Stamp} stamp
 */
export function attack(message, stamp) {
  const [button] = message.flags.D35E.chatTemplateData.attacks[0].cards;
  const bypass = describeBypass({
    ...button,
    material: JSON.parse(button.material || "null"),
    alignment: JSON.parse(button.alignment || "null"),
  });
  const actor = findFigure(stamp.attacker)?.actor;
  const own = actor && { tumble: tumbleRanks(actor), grab: grabText(actor) };
  return { ...stamp.attack.facts, bypass, ...own };
}
