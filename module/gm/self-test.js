// A read-only check of everything that Heft needs from this world's Foundry and game system.

import { adapter } from "../adapter.js";
import { localize, notify } from "../foundry/text.js";
import { generation } from "../foundry/versions.js";
import { figuresInPlay } from "./roster.js";

export const ACTOR = "CONFIG.Actor.documentClass.prototype";
const MAX_SCRIPTS = 400;

/** @typedef {{feature: string, need: string, present: boolean}} Finding */

/** @type {Set<string>} */
const switchedOff = new Set();

/** @param {Need["feature"]} feature */
export const works = (feature) => !switchedOff.has(feature);

/**
 * Something that must exist under `globalThis`. Getters are not run.
 * @param {Need["feature"]} feature
 * @param {string} path
 * @returns {Need}
 */
export function needGlobal(feature, path) {
  const owners = path.split(".");
  const name = owners.pop() ?? "";
  // Foundry's own getProperty stops at a class.
  const owner = () =>
    owners.reduce((at, key) => (key in at ? Object(at[key]) : {}), Object(globalThis));
  return { feature, need: path, present: () => name in owner() };
}

/**
 * A path in the data of the creatures in play. With none yet, there is nothing to lack it.
 * @param {Need["feature"]} feature
 * @param {string} path
 * @returns {Need}
 */
export function needOnActors(feature, path) {
  const present = () => {
    const figures = figuresInPlay();
    const has = (/** @type {Figure} */ { actor }) => foundry.utils.hasProperty(actor, path);
    return !figures.length || figures.some(has);
  };
  return { feature, need: `actor.${path}`, present };
}

function coreNeeds() {
  const token = "CONFIG.Token.documentClass.prototype";
  const stumble = [
    ...["move", "movementHistory", "measureMovementPath"].map((name) => `${token}.${name}`),
    ...["getCenterPoint", "getSnappedPosition"].map((name) => `${token}.${name}`),
    `${token}.getOccupiedGridSpaceOffsets`,
    "CONFIG.Canvas.polygonBackends.move.testCollision",
  ];
  const attacks = ["io", "fromUuidSync", "game.users.activeGM", "game.socket.emit"];
  return [
    ...attacks.map((path) => needGlobal("attacks", path)),
    // Only the games with AC stumble across the map.
    ...(adapter.wounds ? stumble : []).map((path) => needGlobal("stumble", path)),
  ];
}

/** @returns {Finding[]} */
function checkNeeds() {
  const findings = [...coreNeeds(), ...adapter.needs].map(({ feature, need, present }) => {
    try {
      return { feature, need, present: Boolean(present()) };
    } catch {
      return { feature, need, present: false };
    }
  });
  switchedOff.clear();
  for (const { feature, present } of findings) if (!present) switchedOff.add(feature);
  const incompatible = adapter.incompatible();
  if (incompatible) switchedOff.add("attacks");
  const pair = `${game.system.id} ${game.system.version} on Foundry ${generation()}`;
  return [{ feature: "attacks", need: pair, present: !incompatible }, ...findings];
}

/** Foundry has no list of the hooks that a system fires, so its scripts are searched for them. */
async function checkHooks() {
  // The slash goes on afterwards, because getRoute drops it.
  const base = new URL(`${foundry.utils.getRoute(`systems/${game.system.id}`)}/`, location.origin);
  // A manifest's paths are relative to the system, and Foundry may have made them absolute.
  const own = (/** @type {string} */ path) => path.replace(`systems/${game.system.id}/`, "");
  const scripts = new Set([...game.system.esmodules].map((path) => new URL(own(path), base).href));
  let source = "";
  /** @type {Finding[]} */
  const unread = [];
  for (const script of scripts) {
    const response = await fetch(script).catch(() => null);
    const text = response?.ok ? await response.text() : "";
    if (!response?.ok)
      unread.push({
        feature: "attacks",
        need: `a readable ${new URL(script).pathname.slice(-150)}`,
        present: false,
      });
    source += text;
    for (const [, path = ""] of text.matchAll(/(?:from|import)\s*["'](\.[^"']+)["']/g)) {
      if (scripts.size < MAX_SCRIPTS) scripts.add(new URL(path, script).href);
    }
  }
  // A script that did not arrive says nothing about the hooks in it.
  if (unread.length && !adapter.hooks.every((hook) => source.includes(hook))) return unread;
  return adapter.hooks.map((hook) => ({
    feature: "attacks",
    need: `hook ${hook}`,
    present: source.includes(hook),
  }));
}

export const runSelfTest = async () => [...checkNeeds(), ...(await checkHooks())];

/** Tells the GM what is switched off, and starts watching rolls if it can. */
export async function checkAtStart() {
  const missing = checkNeeds().filter(({ present }) => !present);
  if (game.user.isGM) {
    const incompatible = adapter.incompatible();
    for (const feature of incompatible ? [] : switchedOff) {
      const needs = missing.filter((one) => one.feature === feature).map(({ need }) => need);
      notify("warn", localize(`Missing.${feature}`, { needs: needs.join(", ") }), true);
    }
    if (incompatible) notify("error", incompatible, true);
  }
  if (works("attacks")) await adapter.watchRolls();
}
