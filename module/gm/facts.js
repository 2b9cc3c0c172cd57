// A creature's and an attack's facts, read on the GM's side as they are now.

import { adapter } from "../adapter.js";
import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";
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
    units: token.parent.grid.units.slice(0, 200),
    disposition: token.disposition,
    hidden: token.hidden,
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
    name: (token?.name || actor.name).slice(0, 200),
    player: actor.hasPlayerOwner,
    place: placeOf(token),
    prone: adapter.proneMark(actor),
    penalty: Number.isInteger(value) && Math.abs(value) < 100 ? value : 0,
    sheet: await adapter.sheet(actor, whole),
  };
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Audience}
 */
export const audienceOf = (message) => ({
  author: message.author?.id ?? null,
  whisper: message.whisper.map(String),
  blind: message.blind,
});

/**
 * Throws, in words for the card, if the attack cannot be reported.
 * @param {ChatMessage.Implementation} message
 */
export async function reportOf(message) {
  const stamp = message.getFlag("heft", "stamp");
  const attacker = findFigure(stamp.attacker);
  if (!attacker) throw new Error(localize("Returned.NoAttacker"));
  // A deleted target must not leave its attacks to another, so with one gone none is assumed.
  const found = stamp.targets.map(findFigure).filter((figure) => figure !== null);
  const targets = found.length === stamp.targets.length ? found : [];
  const reporters = adapter.reportedBy?.(attacker, targets) ?? [attacker];
  const { author } = message;
  if (!author || !reporters.some(({ actor }) => actor.testUserPermission(author, "OWNER"))) {
    throw new Error(localize("Returned.NotTheOwner"));
  }
  if (![attacker, ...targets].every(({ actor }) => adapter.describes(actor))) {
    throw new Error(localize("Returned.NotACreature"));
  }
  return {
    key: message.id,
    audience: audienceOf(message),
    turn: stamp.turn,
    attacker: await describe(attacker, false),
    targets: await Promise.all(targets.map((target) => describe(target, false))),
    declared: stamp.declared,
    moved: stamp.moved,
    heading: stamp.heading,
    attack: await adapter.attack(message, stamp),
  };
}
