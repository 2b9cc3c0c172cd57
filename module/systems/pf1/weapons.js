// What Heft asks of one of the system's actions.

import { clip } from "../../limits.js";
import { describeItem } from "../shared/items.js";
import { freeText, withoutBlanks } from "../shared/sheets.js";
import { ammunitionBonus, focusOf } from "./modules.js";

const MAX_REMARKS = 40;
const WEAPON_ACTIONS = ["mwak", "rwak", "twak"];
const SPELL_CONSUMABLES = ["wand", "scroll", "staff"];

/**
 * A weapon that a spell conjures is the system's, and so are bombs and domain touches.
 * @param {SystemData} action
 */
const isSpellLike = ({ item, touch, save }) =>
  item.type === "spell" ||
  (item.type === "feat" && Boolean(touch || save.type)) ||
  (item.type === "consumable" && SPELL_CONSUMABLES.includes(item.subType));

/** @param {SystemData} action */
export const isWeapon = (action) =>
  WEAPON_ACTIONS.includes(action.actionType) && action.hasDamage && !isSpellLike(action);

/**
 * The first action of each weapon and natural attack that an actor has ready.
 * @param {SystemData} actor
 * @returns {SystemData[]}
 */
export const wieldedBy = ({ itemTypes }) =>
  [...itemTypes.weapon, ...itemTypes.attack]
    .filter((item) => item.isActive && item.defaultAction && isWeapon(item.defaultAction))
    .map((item) => item.defaultAction);

/**
 * Evaluated without rolling, so that only its dice count.
 * @param {string} formula
 * @param {SystemData} action
 */
export const dryRoll = (formula, action) =>
  new pf1.dice.RollPF(formula, action.getRollData()).evaluateSync({ maximize: true });

/** @param {SystemData} action */
export const isNonlethal = (action) =>
  Boolean(action.nonlethal || action.item.system.properties?.nnl);

/**
 * An attack that is made from a weapon keeps that weapon's base types, but not its properties.
 * @param {SystemData} item
 * @returns {boolean}
 */
export function canBrace({ system, actor }) {
  if (system.properties) return Boolean(system.properties.brc);
  const kinds = [...(system.baseTypes ?? [])];
  return actor.itemTypes.weapon.some(
    (/** @type {SystemData} */ { system: weapon }) =>
      weapon.properties?.brc && [...(weapon.baseTypes ?? [])].some((kind) => kinds.includes(kind)),
  );
}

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

/**
 * Where people write what the system has no field for, such as ghost touch or "plus grab".
 * @param {SystemData} item
 * @param {SystemData} [action]
 */
function remarksOn({ system }, action) {
  const notes = [system.attackNotes, system.effectNotes, ...Object.values(action?.notes ?? {})];
  const remarks = [system.tags, Object.keys(system.flags?.boolean ?? {}), ...notes];
  return remarks.flatMap((list) => [...(list ?? [])].map(freeText)).slice(0, MAX_REMARKS);
}

/**
 * Which weapon it is. The GM's browser reads this, since only it has an unidentified one's name.
 * @param {SystemData} action
 */
export const identityOf = (action) => ({
  ...describeItem(action.item),
  ...withoutBlanks({
    base_types: [...(action.item.system.baseTypes ?? [])].map(freeText),
    brace: canBrace(action.item),
    remarks: remarksOn(action.item, action),
    action_materials: [action.material.normal.value, ...action.material.addon].filter(Boolean),
  }),
});

/**
 * The wielder's feats, among which Weapon Focus says whether Penetrating Strike counts.
 * @param {SystemData} action
 */
export const featsBehind = ({ actor }) =>
  actor.itemTypes.feat
    .filter((/** @type {SystemData} */ feat) => feat.isActive && feat.subType === "feat")
    .map((/** @type {SystemData} */ feat) => ({
      ...describeItem(feat),
      ...withoutBlanks({ weapon: clip(focusOf(feat)) }),
    }));

/**
 * The system gives ammunition no material. A dictionary flag is the usual way round that.
 * @param {SystemData} item
 */
export const describeAmmunition = (item) => ({
  ...describeItem(item),
  ...withoutBlanks({
    material: clip(item.system.flags?.dictionary?.Material),
    enhancement: clip(ammunitionBonus(item)),
    remarks: remarksOn(item),
  }),
});
