// Hit points and AC. The system's own Apply always asks or posts, so Heft writes its result itself.

import { localize } from "../../foundry/text.js";
import { health, maximum } from "../shared/d20.js";
import { QUIETLY, recount, updateActor, updateExactly } from "./actors.js";
import { damageHelper } from "./classes.js";
import { conditionsAfterUndo, conditionsRecord } from "./conditions.js";
import { drainPools, poolRecord, refillPools } from "./pools.js";

const LOWEST_HP = -100;

/**
 * Only what changes: the system judges a creature dying anew whenever it is told its hit points.
 * @param {SystemData} actor
 * @param {Health} wanted
 */
function healthChanges(actor, { hp, temp, nonlethal }) {
  const now = health(actor);
  return {
    ...(hp !== now.hp && { "system.attributes.hp.value": hp }),
    ...(temp !== now.temp && { "system.attributes.hp.temp": temp }),
    ...(nonlethal !== now.nonlethal && { "system.attributes.hp.nonlethal": nonlethal }),
  };
}

/**
 * Runs the system's calculation with each defence rounded down, as the game rounds every fraction.
 * The system would take 2.5 points off a hit for a DR formula of `5/2`.
 * @param {SystemData[]} args
 */
function calculateDamage(...args) {
  const name = /** @type {never} */ ("D35E.DamageRoll.preCalculateDamage");
  /** @type {(actor: SystemData, copies: SystemData) => void} */
  const roundDown = (_actor, { dr, er }) => {
    for (const row of [...dr, ...er]) row.value = Math.floor(row.value || 0);
  };
  const hook = Hooks.on(name, /** @type {never} */ (roundDown));
  try {
    return damageHelper.calculateDamageToActor(...args);
  } finally {
    Hooks.off(name, hook);
  }
}

/**
 * Why what lands is not what was dealt.
 * @param {SystemData} actor
 * @param {SystemData} result
 * @param {boolean} nonlethal  Whether the blow was meant to be.
 */
function reasons({ system }, result, nonlethal) {
  /** @type {SystemData[]} */
  const energies = result.energyDamage;
  const rows = energies.map(({ uid }) =>
    system.combinedResistances?.find((/** @type {SystemData} */ row) => row.uid === uid),
  );
  const regenerates = system.traits.regen && result.nonLethalDamage > 0;
  return Object.entries({
    physical: result.appliedDR && result.baseBeforeDR > 0,
    immunized: rows.some((row) => row?.immunity),
    energy: rows.some((row) => row?.value > 0 && !row.immunity),
    vulnerable: energies.some((line) => line.higher),
    healed: energies.some((line) => line.after < 0),
    regeneration: regenerates && (!nonlethal || energies.some((line) => line.nonLethal)),
  }).flatMap(([reason, applies]) => (applies ? [reason] : []));
}

/**
 * What the target's defences let through, by the system's own read-only calculation.
 * @param {SystemData} actor
 * @param {HitOrder} hit
 */
function afterDefences(actor, { parts, nonlethal, exact, bypass }) {
  if (exact) {
    const all = parts.reduce((sum, { amount }) => sum + amount, 0);
    return { lethal: nonlethal ? 0 : all, nonlethal: nonlethal ? all : 0, why: [], pools: [] };
  }
  const result = calculateDamage(
    actor,
    parts.map(({ amount, types }) => ({ damageTypeUid: types[0], roll: { total: amount } })),
    { system: bypass.material },
    bypass.alignment,
    bypass.enh,
    nonlethal,
    false,
    // Heft has rolled a magic weapon's chance to pass through already. The system must not again.
    bypass.incorporeal || Boolean(actor.system.traits.incorporeal && bypass.enh >= 1),
    false,
  );
  const missed = result.incorporealMiss;
  return {
    lethal: result.damage,
    nonlethal: result.nonLethalDamage,
    why: missed ? ["incorporeal"] : reasons(actor, result, nonlethal),
    pools: missed ? [] : result.damagePoolPossibleReductionsUpdate,
  };
}

/**
 * @param {SystemData} actor
 * @param {HitOrder} hit
 * @returns {Calculation}
 */
function calculate(actor, hit) {
  const { lethal, nonlethal, why, pools } = afterDefences(actor, hit);
  const { hp, temp, nonlethal: bruised } = health(actor);
  // A sheet may hold a fraction, which the game rounds down.
  const before = { hp: Math.floor(hp), temp: Math.floor(temp), nonlethal: Math.floor(bruised) };
  const drained = pools.map((/** @type {SystemData} */ use) => poolRecord(actor, use));
  return {
    lethal,
    nonlethal,
    reduced_by: why.map((reason) => localize(`Reduced.${reason}`)),
    system: { pools: drained, ...conditionsRecord(actor) },
    async apply(credit) {
      const forgiven = Math.min(credit, Math.max(0, lethal));
      const loss = lethal - forgiven;
      const bruises = Math.max(0, nonlethal - (credit - forgiven));
      const soaked = Math.max(0, Math.min(before.temp, loss));
      const highest = Math.max(before.hp, maximum(actor));
      const changes = healthChanges(actor, {
        hp: Math.max(LOWEST_HP, Math.min(highest, before.hp - loss + soaked)),
        temp: before.temp - soaked,
        // Healing takes off as much nonlethal damage.
        nonlethal: Math.max(0, before.nonlethal + bruises + Math.min(0, loss)),
      });
      // The system would turn a corpse with −1 to −9 hit points into a dying creature.
      const update = actor.system.attributes.conditions.dead ? updateExactly : updateActor;
      if (Object.keys(changes).length) await update(actor, changes, { heft: true });
      await drainPools(actor, drained);
    },
  };
}

/** @type {Wounds} */
export const wounds = {
  health,
  maximum,
  calculate,
  healthAfter(actor, changed, options) {
    // Every update of this system's carries the whole actor, hit points and all.
    if (!options.heft) return null;
    const now = health(actor);
    const { value, temp, nonlethal } = changed.system?.attributes?.hp ?? {};
    if ((value ?? temp ?? nonlethal) === undefined) return null;
    return { hp: value ?? now.hp, temp: temp ?? now.temp, nonlethal: nonlethal ?? now.nonlethal };
  },
  async heal(actor, healed, hit) {
    const conditions = Object.entries(conditionsAfterUndo(actor, healed, hit));
    const changes = {
      ...healthChanges(actor, healed),
      ...Object.fromEntries(
        conditions.map(([id, on]) => [`system.attributes.conditions.${id}`, on]),
      ),
    };
    await updateExactly(actor, changes, { heft: true });
    await refillPools(actor, hit.system.pools);
    await recount(actor);
  },
  // With its timeline off the buff stays out of the combat tracker. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: { active: true, buffType: "temp", changes: [[String(value), "ac", "ac", "untyped"]] },
  }),
  itemOptions: QUIETLY,
  recount,
};
