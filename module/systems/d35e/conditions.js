// The conditions that wounds cause. The system sets them and never clears them, so an undo must.

import { receiptsOn } from "../../effects/receipts.js";
import { health, maximum } from "../shared/d20.js";

/**
 * The conditions of a creature whose hit points have come to this.
 * @param {SystemData} actor
 * @param {Health} health
 * @returns {Record<string, boolean>}
 */
const woundConditions = (actor, { hp, nonlethal }) => ({
  dead: hp <= -10,
  dying: hp < 0 && hp > -10,
  staggered: nonlethal === maximum(actor),
  unconscious: hp < 0 || nonlethal > maximum(actor),
  helpless: hp < 0 || nonlethal > maximum(actor),
});

/**
 * For a hit's receipt: where the creature's conditions and its wounds disagreed beforehand.
 * `unrelated` it had for reasons of its own, as a sleeper is unconscious. `spared` it lacked in
 * spite of its wounds, as a stable creature is not dying.
 * @param {SystemData} actor
 */
export function conditionsRecord(actor) {
  const wounded = woundConditions(actor, health(actor));
  const { conditions } = actor.system.attributes;
  // Once a wound would cause a condition anyway, only the hit before knows where it came from.
  const earlier = receiptsOn(actor).findLast((kept) => kept?.receipt?.system?.unrelated);
  const wasUnrelated = (/** @type {string} */ id) =>
    earlier?.receipt.system.unrelated.includes?.(id);
  const ids = Object.keys(wounded);
  return {
    unrelated: ids.filter((id) => conditions[id] && (!wounded[id] || wasUnrelated(id))),
    spared: ids.filter((id) => wounded[id] && !conditions[id]),
  };
}

/**
 * The conditions that change when a hit is taken back.
 * @param {SystemData} actor
 * @param {Health} healed  What the undo leaves.
 * @param {Receipt} hit
 */
export function conditionsAfterUndo(actor, healed, { before, after = healed, system }) {
  const { unrelated, spared = [] } = system;
  const now = woundConditions(actor, health(actor));
  const then = woundConditions(actor, after);
  const left = woundConditions(actor, healed);
  /** @type {Record<string, boolean>} */
  const changes = {};
  const ids = Object.keys(left).filter((id) => !unrelated.includes(id));
  for (const id of ids) if (!left[id] && (now[id] || then[id])) changes[id] = false;

  const wasDead = actor.system.attributes.conditions.dead;
  if (wasDead && changes.dead !== false) return changes;
  // A lesser wound may be left: one brought back from −13 to −1 is dying, and so unconscious.
  for (const id of ids) if (left[id] && (wasDead || !now[id])) changes[id] = true;
  if (healed.hp === before?.hp) for (const id of spared) changes[id] = false;
  return changes;
}
