// A spell, a wand or a feature with a spell's attack roll, as the roller's browser describes it.

import { resolvesSpells } from "../../foundry/settings.js";
import { clip } from "../../limits.js";
import { plainText, withoutBlanks } from "../shared/sheets.js";

const SPELL_ACTIONS = ["msak", "rsak"];

/**
 * An area spell may have an action for a direct hit beside the one that places its template.
 * @param {SystemData} item
 */
const hasArea = (item) =>
  item.actions.some((/** @type {SystemData} */ action) => action.hasTemplate || action.area);

/**
 * Whether Heft is to be asked about this action. The server may still leave it alone.
 * @param {SystemData} action
 */
export const isSpellAttack = (action) =>
  SPELL_ACTIONS.includes(action.actionType) &&
  action.hasDamage &&
  !hasArea(action.item) &&
  resolvesSpells(action.actor);

/** @param {SystemData} action */
function textOf({ item: { system }, description, notes }) {
  const texts = [system.description?.value, description, ...notes.effect, ...notes.footer];
  return plainText([...texts, ...(system.effectNotes ?? [])].join(" "));
}

/**
 * Only a spell has a box for spell resistance, and only a feature an ability type.
 * @param {SystemData} use
 */
export function describeCasting({ action, item, shared }) {
  const { spellFailure, spellFailureSuccess } = shared.templateData;
  /** @type {SystemData[]} */
  const rolls = shared.chatAttacks.flatMap((/** @type {SystemData} */ one) => one.damage.rolls);
  return {
    allows_resistance: item.type === "spell" ? item.system.sr !== false : null,
    ...withoutBlanks({
      text: textOf(action),
      ability_type: item.system.abilityType,
      school: item.system.school ?? item.system.aura?.school,
      target: clip(action.target.value),
      caster_level: Math.floor(shared.rollData.cl),
      save_type: action.save.type,
      save_line: clip(action.save.description),
      dc: action.save.type && Math.floor(shared.saveDC),
      duration: action.duration.units,
      failed: Boolean(spellFailure) && !spellFailureSuccess,
      needs_concentration: Boolean(shared.concentrationCheck),
      // Roll Bonuses maximizes a spell with this option.
      maximized: rolls.some((roll) => roll.options.maximize),
    }),
  };
}
