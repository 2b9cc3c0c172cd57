// Disabled, dying, dead and defeated. The server says at which hit points each begins. An actor's
// flag keeps those thresholds and what Heft has set, so that nothing else is ever removed.

import { adapter, wounds } from "../adapter.js";

/** From the least to the worst. A creature is only ever one of them. */
const STAGES = ["disabled", "stable", "dying", "dead"];
/** The combat tracker's mark, which is no condition of the actor's. */
const DEFEATED = "defeated";
const MARKS = [...STAGES, DEFEATED, "unconscious", "helpless", "staggered"];
// A game system or another module may follow a change of hit points with writes of its own.
const SETTLE_MS = 500;

/**
 * `own` is what Heft has set, for the `health` last seen, and `start` is how the creature was
 * before any of that. `add` and `remove` are what the latest write left to be shown.
 * @typedef {{thresholds: Thresholds | null, health: Health, own: string[],
 *   start: {health: Health, marks: string[]}, add: string[], remove: string[]}} StatusFlag
 */

const system = () => /** @type {StatusWriter} */ (adapter.status);

/** @param {Actor.Implementation} actor */
const combatantsOf = (actor) =>
  game.combats.contents.flatMap((combat) => combat.getCombatantsByActor(actor));

/** @param {Actor.Implementation} actor */
const marksOn = (actor) =>
  MARKS.filter((id) =>
    id === DEFEATED ? combatantsOf(actor).some((one) => one.defeated) : system().has(actor, id),
  );

/**
 * Null for a flag of another shape: its owner can write anything there, and must not stop a hit so.
 * @param {Actor.Implementation} actor
 * @returns {StatusFlag | null}
 */
function flagOf(actor) {
  /** @type {SystemData} */
  const flag = foundry.utils.getProperty(actor, "flags.heft.status");
  const lists = [flag?.own, flag?.add, flag?.remove, flag?.start?.marks];
  return lists.every(Array.isArray) && flag.health && flag.start.health ? flag : null;
}

/**
 * @param {Actor.Implementation} actor
 * @returns {Thresholds | null}
 */
export function thresholdsOf(actor) {
  const kept = flagOf(actor)?.thresholds;
  if (!kept) return null;
  const whole = (/** @type {number | null} */ limit) => (Number.isInteger(limit) ? limit : null);
  const { disabled, dying, dead, defeated } = kept;
  return {
    disabled: whole(disabled),
    dying: whole(dying),
    dead: whole(dead),
    defeated: whole(defeated),
  };
}

/**
 * The marks of a creature whose wounds have come to this.
 * @param {Thresholds | null} thresholds  Null for what the game system would set by itself.
 * @param {Health} health
 */
function causedBy(thresholds, health) {
  /** @type {Record<string, number | null | undefined>} */
  const limits = { ...(thresholds ?? system().ownThresholds) };
  const reached = (/** @type {string} */ id) => Math.floor(health.hp) <= (limits[id] ?? -Infinity);
  const stage = STAGES.findLast(reached);
  const marks = [...(stage ? [stage] : []), ...[DEFEATED].filter(reached)];
  return [...marks, ...(system().alongWith?.(stage, health) ?? [])];
}

/** @param {string[]} marks */
const stageIn = (marks) => STAGES.findLastIndex((id) => marks.includes(id));

/**
 * @param {string[]} marks
 * @param {string[]} others
 */
const without = (marks, others) => marks.filter((id) => !others.includes(id));

/**
 * The flag for a creature whose health is about to be `health`.
 * @param {Actor.Implementation} actor
 * @param {Thresholds | null} given
 * @param {Health} health
 * @param {boolean} adopt  Counts what the game system has set for the present wounds as Heft's.
 * @returns {StatusFlag}
 */
function nextFlag(actor, given, health, adopt) {
  const [kept, present, now] = [flagOf(actor), marksOn(actor), wounds().health(actor)];
  const adopted = adopt ? without(causedBy(null, now), kept?.start.marks ?? []) : [];
  const own = present.filter((id) => kept?.own.includes(id) || adopted.includes(id));
  const others = without(present, own);
  // Somebody who takes a mark of Heft's off, as when they stabilise the dying, makes a new start.
  const stands = kept?.own.length && !without(kept.own, present).length;
  const lastSeen = kept?.own.length && adopt ? kept.health : now;
  const start = stands ? kept.start : { health: lastSeen, marks: present };
  const thresholds = given ?? (own.length ? thresholdsOf(actor) : null);

  let wanted = causedBy(thresholds, health);
  const atFirst = causedBy(thresholds, start.health);
  // No worse hurt than it was, it is as it was: a stable creature is not dying.
  const asBefore = health.hp >= start.health.hp && stageIn(wanted) === stageIn(atFirst);
  if (asBefore) wanted = without(wanted, without(atFirst, start.marks));
  // Whoever the GM has declared dead does not start dying.
  if (stageIn(others) > stageIn(wanted)) {
    const moot = others.includes("dead") ? without(MARKS, [DEFEATED]) : STAGES;
    wanted = without(wanted, moot);
  }
  if (!combatantsOf(actor).length) wanted = without(wanted, [DEFEATED]);

  const lesser = STAGES.slice(0, Math.max(0, stageIn(wanted)));
  const displaced = others.filter((id) => lesser.includes(id));
  const isBack = asBefore && stageIn(own) >= 0 && stageIn(others) < 0;
  const restored = isBack ? start.marks.filter((id) => STAGES.includes(id)) : [];
  return {
    thresholds,
    health,
    own: without(wanted, others),
    start,
    add: without([...new Set([...wanted, ...restored])], present),
    remove: without([...own, ...displaced], [...wanted, ...restored]),
  };
}

/**
 * @param {StatusFlag} flag
 * @returns {Record<string, boolean>}
 */
function conditionsToShow({ add, remove }) {
  const changed = without(MARKS, [DEFEATED]).filter((id) => [...add, ...remove].includes(id));
  return Object.fromEntries(changed.map((id) => [id, add.includes(id)]));
}

/**
 * @param {StatusFlag} flag
 * @returns {Record<string, unknown>}
 */
const changesFor = (flag) => ({
  "flags.heft.status": flag,
  ...system().changes?.(conditionsToShow(flag)),
});

/**
 * What to write in the same update as these hit points. Call `showStatus` after it.
 * @param {Actor.Implementation} actor
 * @param {Thresholds | null} thresholds  Null starts nothing new, but what stands is still followed.
 * @param {Health} after
 * @returns {Record<string, unknown>}
 */
export function statusChanges(actor, thresholds, after) {
  // A hit that an earlier release landed left no flag, and its undo must still end what it caused.
  const adopt = !flagOf(actor) && after.hp > wounds().health(actor).hp;
  return changesFor(nextFlag(actor, thresholds, after, adopt));
}

/**
 * Brings the token's icons and the tracker in line with the latest write. Hit points have changed
 * by now, so a fault here must not make the hit seem to have failed.
 * @param {Actor.Implementation} actor
 */
export async function showStatus(actor) {
  const flag = flagOf(actor);
  if (!flag) return;
  const conditions = conditionsToShow(flag);
  const defeated = flag.add.includes(DEFEATED);
  const tracked = defeated || flag.remove.includes(DEFEATED) ? combatantsOf(actor) : [];
  const writes = await Promise.allSettled([
    Object.keys(conditions).length && system().show(actor, conditions),
    ...tracked.filter((one) => one.defeated !== defeated).map((one) => one.update({ defeated })),
  ]);
  for (const one of writes) if (one.status === "rejected") console.warn("Heft |", one.reason);
}

/** @param {Actor.Implementation} actor */
const isFollowed = (actor) => Boolean(flagOf(actor)?.own.length && thresholdsOf(actor));

/** @param {Actor.Implementation} actor */
async function follow(actor) {
  const health = wounds().health(actor);
  if (!isFollowed(actor) || foundry.utils.objectsEqual(health, flagOf(actor)?.health ?? {})) return;
  const changes = changesFor(nextFlag(actor, null, health, true));
  // Foundry's own update: a game system's may work out the conditions again.
  await Actor.prototype.update.call(actor, changes, /** @type {never} */ ({ heft: true }));
  await showStatus(actor);
}

/**
 * While a status of Heft's stands, it follows the hit points, whoever changes them. Only the tab
 * that makes a change hears `preUpdateActor`, so exactly one follows it, with or without a GM.
 */
export function followHitPoints() {
  /** @type {Map<string, number | undefined>} */
  const timers = new Map();
  Hooks.on("preUpdateActor", (actor, _changed, options) => {
    if (!("heft" in options) && isFollowed(actor)) timers.set(actor.uuid, timers.get(actor.uuid));
  });
  Hooks.on("updateActor", (actor, _changed, _options, userId) => {
    clearTimeout(timers.get(actor.uuid));
    if (userId !== game.user.id) timers.delete(actor.uuid);
    if (!timers.has(actor.uuid)) return;
    const later = () => {
      timers.delete(actor.uuid);
      follow(actor).catch((error) => console.warn("Heft |", error));
    };
    timers.set(actor.uuid, window.setTimeout(later, SETTLE_MS));
  });
}
