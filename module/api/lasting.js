// What a script declares once for many rolls: a smite, being mounted, and what a weapon counts as.

import { adapter } from "../adapter.js";
import { weaponsFor } from "../roller/choices.js";
import { announceChange } from "../roller/declarations.js";
import * as lasting from "../roller/lasting.js";
import { checkedChoice, declaredIn, ownCreature, refusal } from "./checks.js";

const FIELDS = ["smite", "mounted", "weapon", "material", "ghost_touch"];

/**
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} isOffered
 */
const checkedSwitch = (name, value, isOffered) =>
  checkedChoice(name, value, false, isOffered ? [true] : []);

/**
 * As on the HUD, so that nobody picks out a creature which they cannot see.
 * @param {Actor.Implementation} actor
 */
function targetedFoes(actor) {
  const foes = [...game.user.targets].flatMap((token) => token.actor?.uuid ?? []);
  const others = foes.filter((uuid) => uuid !== actor.uuid);
  if (!others.length) throw refusal("invalid", "NoFoe");
  return others;
}

/**
 * Every weapon in hand with this name or id. A weapon and the attack made from it may share a name.
 * @param {Arms[]} weapons
 * @param {unknown} wanted
 */
function weaponsCalled(weapons, wanted) {
  const found = weapons.filter(({ id, name }) => wanted === id || wanted === name);
  if (found.length) return found;
  throw refusal("invalid", "NoSuchWeapon", { names: weapons.map(({ name }) => name).join(", ") });
}

/**
 * Checks one field, and gives the writes that set it.
 * @param {ReturnType<typeof ownCreature>} creature
 * @param {string} name
 * @param {Record<string, unknown>} values
 * @returns {(() => Promise<void>)[]}
 */
function writesFor({ figure, declarable }, name, values) {
  const { actor } = figure;
  const [weapons, value] = [weaponsFor(actor), values[name]];
  if (name === "smite") {
    if (!checkedSwitch(name, value, declarable.smite)) return [() => lasting.endSmites(actor)];
    return targetedFoes(actor).map((foe) => () => lasting.setSmite(actor, foe, true));
  }
  if (name === "mounted") {
    const mounted = checkedSwitch(name, value, lasting.mayRide(figure, weapons, declarable));
    return [() => lasting.setMounted(actor, mounted)];
  }
  const named = weaponsCalled(weapons, values.weapon);
  if (name === "weapon") return [];
  const able = named.filter((arms) => (name === "material" ? arms.ammunition : arms.magic));
  const said =
    name === "material"
      ? { material: checkedChoice(name, value, null, able.length ? lasting.MATERIALS : []) }
      : { ghost_touch: checkedSwitch(name, value, able.length) };
  return able.map((arms) => () => lasting.declareOfWeapon(actor, arms, said));
}

/**
 * Stores these values on the token's actor, and gives all that is stored there.
 * @param {unknown} token
 * @param {unknown} [values]
 */
export async function declareLasting(token, values = {}) {
  const creature = ownCreature(token);
  if (!adapter.declaring) throw refusal("not_offered", "NoLasting", { system: game.system.title });
  const given = Object.fromEntries(declaredIn(values, FIELDS));
  // Every field is checked before any is set, so that a refusal changes nothing.
  const writes = Object.keys(given).flatMap((name) => writesFor(creature, name, given));
  for (const write of writes) await write();
  announceChange();
  const { actor } = creature.figure;
  return {
    smite: lasting.smitten(actor),
    mounted: lasting.isMounted(actor),
    weapons: weaponsFor(actor).map((arms) => {
      return { id: arms.id, name: arms.name, ...lasting.declaredOfWeapon(actor, arms) };
    }),
  };
}
