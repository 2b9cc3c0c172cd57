// An attack as the lease holder reports it: its stamp, and the creatures that the stamp names.

import { adapter } from "../adapter.js";
import { claimOf } from "../claims.js";
import { audienceOf } from "../foundry/chat.js";
import { findFigure } from "../foundry/documents.js";
import { localize } from "../foundry/text.js";
import { clip } from "../limits.js";
import { mountOf } from "../roller/lasting.js";
import { recall, remember } from "./away.js";
import { describe } from "./facts.js";
import { link } from "./link.js";
import { walledOff } from "./walls.js";

/**
 * A deleted target must not leave its attacks to another, so with one gone none is assumed.
 * @param {Stamp} stamp
 */
function targetsOf(stamp) {
  const found = stamp.targets.map(findFigure).filter((figure) => figure !== null);
  if (found.length < stamp.targets.length) return [];
  if (found.every(({ actor }) => adapter.describes(actor))) return found;
  throw new Error(localize("Returned.NotACreature"));
}

/**
 * Null if it has been deleted. Throws, in words for the card, if it cannot be reported.
 * @param {ChatMessage.Implementation} message
 */
function attackerOf(message) {
  const stamp = message.getFlag("heft", "stamp");
  const attacker = findFigure(stamp.attacker);
  if (!attacker) return null;
  const reporters = adapter.reportedBy?.(attacker, targetsOf(stamp)) ?? [attacker];
  const { author } = message;
  if (!author || !reporters.some(({ actor }) => actor.testUserPermission(author, "OWNER"))) {
    throw new Error(localize("Returned.NotTheOwner"));
  }
  if (!adapter.describes(attacker.actor)) throw new Error(localize("Returned.NotACreature"));
  return attacker;
}

/** @param {Figure[]} figures */
const describeAll = (figures) => Promise.all(figures.map((figure) => describe(figure, false)));

/**
 * Remembers the creatures of an attack that Heft will only hear of later, as it is posted or handed back.
 * @param {ChatMessage.Implementation} message
 */
export async function noteIfAway(message) {
  const stamp = message.flags.heft?.stamp;
  if (!stamp || (link.connected && claimOf(message) !== "returned")) return;
  if (recall(String(message.id))) return;
  try {
    const figure = attackerOf(message);
    if (!figure) return;
    const [attacker, ...targets] = await describeAll([figure, ...targetsOf(stamp)]);
    await remember({ key: String(message.id), attacker, targets });
  } catch (error) {
    // Its report will say what is wrong with it.
    console.warn("Heft |", error);
  }
}

/**
 * A target with the defence that it had at the roll, and the hit points that it has now.
 * @param {SystemData} now
 * @param {SystemData[]} earlier
 */
function asItWas(now, earlier) {
  const then = adapter.wounds && earlier.find(({ uuid }) => uuid === now.uuid);
  return then ? { ...then, sheet: { ...then.sheet, health: now.sheet.health } } : now;
}

/**
 * An attacker of whom only its message is left. The server takes an empty sheet to mean that.
 * @param {ChatMessage.Implementation} message
 */
const departed = (message) => ({
  uuid: message.getFlag("heft", "stamp").attacker,
  actor: `Actor.${message.speaker.actor}`,
  name: clip(message.speaker.alias),
  player: !message.author?.isGM,
  sheet: {},
});

/**
 * Only one who commits its weight can fall, and so needs to know who could strike it then.
 * @param {Figure} attacker
 * @param {Declared[]} declared
 */
async function describeAttacker(attacker, declared) {
  const creature = await describe(attacker, false);
  if (!creature.place || !declared.some(({ commit }) => commit)) return creature;
  return { ...creature, place: { ...creature.place, walled_off: walledOff(attacker.token) } };
}

/**
 * @param {Declared[]} declared
 * @param {Figure | null} attacker
 */
function withMount(declared, attacker) {
  const rides = attacker && declared.some(({ mounted }) => mounted);
  const mount = rides && mountOf(attacker.token)?.actor?.uuid;
  return mount ? declared.map((said) => ({ ...said, mount })) : declared;
}

/**
 * Throws, in words for the card, if the attack cannot be reported.
 * @param {ChatMessage.Implementation} message
 */
export async function reportOf(message) {
  const stamp = message.getFlag("heft", "stamp");
  const attacker = attackerOf(message);
  // One that was handed back is only listed until the GM applies it, so it needs no owner.
  const isListed = claimOf(message) === "returned";
  if (!attacker && !isListed) throw new Error(localize("Returned.NoAttacker"));
  const then = isListed ? recall(String(message.id)) : undefined;
  const targets = await describeAll(targetsOf(stamp));
  return {
    key: message.id,
    audience: audienceOf(message),
    turn: stamp.turn,
    attacker: attacker
      ? await describeAttacker(attacker, stamp.declared)
      : (then?.attacker ?? departed(message)),
    targets: targets.map((target) => asItWas(target, then?.targets ?? [])),
    declared: withMount(stamp.declared, attacker),
    moved: stamp.moved,
    heading: stamp.heading,
    attack: await adapter.attack(message, stamp),
  };
}
