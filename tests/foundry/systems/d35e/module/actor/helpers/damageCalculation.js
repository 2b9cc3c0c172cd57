import { DAMAGE_TYPES } from "../../cache.js";

const STRIKES_INCORPOREAL = ["energy-positive", "energy-negative", "energy-force"];

const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);
const halved = (amount, applyHalf) => (applyHalf ? Math.floor(amount / 2) : amount);
const poolUse = (row, value) => (value && row?.isPool ? [{ id: row.providedBy, value }] : []);

function comparison(before, after) {
  return {
    lower: after < before,
    higher: after > before,
    equal: after === before,
    displayDamage: Math.abs(after),
    isHealing: after < 0,
  };
}

function physicalDamage(parts, { dr, bypassedDr, hasRegeneration, baseIsNonLethal, applyHalf }) {
  const uids = parts.map((part) => part.damageTypeUid).filter(Boolean);
  const bypassed = new Set([
    ...bypassedDr,
    ...uids.flatMap((uid) => DAMAGE_TYPES.get(uid).bypasses),
  ]);
  const overcome = dr.filter((row) => bypassed.has(row.uid));
  const eitherOvercome = overcome.some((row) => row.or);
  const strength = (row) => (row?.immunity ? Number.POSITIVE_INFINITY : (row?.value ?? 0));
  const appliedDR = dr
    .filter((row) => !overcome.includes(row) && !(eitherOvercome && row.or))
    .reduce((best, row) => (row.immunity || strength(row) > strength(best) ? row : best), null);

  const before = parts.length
    ? Math.max(
        1,
        sum(parts, (part) => part.roll.total),
      )
    : 0;
  const dealt = halved(before, applyHalf);
  const after = Math.max(0, dealt - strength(appliedDR));
  const nonLethal =
    baseIsNonLethal || uids.includes("damage-nonlethal") || (hasRegeneration && !overcome.length);
  return {
    before,
    after,
    nonLethal,
    appliedDR,
    pool: poolUse(appliedDR, dealt - after),
  };
}

/** What is left of one energy, as `[hit points, nonlethal, what the card says]`. */
function resisted(dealt, row, heals, regenerates) {
  const left = Math.max(0, dealt - (row?.value ?? 0));
  const signed = heals ? -left : left;
  if (row?.immunity) return [0, 0, "Immunity"];
  if (regenerates) return signed > 0 ? [0, left, "Nonlethal"] : [signed, 0, row?.value ?? 0];
  if (row?.vulnerable) return [Math.floor(signed * 1.5), 0, "Vulnerability"];
  if (row?.half) return [Math.ceil(signed / 2), 0, "Half"];
  return [signed, 0, signed === dealt ? "No resistance" : (row?.value ?? 0)];
}

function energyDamage({ damageTypeUid: uid, roll }, actor, { er, hasRegeneration, applyHalf }) {
  const row = er.find((each) => each.uid === uid);
  const healing =
    actor.system.attributes.creatureType === "undead" ? "energy-negative" : "energy-positive";
  const nonLethal = hasRegeneration && !row?.lethal;
  const dealt = halved(roll.total, applyHalf);
  const [after, subdual, value] = resisted(
    dealt,
    row,
    [healing, "damage-healing"].includes(uid),
    nonLethal,
  );
  const { name } = DAMAGE_TYPES.get(uid);
  const line = {
    uid,
    name,
    before: roll.total,
    after,
    value,
    nonLethal,
    ...comparison(roll.total, after),
  };
  return { line, subdual, pool: poolUse(row, dealt - after) };
}

/** What merged parts do to an actor. A type id that the system does not know is a TypeError. */
export function calculateDamage(actor, parts, terms, { enh, incorporeal }) {
  const isEnergy = ({ damageTypeUid: uid }) => uid && DAMAGE_TYPES.get(uid).energy;
  const counts = (part) => !(terms.noPrecision && part.damageTypeUid === "damage-precision");
  const base = physicalDamage(
    parts.filter((part) => !isEnergy(part) && counts(part)),
    terms,
  );
  const energies = parts.filter(isEnergy).map((part) => energyDamage(part, actor, terms));
  const lines = energies.map(({ line }) => line);

  const ghostTouch = incorporeal || lines.some(({ uid }) => STRIKES_INCORPOREAL.includes(uid));
  const incorporealRolled = Boolean(actor.system.traits.incorporeal) && !ghostTouch;
  const chance = Math.random();
  const incorporealMiss = incorporealRolled && (chance < 0.5 || enh < 1);
  const landed = (amount) => (incorporealMiss ? 0 : amount);

  const baseAfterDR = landed(base.nonLethal ? 0 : base.after);
  const energyDamageBeforeEr = sum(lines, (line) => line.before);
  const energyDamageAfterEr = landed(sum(lines, (line) => line.after));
  const beforeDamage = base.before + energyDamageBeforeEr;
  const damage = baseAfterDR + energyDamageAfterEr;
  return {
    beforeDamage,
    damage,
    ...comparison(beforeDamage, damage),
    nonLethalDamage: landed(
      (base.nonLethal ? base.after : 0) + sum(energies, (each) => each.subdual),
    ),
    baseIsNonLethal: base.nonLethal,
    baseBeforeDR: base.before,
    baseAfterDR,
    appliedDR: base.appliedDR,
    energyDamage: lines,
    energyDamageBeforeEr,
    energyDamageAfterEr,
    incorporealRoll: Math.floor(chance * 100),
    incorporealRolled,
    incorporealMiss,
    damagePoolPossibleReductionsUpdate: [base, ...energies].flatMap(({ pool }) => pool),
  };
}
