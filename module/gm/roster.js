// Keeps the server's roster in step: the creatures of the scenes in play, and every player's.

import { adapter } from "../adapter.js";
import { runOf } from "../foundry/temporary.js";

// The server's limit for one message.
const BATCH = 50;

/**
 * The creatures that the server knows as they are now.
 * @type {Set<string>}
 */
const fresh = new Set();
let listed = false;

/** @returns {Figure[]} */
export function figuresInPlay() {
  const fought = game.combats.contents.flatMap(({ combatants }) =>
    combatants.map(({ token }) => token?.parent),
  );
  const scenes = new Set([...fought, game.scenes.active, game.scenes.viewed]);
  /** @type {Map<string, Figure>} */
  const figures = new Map();
  for (const token of [...scenes].flatMap((scene) => scene?.tokens.contents ?? [])) {
    const { actor } = token;
    if (actor && !figures.has(actor.uuid)) figures.set(actor.uuid, { actor, token });
  }
  for (const actor of game.actors) {
    const belongs = actor.hasPlayerOwner || actor.items.some((item) => "heft" in item.flags);
    if (belongs && !figures.has(actor.uuid)) figures.set(actor.uuid, { actor, token: null });
  }
  return [...figures.values()].filter(({ actor }) => adapter.describes(actor) && !runOf(actor));
}

/** Another scene may be in play now. */
export function recount() {
  listed = false;
}

/** @param {SystemData} document  An actor, a token, or anything of an actor's; null for all. */
export function markStale(document) {
  listed = false;
  let owner = document;
  while (owner && !["Actor", "Token"].includes(owner.documentName)) owner = owner.parent;
  const actor = owner?.documentName === "Token" ? owner.actor : owner;
  if (!document) fresh.clear();
  if (!actor) return;
  // A sidebar actor's unlinked tokens change with it, and their uuids end in its own.
  for (const uuid of fresh) if (uuid.endsWith(actor.uuid)) fresh.delete(uuid);
}

export const isStale = () => !listed;

/** The next creatures to send, and who is present. Call `markStale(null)` if they did not arrive. */
export function takeChanges() {
  const figures = figuresInPlay();
  const stale = figures.filter(({ actor }) => !fresh.has(actor.uuid));
  const present = figures.map(({ actor }) => actor.uuid);
  for (const uuid of fresh) if (!present.includes(uuid)) fresh.delete(uuid);
  const batch = stale.slice(0, BATCH);
  for (const { actor } of batch) fresh.add(actor.uuid);
  listed = stale.length <= BATCH;
  return { batch, present };
}
