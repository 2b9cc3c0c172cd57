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

/**
 * Runs `watcher` before an asynchronous method, and whatever it returns afterwards.
 * The method's arguments, result and errors pass through, whatever goes wrong in Heft.
 * @param {SystemData} Class
 * @param {string} method
 * @param {(self: SystemData, ...args: SystemData[]) => (() => unknown) | undefined} watcher
 */
export function watch(Class, method, watcher) {
  const original = Class.prototype[method];
  if (!original) throw new Error(`${Class.name}.${method} is missing`);
  Class.prototype[method] = async function (/** @type {SystemData[]} */ ...args) {
    let afterwards;
    try {
      afterwards = watcher(this, ...args);
    } catch (error) {
      console.error("Heft |", error);
    }
    try {
      return await original.apply(this, args);
    } finally {
      try {
        await afterwards?.();
      } catch (error) {
        console.error("Heft |", error);
      }
    }
  };
}
