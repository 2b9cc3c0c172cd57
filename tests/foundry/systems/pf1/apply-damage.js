// The arithmetic of the system's damage dialog, which works without being drawn.
import { config, DAMAGE_TYPES, ENERGY, PHYSICAL, sum, TREATED_AS, titled } from "./config.js";
import { DamagePartModel } from "./damage-part.js";

const hasAny = (set, ids) => ids.some((id) => set.has(id));

/** Instances of the same types are added into the first of them, in place, as the system does. */
function merged(instances) {
  for (const instance of instances) {
    const first = instances.find(
      (other) => other.value !== 0 && !other.types.symmetricDifference(instance.types).size,
    );
    if (!first || first === instance) continue;
    first.value += instance.value;
    instance.value = 0;
  }
  return instances.filter((instance) => instance.value !== 0);
}

/** The magic, materials and alignments with which an action strikes. */
function qualitiesOf(action) {
  if (!action) return [];
  const enhancement = action.enhancementBonus || 0;
  const magicBody =
    action.item?.subType === "natural" &&
    action.actor?.system.traits.dr.value.some(({ types }) => types.includes("magic"));
  const materials = [action.normalMaterial, ...action.addonMaterial];
  const aligned = (key) =>
    action.item && (action.alignments?.[key] ?? action.item.alignments?.[key]);
  return [
    (enhancement > 0 || magicBody) && "magic",
    ...materials.flatMap((id) => [id, TREATED_AS[id]]),
    ...Object.entries(config.enhancementMaterialPenetration).flatMap(([needed, ids]) =>
      needed <= enhancement ? ids : [],
    ),
    ...Object.keys(config.damageResistances).filter(aligned),
  ].filter(Boolean);
}

function resistances({ value, custom }, isDR) {
  const entry = (amount, ids, name, more) => {
    const label = isDR ? `${amount}/${name || "–"}` : `${name} ${amount}`;
    return { amount, value: amount, typeIds: new Set(ids), label, ...more };
  };
  const typed = value.map(({ amount, types: [first, second], operator }) => {
    const ids = [first, second].filter(Boolean);
    return entry(amount, ids, ids.map(titled).join(operator ? " or " : " and "), { operator });
  });
  const free = custom
    .split(";")
    .filter(Boolean)
    .map((words) => {
      return entry(Number(/\d+/.exec(words) ?? 0), [], words.replace(/\d+\s*\/?/, "").trim(), {
        custom: true,
      });
    });
  return [...free, ...typed];
}

const matches = ({ typeIds, operator }, present) =>
  typeIds.size > 0 && [...typeIds][operator ? "some" : "every"]((id) => present.has(id));

/** Spends one pool of reduction across the instances that it meets, in order. */
function absorb(pool, instances) {
  pool.active = instances.length > 0;
  pool.available = pool.value;
  for (const instance of instances) {
    const stopped = Math.max(0, Math.min(pool.available, instance.total));
    instance.total -= stopped;
    pool.available -= stopped;
  }
  return pool.value - pool.available;
}

export class ApplyDamage {
  constructor({ value, instances = [], targets, action }) {
    this.isHealing = value < 0;
    this.value = Math.abs(value);
    const whole = Object.assign(new DamagePartModel({ types: ["untyped"] }), { value: this.value });
    this.instances = merged(instances.length ? instances : [whole]);
    this.materials = new Set(qualitiesOf(action));
    this.isMagic = this.materials.has("magic");
    this.targets = new foundry.utils.Collection(
      targets.map((actor) => [actor.uuid, this.#entry(actor)]),
    );
  }

  #entry(actor) {
    const { traits } = actor.system;
    const instances = this.instances.map(({ types, value }) => ({
      types: [...types],
      typeIds: new Set(types),
      value,
      total: value,
      isPhysical: hasAny(types, PHYSICAL),
      isEnergy: hasAny(types, ENERGY),
    }));
    const exposed = this.isHealing ? [] : instances;
    const named = (trait, active) =>
      [...trait.standard]
        .filter((id) => exposed.some((one) => one.typeIds.has(id)))
        .map((id) => ({ id, label: DAMAGE_TYPES[id], active }));
    const [di, dv] = [named(traits.di, true), named(traits.dv, false)];
    const [dr, eres] = [resistances(traits.dr, true), resistances(traits.eres, false)];
    const hardness = {
      value: this.materials.has("adamantine") && traits.hardness <= 20 ? 0 : traits.hardness,
    };

    const immune = exposed.filter((one) =>
      di.some(({ id }) => one.types.every((type) => type === id)),
    );
    const immunized = sum(immune.map((one) => one.total));
    for (const one of immune) Object.assign(one, { immune: true, total: 0 });
    const stoppedBy = (pool) =>
      exposed.filter((one) => one.isPhysical && !matches(pool, one.typeIds.union(this.materials)));
    const resistedBy = (pool) =>
      exposed.filter((one) => one.isEnergy && matches(pool, one.typeIds));
    const reduction = {
      immunized,
      physical: sum(dr.map((pool) => absorb(pool, stoppedBy(pool)))),
      energy: sum(eres.map((pool) => absorb(pool, resistedBy(pool)))),
      hardness: absorb(
        hardness,
        exposed.filter((one) => one.isPhysical || one.isEnergy),
      ),
    };
    hardness.reduced = reduction.hardness;
    reduction.total = sum(Object.values(reduction));
    const total = sum(instances.map((one) => one.total));
    const name = actor.token?.name ?? actor.name;
    return {
      uuid: actor.uuid,
      actor,
      name,
      ratio: 1,
      value: total,
      total,
      instances,
      reduction,
      dr,
      eres,
      di,
      dv,
      hardness,
    };
  }
}
