// What the roller's browser needs to know of a weapon.

import { isMelee, isWeapon } from "./weapons.js";

/**
 * The system has fields of its own for an arrow's material and for ghost touch.
 * @param {SystemData} item
 * @returns {Arms}
 */
export function armsOf(item) {
  const { baseWeaponType, originalWeaponProperties: properties } = item.system;
  // A monster's attack was made from no weapon, so only its name tells what it is.
  const names = [baseWeaponType, item.originalName].join(" ");
  const isPolearm = /\b((long)?spear|halberd|trident|urgrosh)\b/i.test(names);
  return {
    id: item.id,
    name: item.name,
    lance: isMelee(item) && /\blance\b/i.test(names),
    brace: isMelee(item) && Boolean(properties?.brc || isPolearm),
  };
}

/** @type {Declaring} */
export const declaring = {
  arms: (actor) =>
    actor.items.filter((item) => String(item.type) === "attack" && isWeapon(item)).map(armsOf),
};
