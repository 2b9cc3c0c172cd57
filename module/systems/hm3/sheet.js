// A HârnMaster actor's raw facts.

import { clip } from "../../limits.js";

// The server's limits. A description can hold pages of text, and whole pictures.
const MAX_ROWS = 5;
const MAX_ROW_LENGTH = 1000;
const MAX_WEAPONS = 200;

/**
 * The table rows that may give a weight, without their styling. The server reads them.
 * @param {unknown} html
 */
const weightRows = (html) =>
  String(html ?? "")
    .replace(/\s+/g, " ")
    .split(/(?=<tr\b)|<\/tr>/i)
    .filter((row) => /^<tr/i.test(row) && />[^<>]{0,20}weight[^<>]{0,20}</i.test(row))
    .slice(0, MAX_ROWS)
    .map((row) => row.replace(/(<\w+)\s[^<>]*>/g, "$1>").slice(0, MAX_ROW_LENGTH))
    .join("");

/**
 * An emptied field is stored as null or as text.
 * @param {unknown} value
 */
const figure = (value) => Number(value) || 0;

/** @param {SystemData} item */
const describeWeapon = ({ id, name, system }) => ({
  id,
  name: clip(name),
  skill: clip(system.assocSkill),
  quality: figure(system.weaponQuality),
  impact: Math.max(...[system.blunt, system.edged, system.piercing].map(figure)),
});

/** @param {SystemData} actor */
export function sheet({ type, system, items }) {
  /** @type {SystemData[]} */
  const weapons = items.filter((/** @type {SystemData} */ item) => item.type === "weapongear");
  return {
    type,
    // `effective` is less by injury and load, and differs from one browser to the next.
    strength: figure(system.abilities.strength.modified),
    abilities: Object.values(system.abilities).map((ability) => figure(ability.base)),
    stumble_target: figure(system.eph.stumbleTarget),
    description: weightRows(system.description),
    biography: weightRows(system.biography),
    weapons: weapons.slice(0, MAX_WEAPONS).map(describeWeapon),
  };
}
