// The system's classes that Heft needs, taken from its live objects. Importing one by URL would
// give a second copy wherever the system's scripts come from a CDN, as on The Forge.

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
