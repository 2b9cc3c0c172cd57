// What an attack's weapon and ammunition are, and what they are made of.

import { clip } from "../../limits.js";
import { identify } from "./items.js";

/**
 * The boxes of a material that say what it counts as, such as `isColdIronEquivalent`.
 * @param {SystemData} material  An item's data, or nothing.
 */
function equivalents(material) {
  const boxes = Object.entries(material?.system ?? material?.data ?? {});
  return Object.fromEntries(boxes.filter(([name, on]) => on && name.endsWith("Equivalent")));
}

/**
 * What overcomes damage reduction.
 * @param {SystemData} source  An attack's own data, or what its card has of that.
 */
export const describeBypass = ({ enh, magic, epic, incorporeal, material, alignment }) => ({
  enh: Math.max(Math.floor(Number(enh)) || 0, magic ? 1 : 0, epic ? 6 : 0),
  incorporeal: Boolean(incorporeal),
  material: equivalents(material),
  alignment: alignment ?? {},
});

/**
 * The weapon from which an attack was made, or else the attack itself.
 * @param {SystemData} item
 * @param {SystemData} actor
 */
export function describeArms(item, actor) {
  const { system } = item;
  const weapon = actor.items.get(system.originalWeaponId);
  /** @type {SystemData[]} */
  const enhancements = weapon?.system.enhancements?.items ?? [];
  return {
    item: identify(weapon ?? item),
    base: clip(system.baseWeaponType),
    enh: Math.floor(Number(system.enh)) || 0,
    natural: system.attackType === "natural",
    enhancements: enhancements.slice(0, 50).map(({ name, flags }) => ({
      name: clip(flags?.babele?.originalName ?? name),
    })),
    monk_level: Number(actor.system.classes?.monk?.level) || 0,
  };
}

/**
 * The ammunition that was picked in the dialog. A thrown weapon is listed there as its own.
 * @param {SystemData} actor
 * @param {SystemData} form
 */
export function describeAmmunition(actor, form) {
  const item = actor.items.get(form?.querySelector('[name="ammunition-id"]')?.value);
  if (item?.type !== "loot") return null;
  return {
    item: identify(item),
    enh: Number.parseInt(item.system.bonusAmmoEnhancement, 10) || 0,
    material: equivalents(item.system.material),
  };
}

/**
 * The words of an attacker's Improved Grab, which say what it must hit with. Null if it has none.
 * @param {SystemData} actor
 */
export function grabText(actor) {
  const grab = actor.items.find(
    (/** @type {SystemData} */ { type, originalName }) =>
      type === "feat" && /^improved grab/i.test(originalName),
  );
  if (!grab) return null;
  return (grab.system.description?.value ?? "").replace(/<[^>]*>/g, " ").slice(0, 600);
}
