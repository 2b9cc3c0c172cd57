// What a roller says once for many rolls: a smite, a quiver of silver arrows, being mounted.
// It is kept on the actor, so that it holds after a reload and for every owner.

import { adapter } from "../adapter.js";
import { findFigure } from "../foundry/documents.js";
import { messageOf, notify } from "../foundry/text.js";
import { MAX_TARGETS } from "../limits.js";

export const MATERIALS = ["silver", "cold iron", "adamantine"];

/**
 * @typedef {{id: string, material?: string | null, ghost_touch?: boolean}} WeaponDeclaration
 * @typedef {{smite: string[], mounted: boolean, weapons: WeaponDeclaration[]}} Lasting
 */

/**
 * What is still on its way to Foundry, by actor. The next click may be the roll itself.
 * @type {Map<string, Lasting>}
 */
const unsaved = new Map();

/** @param {unknown} value */
const listed = (value) => (Array.isArray(value) ? value : []);

/**
 * @param {Actor.Implementation} actor
 * @returns {Lasting}
 */
function read(actor) {
  /** @type {SystemData} */
  const flag = unsaved.get(actor.uuid) ?? foundry.utils.getProperty(actor, "flags.heft.lasting");
  return {
    smite: listed(flag?.smite).filter((uuid) => typeof uuid === "string"),
    mounted: flag?.mounted === true,
    weapons: listed(flag?.weapons).filter((said) => actor.items.has(said?.id)),
  };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Partial<Lasting>} changes
 */
async function write(actor, changes) {
  const lasting = { ...read(actor), ...changes };
  unsaved.set(actor.uuid, lasting);
  try {
    // Foundry's own update: a game system's may work out the whole sheet again, conditions too.
    await Actor.prototype.update.call(
      actor,
      /** @type {never} */ ({ "flags.heft.lasting": lasting }),
    );
  } catch (error) {
    notify("warn", messageOf(error));
  }
  if (unsaved.get(actor.uuid) === lasting) unsaved.delete(actor.uuid);
}

/**
 * The foes that this creature is smiting. The dead are left out, but not forgotten until the next
 * smite, since the blow that killed one may be undone.
 * @param {Actor.Implementation} actor
 */
export const smitten = (actor) =>
  read(actor).smite.filter((uuid) => {
    const foe = findFigure(uuid)?.actor;
    return foe && !adapter.status?.has(foe, "dead");
  });

/**
 * @param {Actor.Implementation} actor
 * @param {string} foe
 * @param {boolean} smiting
 */
export function setSmite(actor, foe, smiting) {
  const others = smitten(actor).filter((uuid) => uuid !== foe);
  return write(actor, { smite: smiting ? [...others, foe].slice(-MAX_TARGETS) : others });
}

/** @param {Actor.Implementation} actor */
export async function endSmites(actor) {
  if (read(actor).smite.length) await write(actor, { smite: [] });
}

/** @param {Actor.Implementation} actor */
export const isMounted = (actor) => read(actor).mounted;

/**
 * Whether being mounted could matter to this creature, so that it is offered the choice.
 * @param {Figure} figure
 * @param {Arms[]} weapons
 * @param {DeclarationOptions} declarable
 */
export const mayRide = ({ actor, token }, weapons, { rides }) =>
  Boolean(isMounted(actor) || mountOf(token) || rides || weapons.some(({ lance }) => lance));

/**
 * @param {Actor.Implementation} actor
 * @param {boolean} mounted
 */
export const setMounted = (actor, mounted) => write(actor, { mounted });

/**
 * What has been said of a weapon, as far as it could still be true of it.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 */
export function declaredOfWeapon(actor, arms) {
  const { material, ghost_touch: ghostTouch } =
    read(actor).weapons.find(({ id }) => id === arms.id) ?? {};
  return {
    material: (arms.ammunition && MATERIALS.find((known) => known === material)) || null,
    ghost_touch: Boolean(arms.magic && ghostTouch),
  };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @param {Omit<WeaponDeclaration, "id">} values
 */
export function declareOfWeapon(actor, { id }, values) {
  const { weapons } = read(actor);
  const said = { ...weapons.find((one) => one.id === id), ...values, id };
  return write(actor, { weapons: [...weapons.filter((one) => one.id !== id), said] });
}

/**
 * All that holds for a roll with this weapon, with nothing said of what does not.
 * @param {Actor.Implementation} actor
 * @param {Arms} arms
 * @returns {Declared}
 */
export function lastingFor(actor, arms) {
  const smite = smitten(actor);
  const said = {
    ...declaredOfWeapon(actor, arms),
    mounted: isMounted(actor),
    smite: smite.length && smite,
  };
  return Object.fromEntries(Object.entries(said).filter(([, value]) => value));
}

/**
 * The ally in whose space a token stands.
 * @param {TokenDocument.Implementation | null} rider
 */
export function mountOf(rider) {
  if (!rider?.parent) return null;
  const { size } = rider.parent.grid;
  const x = rider._source.x + (rider.width * size) / 2;
  const y = rider._source.y + (rider.height * size) / 2;
  const carries = (/** @type {TokenDocument.Implementation} */ other) => {
    const [across, down] = [(x - other._source.x) / size, (y - other._source.y) / size];
    const isUnder = across > 0 && across < other.width && down > 0 && down < other.height;
    // A Small rider's dog takes up no more room than its rider does.
    const isLargeEnough = other !== rider && other.width >= rider.width;
    return isUnder && isLargeEnough && other.disposition === rider.disposition && !other.hidden;
  };
  return rider.parent.tokens.find((other) => carries(other) && other.actor !== null) ?? null;
}
