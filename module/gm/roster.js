// Keeps the server's roster in step: the creatures of the scenes in play, every player's, and the
// sidebar's whose sheets the GM has lately opened. Only what has changed is sent.

import { adapter } from "../adapter.js";
import { runOf } from "../foundry/temporary.js";
import { namesOn } from "../foundry/token-names.js";
import { MAX_CREATURES, MAX_LIST } from "../limits.js";
import { describe, placeOf } from "./facts.js";

// Reading sheets takes the whole tab, so a new attack is looked for at least this often.
const READING_MS = 20;
const MAX_LOOKED_AT = 10;

/**
 * What the server has of each creature, as JSON. `outdated`: its sheet may have changed since.
 * @type {Map<string, {facts: string, place: string, name?: string, outdated: boolean}>}
 */
const sent = new Map();
/**
 * The sidebar actors whose sheets were last opened in this tab, by uuid, the latest last.
 * @type {string[]}
 */
let lookedAt = [];
let serverListIsKnown = false;
let upToDate = false;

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
  const placed = new Set([...figures.values()].map(({ actor }) => actor.id));
  for (const actor of game.actors) {
    const belongs =
      actor.hasPlayerOwner ||
      actor.items.some((item) => "heft" in item.flags) ||
      (lookedAt.includes(actor.uuid) && !placed.has(actor.id));
    if (belongs && !figures.has(actor.uuid)) figures.set(actor.uuid, { actor, token: null });
  }
  return [...figures.values()].filter(({ actor }) => adapter.describes(actor) && !runOf(actor));
}

/**
 * Lets the GM prepare a creature before it is on a map. True if the roster may have changed.
 * @param {Actor.Implementation} actor  One whose sheet has just been drawn.
 */
export function lookAt({ uuid, isToken, pack, hasPlayerOwner }) {
  if (isToken || pack || hasPlayerOwner || lookedAt.at(-1) === uuid) return false;
  lookedAt = [...lookedAt.filter((other) => other !== uuid), uuid].slice(-MAX_LOOKED_AT);
  upToDate = false;
  return true;
}

/** Another scene may be in play now, or its grid may have changed. */
export function recount() {
  upToDate = false;
}

/**
 * @param {SystemData} document  An actor, a token, or anything of an actor's. With null, the server
 * may have missed something, and is told everything again.
 */
export function markStale(document) {
  upToDate = false;
  if (!document) {
    sent.clear();
    serverListIsKnown = false;
  }
  let owner = document;
  while (owner && !["Actor", "Token"].includes(owner.documentName)) owner = owner.parent;
  const actor = owner?.documentName === "Token" ? owner.actor : owner;
  if (!actor) return;
  // A sidebar actor's unlinked tokens change with it, and their uuids end in its own.
  for (const [uuid, known] of sent) known.outdated ||= uuid.endsWith(actor.uuid);
}

export const isStale = () => !upToDate;

/**
 * The creatures whose facts have changed, as far as one message and `READING_MS` allow.
 * @param {Figure[]} figures
 */
async function changedCreatures(figures) {
  const creatures = [];
  const scenes = new Set(figures.map(({ token }) => token?.parent));
  const names = new Map([...scenes].flatMap((scene) => (scene ? [...namesOn(scene)] : [])));
  const until = performance.now() + READING_MS;
  for (const figure of figures) {
    const { uuid } = figure.actor;
    const known = sent.get(uuid) ?? { facts: "", place: "", outdated: true };
    // A token gains or loses its number when another of its name comes or goes.
    const name = figure.token ? names.get(figure.token) : undefined;
    if (!known.outdated && known.name === name) continue;
    Object.assign(known, { name, outdated: false });
    sent.set(uuid, known);
    const creature = await describe(figure, true).catch((error) => console.warn("Heft |", error));
    const facts = creature ? JSON.stringify({ ...creature, place: null }) : known.facts;
    if (creature && facts !== known.facts) {
      Object.assign(known, { facts, place: JSON.stringify(creature.place) });
      creatures.push(creature);
    }
    if (creatures.length === MAX_CREATURES || performance.now() > until) {
      upToDate = false;
      break;
    }
  }
  return creatures;
}

/**
 * The places that have changed by themselves.
 * @param {Figure[]} figures
 */
function changedPlaces(figures) {
  const places = [];
  for (const { actor, token } of figures) {
    const known = sent.get(actor.uuid);
    if (!known?.facts) continue;
    const place = placeOf(token);
    const text = JSON.stringify(place);
    if (text === known.place) continue;
    known.place = text;
    if (places.push({ uuid: actor.uuid, place }) === MAX_LIST) {
      upToDate = false;
      break;
    }
  }
  return places;
}

/** The roster's part of the next `sync`. Call `markStale(null)` if it did not arrive. */
export async function takeChanges() {
  if (upToDate) return {};
  upToDate = true;
  const figures = figuresInPlay();
  const present = new Set(figures.map(({ actor }) => actor.uuid));
  const gone = [...sent.keys()].filter((uuid) => !present.has(uuid));
  for (const uuid of gone) sent.delete(uuid);
  const list = serverListIsKnown ? { gone } : { present: [...present] };
  serverListIsKnown = true;
  return { ...list, creatures: await changedCreatures(figures), places: changedPlaces(figures) };
}
