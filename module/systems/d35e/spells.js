// A spell, power or spell-like ability with an attack roll, and the wands and scrolls made from one.

import { clip, MAX_ATTACKS } from "../../limits.js";
import { plainText, withoutBlanks } from "../shared/sheets.js";
import { amountOf } from "./changes.js";
import { identify } from "./items.js";

// The system's attack items for flame blade, produce flame and fire seeds. No field marks them.
const CONJURED = /^(Flame Blade|Produce Flame|Acorns)\b/;

/** @param {SystemData} item */
function castsSpell({ type, system }) {
  // A spell that was dropped on a sheet as an attack or a trait is known only by its description.
  const copied = system.description?.value?.includes('class="spell-description"');
  return Boolean(type === "spell" || system.isFromSpell || copied);
}

/** @param {SystemData} item */
const isConjured = ({ actor, flags, name, system }) =>
  actor?.flags.D35E?.conjured?.behaviorId === "spiritual" ||
  (system.ability?.vsTouchAc && CONJURED.test(flags.babele?.originalName ?? name));

/**
 * Whether this item casts a spell or is a weapon that one has made, however it is filed.
 * @param {SystemData} item
 */
export const comesFromSpell = (item) => castsSpell(item) || isConjured(item);

/**
 * Whether this item casts a spell that rolls to hit and for damage. The server judges the rest.
 * @param {SystemData} item
 */
export const isAttackSpell = (item) =>
  item.hasDamage && ["msak", "rsak"].includes(item.system.actionType) && castsSpell(item);

/**
 * How many attacks the system will roll. A feat that is ticked in the dialog can add to them.
 * @param {SystemData} item
 * @param {SystemData} actor
 */
export function rayCount({ system }, actor) {
  if (system.attackParts.length) return 1 + system.attackParts.length;
  const { spells, energyDrain } = actor.system.attributes;
  const book = spells?.spellbooks[system.spellbook];
  const byBook = book ? book.cl.total + (system.clOffset || 0) - (energyDrain || 0) : 0;
  const cl = Math.max(byBook, amountOf(system.baseCl || 0, actor.system) ?? 0);
  const rays = amountOf(system.attackCountFormula || 1, { ...actor.system, item: system, cl });
  return Math.min(MAX_ATTACKS, Math.max(1, rays ?? 1));
}

/**
 * @param {SystemData} item
 * @param {SystemData} card  The data of the system's card.
 * @param {SystemData} rollData  Of one of its attacks.
 */
export function describeSpell(item, card, rollData) {
  const { type, system } = item;
  // A wand has a DC of its own, which its card leaves out.
  const dc = card.dc?.dc ?? (type === "spell" ? 0 : system.save.dc);
  return withoutBlanks({
    item: identify(item),
    item_type: type,
    text: plainText(system.shortDescription || system.description?.value || ""),
    caster_level: Math.floor(rollData.cl),
    save_line: clip(system.save.description),
    save_type: clip(system.save.type),
    dc: Math.floor(dc),
    resistible: Boolean(system.sr || system.pr),
    school: clip(system.school),
    descriptors: clip(system.types),
    target: clip(system.target?.value),
    duration: clip(system.spellDurationData?.units),
    range: clip(system.range?.units),
    area: clip(system.spellArea),
    template: clip(system.measureTemplate?.type),
    alternative: system.damage.alternativeParts?.length > 0,
    metamagic: Object.keys(system.metamagicFeats ?? {}).filter((key) => system.metamagicFeats[key]),
    augmented: Math.floor(rollData.augmentation),
  });
}
