// The system's classes that Heft needs. It puts none of them on a global, so they are imported.

const FILES = {
  ItemUse: "item/extensions/use.js",
  ChatAttack: "item/chat/chatAttack.js",
  ActorDamageHelper: "actor/helpers/actorDamageHelper.js",
  ItemDescriptionsHelper: "item/helpers/itemDescriptionsHelper.js",
  Roll35e: "roll.js",
};

/** @param {[string, string]} entry */
async function load([name, file]) {
  const url = foundry.utils.getRoute(`systems/D35E/module/${file}`);
  // A missing class fails only the step that uses it.
  const exported = await import(url).catch((error) => console.warn("Heft |", error));
  return [name, exported?.[name]];
}

/** @type {Record<keyof FILES, SystemData>} */
export const classes = Object.fromEntries(await Promise.all(Object.entries(FILES).map(load)));
