// The roller's browser marks the system's chat message with what only it knows at that moment.

import { turnOf } from "../foundry/clock.js";
import { heftIsHere } from "../foundry/settings.js";
import { localize } from "../foundry/text.js";
import { waypointsOf } from "../foundry/versions.js";

/**
 * How far a token has moved this turn, in the scene's units, and which way it last went.
 * @param {TokenDocument.Implementation | null} token
 */
function movementOf(token) {
  const path = token ? waypointsOf(token) : [];
  const end = path.at(-1);
  const from = path.findLast((step) => step.x !== end?.x || step.y !== end?.y);
  if (!token || !end || !from) return { moved: 0, heading: null };
  const { distance } = token.measureMovementPath(path);
  return { moved: distance, heading: { x: end.x - from.x, y: end.y - from.y } };
}

/**
 * The message's `flags.heft`. With Heft away the attack is handed back at once.
 * @param {Figure} attacker
 * @param {TokenDocument.Implementation[]} targets
 * @param {Declared[]} declared  One for each row of the system's card.
 * @param {SystemData} attack  The raw facts, for this system's reader.
 */
export function stampFlags(attacker, targets, declared, attack) {
  /** @type {Stamp} */
  const stamp = {
    attacker: (attacker.token ?? attacker.actor).uuid,
    targets: targets.map((token) => token.uuid),
    turn: turnOf(attacker),
    declared,
    ...movementOf(attacker.token),
    attack,
  };
  return heftIsHere()
    ? { stamp }
    : { stamp, returned: { why: localize("Returned.Away"), away: true } };
}
