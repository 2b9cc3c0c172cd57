// An actor's prepared data: the totals that the system computes from what is stored.
import { collectChanges, totalOf, valued } from "./changes.js";
import { CONDITIONS, config, DAMAGE_TYPES, sizeIndex, sum } from "./config.js";

const BAB_RATE = { high: 1, med: 0.75, low: 0.5 };
const MELEE_REACH = [0, 0, 0, 5, 5, 10, 15, 20, 30];
const TRAIT_LABELS = {
  di: DAMAGE_TYPES,
  dv: DAMAGE_TYPES,
  ci: config.conditionTypes,
  creatureTypes: config.creatureTypes,
  creatureSubtypes: config.creatureSubtypes,
  weaponProf: { simple: "Simple", martial: "Martial" },
};

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
const template = () => ({
  abilities: each(Object.keys(config.abilities), () => ({
    value: 10,
    damage: 0,
    drain: 0,
    userPenalty: 0,
  })),
  attributes: {
    ac: { normal: { ability: "dex" }, touch: { ability: "dex" }, flatFooted: {} },
    attack: { meleeAbility: "str", rangedAbility: "dex" },
    bab: {},
    hd: {},
    hp: { base: 0, offset: 0, temp: 0, nonlethal: 0 },
    vigor: { base: 0, offset: 0, temp: 0 },
    wounds: { base: 0, offset: 0 },
    naturalAC: 0,
    quadruped: null,
    sr: { formula: "" },
    speed: each(["land", "climb", "swim", "burrow", "fly"], (mode) => ({
      base: mode === "land" ? 30 : 0,
    })),
  },
  details: { height: "", weight: "" },
  skills: { acr: { rank: 0 } },
  traits: {
    size: "med",
    stature: "tall",
    senses: { si: false, tr: { value: 0 }, bs: { value: 0 }, custom: "" },
    hardness: 0,
    regen: "",
    dr: { value: [], custom: "" },
    eres: { value: [], custom: "" },
  },
});

/** `base` may be version 10's `{value, custom}`, which the system ignores until it is migrated. */
function trait(base, granted, labels) {
  const all = [...(Array.isArray(base) ? base : []), ...granted];
  return {
    base,
    standard: new Set(all.filter((id) => id in labels)),
    custom: new Set(all.filter((id) => !(id in labels))),
    get total() {
      return this.standard.union(this.custom);
    },
    get names() {
      return [...this.total].map((id) => labels[id] ?? id);
    },
  };
}

export function prepareBase(actor) {
  actor.system = foundry.utils.mergeObject(template(), actor.system);
  const { traits } = actor.system;
  traits.size = { base: traits.size, value: sizeIndex(traits.size) };
}

function prepareTraits(actor) {
  const { traits, attributes } = actor.system;
  const active = actor.items.filter((item) => item.isActive);
  for (const [key, labels] of Object.entries(TRAIT_LABELS)) {
    const isGranted = key.startsWith("creature") || key === "weaponProf";
    const granted = isGranted ? active.flatMap((item) => item.system[key] ?? []) : [];
    traits[key] = trait(traits[key] ?? [], granted, labels);
  }
  for (const type of ["humanoid", "undead", "construct"])
    traits[type] = traits.creatureTypes.standard.has(type);
  traits.living = !traits.undead && !traits.construct;
  attributes.quadruped ??= actor.race?.system.quadruped ?? false;

  for (const id of active.flatMap((item) => item.system.conditions ?? [])) actor.statuses.add(id);
  if (traits.creatureSubtypes.standard.has("incorporeal")) actor.statuses.add("incorporeal");
  actor.system.conditions = each(Object.keys(CONDITIONS), (id) => actor.statuses.has(id));
  actor.changeFlags = { loseDexToAC: [...actor.statuses].some((id) => CONDITIONS[id]?.losesDex) };
}

function prepareSenses(actor, bonus) {
  const { senses } = actor.system.traits;
  senses.si ||= actor.items.some(
    ({ isActive, system }) => isActive && system.changeFlags?.seeInvisibility,
  );
  for (const key of ["tr", "bs"]) senses[key].total = senses[key].value + bonus(`sense${key}`);
}

function prepareClasses(actor) {
  const { bab, hd } = actor.system.attributes;
  const classes = actor.itemTypes.class.map((item) => item.system);
  actor.classes = Object.fromEntries(classes.map(({ tag, level }) => [tag, { level }]));
  hd.total = sum(classes.map(({ level }) => level));
  bab.total =
    (bab.value ?? 0) + sum(classes.map((one) => Math.floor(one.level * (BAB_RATE[one.bab] ?? 0))));
}

function prepareAbilities(actor, bonus) {
  const motionless = [...actor.statuses].some((id) => CONDITIONS[id]?.dexIsZero);
  for (const [key, ability] of Object.entries(actor.system.abilities)) {
    ability.total = ability.value === null ? null : ability.value - ability.drain + bonus(key);
    if (key === "dex" && motionless) ability.total = 0;
    ability.penalty = bonus(`${key}Pen`) - ability.userPenalty;
    const lost = Math.floor(ability.damage / 2) + Math.floor(Math.abs(ability.penalty) / 2);
    ability.mod =
      ability.total === null ? 0 : Math.max(-5, Math.floor(ability.total / 2) - 5 - lost);
  }
}

function prepareArmorClass(actor, changesTo, bonus) {
  const { attributes, abilities } = actor.system;
  const limits = actor.itemTypes.equipment
    .filter((item) => item.isActive)
    .map((item) => item.system.armor?.dex ?? Infinity);
  const dex = Math.min(abilities.dex.mod, ...limits);
  attributes.maxDexBonus = limits.some(Number.isFinite) ? Math.min(...limits) : null;
  const general = changesTo("ac");
  const others = actor.changes.filter((one) => !["ac", "dex"].includes(one.target));
  actor.changes = [...others, ...general, ...changesTo("dex")];
  const base = 10 + Object.values(config.sizeMods)[actor.getRollData().size];
  const armor = bonus("aac") + bonus("sac") + bonus("nac");
  const unaware =
    totalOf(general.filter((one) => one.type !== "dodge" || one.value < 0)) + Math.min(0, dex);
  const aware = actor.changeFlags.loseDexToAC ? unaware : totalOf(general) + dex;
  attributes.ac.normal.total = base + armor + aware;
  attributes.ac.touch.total = base + aware + bonus("tac");
  attributes.ac.flatFooted.total =
    base +
    armor +
    totalOf(general.filter((one) => one.type !== "dodge")) +
    Math.min(0, dex) +
    bonus("ffac");
}

function prepareHealth(actor, bonus) {
  const { attributes, abilities } = actor.system;
  const { hp, vigor, wounds, hd } = attributes;
  const rolled = sum(actor.itemTypes.class.map((item) => item.system.hp ?? 0));
  hp.max = hp.base + rolled + abilities.con.mod * hd.total + bonus("mhp");
  vigor.max = vigor.base + rolled;
  wounds.max = wounds.base || 2 * abilities.con.total;
  for (const pool of [hp, vigor, wounds]) pool.value = pool.max + pool.offset;
}

function prepareReach(actor, bonus) {
  const { traits } = actor.system;
  const { size } = actor.getRollData();
  const counted = traits.stature !== "tall" && size > 4 ? size - 1 : size;
  const base = { melee: MELEE_REACH[counted], reach: counted === 2 ? 5 : 2 * MELEE_REACH[counted] };
  const total = each(["melee", "reach"], (key) => Math.max(0, base[key] + bonus("reach")));
  traits.reach = { base, natural: base, total };
}

export function prepareDerived(actor) {
  prepareTraits(actor);
  prepareClasses(actor);
  actor.changes = collectChanges(actor);
  const changesTo = (target) =>
    valued(
      actor.changes.filter((one) => one.target === target),
      actor.getRollData(),
    );
  const bonus = (target) => totalOf(changesTo(target));

  actor.system.traits.size.value += bonus("size");
  prepareAbilities(actor, bonus);
  prepareSenses(actor, bonus);
  prepareArmorClass(actor, changesTo, bonus);
  prepareHealth(actor, bonus);
  prepareReach(actor, bonus);
  const { sr } = actor.system.attributes;
  sr.total = (Number(sr.formula) || 0) + bonus("spellResist");
  for (const [mode, speed] of Object.entries(actor.system.attributes.speed)) {
    speed.total = speed.base ? speed.base + bonus(`${mode}Speed`) + bonus("allSpeeds") : 0;
  }
}
