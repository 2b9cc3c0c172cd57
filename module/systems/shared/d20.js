// What the d20 systems keep in the same places: they grew from one ancestor.

import { clip } from "../../limits.js";
import { freeText, originOf } from "./sheets.js";

/**
 * @param {SystemData} actor
 * @returns {Health}
 */
export function health(actor) {
  const { value, temp, nonlethal } = actor.system.attributes.hp;
  return { hp: Number(value), temp: Number(temp) || 0, nonlethal: Number(nonlethal) || 0 };
}

/** @param {Actor.Implementation} actor */
export const describes = (actor) => ["character", "npc"].includes(actor.type);

/** @param {SystemData} actor */
export const maximum = (actor) => actor.system.attributes.hp.max;

/** @param {unknown} figure */
const points = (figure) => Math.floor(Math.abs(Number(figure))) || 0;

/**
 * An ability's score as it was entered, and the points that it has lost.
 * @param {SystemData} ability
 * @param {unknown} penalty
 */
export const abilityPoints = ({ value, damage, drain }, penalty) => ({
  score: points(value),
  damage: points(damage),
  drain: points(drain),
  penalty: points(penalty),
});

/** @param {SystemData} actor */
export function d20Facts(actor) {
  const { attributes, abilities, details } = actor.system;
  return {
    ...originOf(actor),
    weight: freeText(details.weight),
    height: freeText(details.height),
    race: actor.race ? clip(actor.race.name) : null,
    quadruped: attributes.quadruped,
    ac: attributes.ac.normal.total,
    touch_ac: attributes.ac.touch.total,
    flat_footed_ac: attributes.ac.flatFooted.total,
    health: health(actor),
    max_hp: maximum(actor),
    dex_mod: abilities.dex.mod ?? 0,
    bab: attributes.bab.total,
    speed: attributes.speed.land.total ?? 0,
  };
}
