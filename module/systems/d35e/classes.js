// The system's classes that Heft needs, taken from its live objects. Importing one by URL would
// give a second copy wherever the system's scripts come from a CDN, as on The Forge.

import { sleep } from "../../foundry/clock.js";

const LOADING_MS = 120_000;
const POLL_MS = 100;

/** The class that runs an item's use. Every item holds one. */
export function itemUseClass() {
  /** @type {SystemData} */
  const { documentClass } = CONFIG.Item;
  return new documentClass({ name: "Heft", type: "attack" }).uses.constructor;
}

/** The class behind the card's Apply buttons. 3.1 publishes it. An earlier version may not. */
export async function damageHelperClass() {
  const url = foundry.utils.getRoute("systems/D35E/module/actor/helpers/actorDamageHelper.js");
  const published = /** @type {SystemData} */ (game).D35E;
  return published.ActorDamageHelper ?? (await import(url)).ActorDamageHelper;
}

/** @type {SystemData} */
export let damageHelper;

/**
 * Gets the class that works out defences. Until the system has read its damage types from a
 * compendium, some time after `ready`, that class throws on every hit.
 */
export async function loadDamageHelper() {
  const helper = await damageHelperClass();
  /** @type {Record<string, string>} */
  const ids = {
    bludgeoning: "damage-bludg",
    piercing: "damage-piercing",
    slashing: "damage-slashing",
    electricity: "energy-electric",
  };
  const known = (/** @type {string} */ id) =>
    helper.getERDamageTypes().some((/** @type {SystemData} */ { uid }) => uid === id) ? id : null;
  damageHelper = {
    // The server names a type by its own key.
    calculateDamageToActor: (/** @type {SystemData[]} */ ...[actor, parts, ...rest]) =>
      helper.calculateDamageToActor(
        actor,
        parts.map((/** @type {SystemData} */ { damageTypeUid: key, roll }) => ({
          damageTypeUid: ids[key] ?? known(`energy-${key}`),
          roll,
        })),
        ...rest,
      ),
  };
  for (let waited = 0; !helper.getERDamageTypes().length; waited += POLL_MS) {
    if (waited > LOADING_MS) throw new Error("The system's damage types did not load");
    await sleep(POLL_MS);
  }
}
