// What time it is in the game, and whose turn.

import { clip } from "../limits.js";

/**
 * @param {Combat.Implementation} combat
 * @returns {CombatState}
 */
function stateOf(combat) {
  return {
    id: String(combat.id),
    round: combat.round,
    current: combat.combatant?.id ?? null,
    order: combat.turns.map((combatant) => ({
      id: String(combatant.id),
      creature: combatant.actor?.uuid ?? null,
      name: clip(combatant.name),
      initiative: combatant.initiative ?? null,
    })),
  };
}

export const startedCombats = () => game.combats.filter((combat) => combat.started);

/** @returns {Clock} */
export const readClock = () => ({
  time: game.time.worldTime,
  combats: startedCombats().map(stateOf),
});

/**
 * The turn in the combat that this creature fights in, or else in the one on its scene.
 * @param {Figure} figure
 * @returns {Stamp["turn"]}
 */
export function turnOf({ actor, token }) {
  const combats = startedCombats();
  const combat =
    combats.find((one) => one.combatants.some(({ actor: own }) => own?.uuid === actor.uuid)) ??
    combats.find((one) => one.active && (!one.scene || one.scene === token?.parent));
  if (!combat) return null;
  return { combat: String(combat.id), round: combat.round, current: combat.combatant?.id ?? null };
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
