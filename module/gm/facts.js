// A creature's facts, read on the GM's side as they are now.

import { adapter } from "../adapter.js";
import { figureName, hidesName } from "../foundry/token-names.js";
import { clip } from "../limits.js";
import { penaltyItems } from "./expiry.js";

/**
 * A token's stored position, in squares: its `x` and `y` lag while it is being animated.
 * @param {TokenDocument.Implementation} token
 */
export function squareOf(token, { x, y } = /** @type {XY} */ (token._source)) {
  const size = token.parent?.grid.size ?? 1;
  return { x: x / size, y: y / size };
}

/** @param {TokenDocument.Implementation | null} token */
export function placeOf(token) {
  if (!token?.parent) return null;
  return {
    token: token.uuid,
    scene: token.parent.id,
    ...squareOf(token),
    width: token.width,
    height: token.height,
    square: token.parent.grid.distance,
    units: clip(token.parent.grid.units),
    disposition: token.disposition,
    hidden: token.hidden,
    elevation: token._source.elevation ?? 0,
  };
}

/**
 * @param {Figure} figure
 * @param {boolean} whole  With what only the roster needs.
 */
export async function describe({ actor, token }, whole) {
  /** @type {SystemData[]} */
  const penalties = penaltyItems(actor);
  // A player can write this flag on their own character, and must not make it unreadable so.
  const value = penalties.find((item) => item.system.active)?.flags.heft.penalty.value;
  return {
    uuid: actor.uuid,
    actor: `Actor.${actor.id}`,
    name: clip(figureName({ actor, token })),
    name_hidden: token ? hidesName(token) : false,
    player: actor.hasPlayerOwner,
    place: placeOf(token),
    prone: adapter.proneMark(actor),
    penalty: Number.isInteger(value) && Math.abs(value) < 100 ? value : 0,
    sheet: await adapter.sheet(actor, whole),
  };
}
