// What Heft calls a token. Those of one name on a scene are numbered: "Goblin 1", "Goblin 2".

import { MAX_NAME } from "../limits.js";

/** @typedef {TokenDocument.Implementation} Placed */
/** @typedef {Map<string, Placed[]>} ByName */

// Foundry's HOVER and ALWAYS. The other ways to display a name are for the token's owners.
const SHOWN_TO_ALL = [30, 50];
const ROOM_FOR_A_NUMBER = 10;

/**
 * The last number given to a token that is still being created, by scene and name. Tokens that
 * are pasted together are all numbered before any is on the scene.
 * @type {Map<string, number>}
 */
const arriving = new Map();

/**
 * All the tokens of a linked actor are one creature.
 * @param {Placed} token
 */
const creatureOf = (token) => (token.actorLink ? token.actorId : token.id);

/** @param {Scene.Implementation | null} scene */
function tokensByName(scene) {
  /** @type {ByName} */
  const byName = new Map();
  for (const token of scene?.tokens ?? []) {
    if (!byName.has(token.name)) byName.set(token.name, []);
    byName.get(token.name)?.push(token);
  }
  return byName;
}

/**
 * Each creature keeps the number that its token got when it was placed. The rest take the lowest
 * that are free, in the scene's order.
 * @param {string} name
 * @param {ByName} byName
 */
function numbersOf(name, byName) {
  const namesakes = byName.get(name) ?? [];
  /** @type {Map<string | null, number>} */
  const numbers = new Map();
  const given = new Set();
  // The GM may have typed "Goblin 2" as another token's name.
  const isTaken = (/** @type {number} */ number) =>
    given.has(number) || byName.has(`${name} ${number}`);
  for (const token of namesakes) {
    const number = Number(token.flags.heft?.number);
    if (!Number.isSafeInteger(number) || number < 1 || number > 1e6) continue;
    if (isTaken(number) || numbers.has(creatureOf(token))) continue;
    numbers.set(creatureOf(token), number);
    given.add(number);
  }
  let free = 0;
  for (const creature of namesakes.map(creatureOf)) {
    if (numbers.has(creature)) continue;
    do free += 1;
    while (isTaken(free));
    numbers.set(creature, free);
  }
  return numbers;
}

/**
 * @param {string} name
 * @param {ByName} byName
 * @returns {[Placed, string][]}
 */
function named(name, byName) {
  const [namesakes, numbers] = [byName.get(name) ?? [], numbersOf(name, byName)];
  const inSight = new Set(namesakes.filter(({ hidden }) => !hidden).map(creatureOf));
  return namesakes.map((token) => {
    // A number on the only one in sight would give the hidden ones away.
    const isAlone = (inSight.has(creatureOf(token)) ? inSight : numbers).size === 1;
    const numbered = `${name.slice(0, MAX_NAME - ROOM_FOR_A_NUMBER)} ${numbers.get(creatureOf(token))}`;
    return [token, isAlone || !name ? name : numbered];
  });
}

/** @param {Placed} token */
export const tokenName = (token) =>
  new Map(named(token.name, tokensByName(token.parent))).get(token) ?? token.name;

/** @param {Figure} figure */
export const figureName = ({ actor, token }) => (token && tokenName(token)) || actor.name;

/**
 * Every token's name, at the cost of one pass over the scene.
 * @param {Scene.Implementation} scene
 */
export function namesOn(scene) {
  const byName = tokensByName(scene);
  return new Map([...byName.keys()].flatMap((name) => named(name, byName)));
}

/**
 * Whether it is the GM's, and shows its name to no player.
 * @param {Placed} token
 */
export const hidesName = (token) =>
  !token.actor?.hasPlayerOwner && !SHOWN_TO_ALL.includes(Number(token.displayName));

/** Numbers a token in the write that creates it, so that deleting another never renumbers it. */
export function numberNewTokens() {
  Hooks.on("preCreateToken", (token) => {
    const key = `${token.parent?.id} ${token.name}`;
    const numbers = numbersOf(token.name, tokensByName(token.parent));
    const number =
      numbers.get(creatureOf(token)) ?? Math.max(arriving.get(key) ?? 0, ...numbers.values()) + 1;
    arriving.set(key, number);
    token.updateSource({ flags: { heft: { number } } });
  });
  Hooks.on("createToken", () => arriving.clear());
}
