// The system's classes that Heft needs, taken from its live objects. Importing one by URL would
// give a second copy wherever the system's scripts come from a CDN, as on The Forge.

/** The class that runs an item's use. Every item holds one. */
export function itemUseClass() {
  /** @type {SystemData} */
  const { documentClass } = CONFIG.Item;
  return new documentClass({ name: "Heft", type: "attack" }).uses.constructor;
}

/** @type {SystemData} */
export let damageHelper;

/** 3.1 publishes the class that works out defences. An earlier version may not. */
export async function loadDamageHelper() {
  const url = foundry.utils.getRoute("systems/D35E/module/actor/helpers/actorDamageHelper.js");
  const published = /** @type {SystemData} */ (game).D35E;
  ({ ActorDamageHelper: damageHelper } = published.ActorDamageHelper
    ? published
    : await import(url));
}
