// Hit points and AC. The system's own Apply always asks or posts, so Heft writes its result itself.

import { localize } from "../../foundry/text.js";
import { health, maximum } from "../shared/d20.js";
import { QUIETLY, recount, updateExactly } from "./actors.js";
import { damageHelper } from "./classes.js";
import { pools } from "./pools.js";

const LOWEST_HP = -100;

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
 * @param {OrderOf<"assess"> & {nonlethal: boolean}} hit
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

/** @type {Wounds} */
export const wounds = {
  health,
  maximum,
  pools,
  calculate(actor, hit) {
    const { lethal, nonlethal, why, pools: used } = afterDefences(actor, hit);
    const drains = used.map((/** @type {SystemData} */ use) => ({
      pool: use.id,
      points: use.value,
    }));
    return { lethal, nonlethal, drains, reduced_by: why.map((one) => localize(`Reduced.${one}`)) };
  },
  // A sheet may hold a fraction, which the game rounds down.
  asStored: ({ hp, temp, nonlethal }) => ({
    hp: Math.max(LOWEST_HP, Math.floor(hp)),
    temp: Math.floor(temp),
    nonlethal: Math.floor(nonlethal),
  }),
  healthAfter(actor, changed) {
    const now = health(actor);
    const { value, temp, nonlethal } = changed.system?.attributes?.hp ?? {};
    return { hp: value ?? now.hp, temp: temp ?? now.temp, nonlethal: nonlethal ?? now.nonlethal };
  },
  // Not the system's update, which would judge by its own rule who is dying or dead.
  write: (actor, { hp, temp, nonlethal }, changes, options) =>
    updateExactly(
      actor,
      { "system.attributes.hp": { value: hp, temp, nonlethal }, ...changes },
      options,
    ),
  // With its timeline off the buff stays out of the combat tracker. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: { active: true, buffType: "temp", changes: [[String(value), "ac", "ac", "untyped"]] },
  }),
  itemOptions: QUIETLY,
  recount,
};
