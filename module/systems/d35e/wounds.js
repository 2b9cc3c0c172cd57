// Hit points and AC. The system's own Apply always asks or posts, so Heft writes its result itself.

import { receiptsOn } from "../../effects/receipts.js";
import { localize } from "../../foundry/text.js";
import { health, maximum } from "../shared/d20.js";
import { classes } from "./classes.js";

const LOWEST_HP = -100;

/**
 * The conditions that the system sets when hit points come to this. It never clears them.
 * @param {SystemData} actor
 * @param {Health} health
 * @returns {Record<string, boolean>}
 */
const woundConditions = (actor, { hp, nonlethal }) => ({
  dead: hp <= -10,
  dying: hp < 0 && hp > -10,
  staggered: nonlethal === maximum(actor),
  unconscious: hp < 0 || nonlethal > maximum(actor),
  helpless: hp < 0 || nonlethal > maximum(actor),
});

/**
 * @param {SystemData} actor
 * @param {Health} health
 * @param {string[]} [ended]  Conditions to clear.
 */
const setHealth = (actor, { hp, temp, nonlethal }, ended = []) =>
  actor.update(
    {
      "system.attributes.hp.value": hp,
      "system.attributes.hp.temp": temp,
      "system.attributes.hp.nonlethal": nonlethal,
      ...Object.fromEntries(ended.map((id) => [`system.attributes.conditions.${id}`, false])),
    },
    { heft: true },
  );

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
  const result = classes.ActorDamageHelper.calculateDamageToActor(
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
 * What an undo needs to give a pool, such as stoneskin's, its points back.
 * @param {SystemData} actor
 * @param {{id: string, value: number}} use
 */
function poolRecord(actor, { id, value }) {
  const item = actor.items.get(id);
  const { current, deleteOnDamagePoolEmpty } = item.system.damagePool;
  const emptied = value >= current;
  const deleted = emptied && deleteOnDamagePoolEmpty ? item.toObject() : null;
  return { id, taken: Math.min(value, current), emptied, deleted };
}

/**
 * @param {SystemData} actor
 * @param {ReturnType<typeof poolRecord>} record
 */
async function refillPool(actor, { id, taken, emptied, deleted }) {
  const item = actor.items.get(id);
  if (item) {
    const current = Number(item.system.damagePool.current) + taken;
    await item.update({
      "system.damagePool.current": current,
      ...(emptied && { "system.active": true }),
    });
  } else if (deleted) await actor.createEmbeddedDocuments("Item", [deleted], { keepId: true });
}

/**
 * @param {SystemData} actor
 * @param {HitOrder} hit
 * @returns {Calculation}
 */
function calculate(actor, hit) {
  const { lethal, nonlethal, why, pools } = afterDefences(actor, hit);
  const before = health(actor);
  const wounded = woundConditions(actor, before);
  const { conditions } = actor.system.attributes;
  // Once a wound would cause a condition anyway, only the hit before knows where it came from.
  const earlier = receiptsOn(actor).findLast((kept) => kept?.receipt?.system?.unrelated);
  const isUnrelated = (/** @type {string} */ id) =>
    conditions[id] && (!wounded[id] || earlier?.receipt.system.unrelated.includes?.(id));
  return {
    lethal,
    nonlethal,
    reduced_by: why.map((reason) => localize(`Reduced.${reason}`)),
    system: {
      pools: pools.map((/** @type {SystemData} */ use) => poolRecord(actor, use)),
      // A sleeper was unconscious for reasons of its own, and stays so after an undo.
      unrelated: Object.keys(wounded).filter(isUnrelated),
    },
    async apply(credit) {
      const forgiven = Math.min(credit, Math.max(0, lethal));
      const loss = lethal - forgiven;
      const bruises = Math.max(0, nonlethal - (credit - forgiven));
      const soaked = Math.max(0, Math.min(before.temp, loss));
      const highest = Math.max(before.hp, maximum(actor));
      await setHealth(actor, {
        hp: Math.max(LOWEST_HP, Math.min(highest, before.hp - loss + soaked)),
        temp: before.temp - soaked,
        // Healing takes off as much nonlethal damage.
        nonlethal: Math.max(0, before.nonlethal + bruises + Math.min(0, loss)),
      });
      if (pools.length) await actor.updateDamageReductionPoolItems(pools);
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
  async heal(actor, healed, { after = healed, system: { pools, unrelated } }) {
    const now = woundConditions(actor, health(actor));
    const then = woundConditions(actor, after);
    const ended = Object.entries(woundConditions(actor, healed))
      .filter(([id, stays]) => (now[id] || then[id]) && !stays && !unrelated.includes(id))
      .map(([id]) => id);
    await setHealth(actor, healed, ended);
    for (const pool of pools) await refillPool(actor, pool);
  },
  // With its timeline off the buff stays out of the combat tracker. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: { active: true, buffType: "temp", changes: [[String(value), "ac", "ac", "untyped"]] },
  }),
  recount: (/** @type {SystemData} */ actor) => actor.refresh(),
};
