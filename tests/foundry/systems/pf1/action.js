// One way to use an item: its attack routine, its attack roll and its damage.
import { change, stacked, valued } from "./changes.js";
import { config, sum } from "./config.js";
import { DamagePartModel } from "./damage-part.js";
import { D20RollPF, DamageRoll, RollPF } from "./dice.js";
import { convertDistance } from "./settings.js";

/** For each kind of attack, the targets of the changes that reach it, besides the melee or ranged ones. */
const KINDS = {
  mwak: ["wattack", "wdamage", "mwdamage"],
  rwak: ["wattack", "wdamage", "rwdamage"],
  twak: ["wattack", "tattack", "wdamage", "twdamage"],
  msak: ["sattack", "sdamage"],
  rsak: ["sattack", "sdamage"],
  mcman: ["cmb"],
  rcman: ["cmb"],
};

const defaults = () => ({
  name: "Action",
  actionType: "other",
  activation: { type: "nonaction" },
  ability: { critRange: 20, critMult: 2, damageMult: null },
  damage: { parts: [], critParts: [], nonCritParts: [] },
  extraAttacks: { manual: [], formula: {} },
  naturalAttack: { primary: true, secondary: { damageMult: 0.5 } },
  powerAttack: { multiplier: null, damageBonus: 2, critMultiplier: 1 },
  range: { maxIncrements: 1 },
  enh: { value: null },
  material: { normal: {}, addon: [] },
  alignments: { lawful: null, chaotic: null, good: null, evil: null },
  ammo: {},
  save: {},
  duration: {},
  target: {},
  notes: { effect: [], footer: [] },
  measureTemplate: {},
  conditionals: [],
  touch: false,
  nonlethal: false,
});

const lowest = (formula, data) =>
  RollPF.safeRollSync(`${formula || 0}`, data, null, {}, { minimize: true }).total;

export class ItemAction {
  #data;

  constructor(source, item) {
    const data = foundry.utils.mergeObject(defaults(), foundry.utils.deepClone(source));
    this.#data = data;
    Object.assign(this, data);
    Object.defineProperty(this, "item", { value: item });
    for (const [list, parts] of Object.entries(data.damage))
      data.damage[list] = parts.map((part) => new DamagePartModel(part));
    this.conditionals = new foundry.utils.Collection(
      data.conditionals.map((one) => [one._id, { ...one, id: one._id }]),
    );
    data.ammo.type = data.ammo.type || item.system.ammo?.type || null;
    data.ammo.cost = data.ammo.type ? (data.ammo.cost ?? 1) : 0;
    if (data.ability.attack === "_default") data.ability.attack = this.isRanged ? "dex" : "str";
    if (!this.hasAttack || !(item.isPhysical || item.subType === "weapon"))
      data.ability.damageMult ??= 1;
  }

  get id() {
    return this._id;
  }

  get uuid() {
    return `${this.item.uuid}.Action.${this.id}`;
  }

  get actor() {
    return this.item.actor;
  }

  get hasAttack() {
    return this.actionType in KINDS;
  }

  get hasDamage() {
    return this.damage.parts.length > 0;
  }

  get hasTemplate() {
    return Boolean(this.measureTemplate.type && this.measureTemplate.size);
  }

  get misfire() {
    return this.ammo.misfire ?? this.item.system.ammo?.misfire ?? 0;
  }

  get isHealing() {
    return this.actionType === "heal" && this.hasDamage;
  }

  get isRanged() {
    return ["rwak", "twak", "rsak", "rcman"].includes(this.actionType);
  }

  get isSpell() {
    return ["msak", "rsak", "spellsave"].includes(this.actionType);
  }

  get isCombatManeuver() {
    return this.actionType.endsWith("cman");
  }

  get critRange() {
    if (!this.ability.critRange) return null;
    return this.item.isBroken || this.isCombatManeuver ? 20 : this.ability.critRange;
  }

  get enhancementBonus() {
    return this.enh.value ?? this.item.system.enh ?? null;
  }

  get normalMaterial() {
    const { normal, base } = this.item.system.material ?? {};
    return this.material.normal.value || normal?.value || base?.value || null;
  }

  get addonMaterial() {
    return new Set(
      this.material.addon.length ? this.material.addon : this.item.system.material?.addon,
    );
  }

  get maxRange() {
    return this.getRange({ type: "max" });
  }

  get minRange() {
    return this.getRange({ type: "min" });
  }

  getRange({ type = "single" } = {}) {
    const { units, value, maxIncrements } = this.range;
    const { total, natural } = this.actor.system.traits.reach;
    if (type === "min") return units === "reach" ? convertDistance(natural.melee)[0] : 0;
    if (!units) return null;
    const feet =
      { melee: total.melee, touch: total.melee, reach: total.reach }[units] ??
      lowest(value, this.getRollData());
    return convertDistance(feet)[0] * (type === "max" ? maxIncrements : 1);
  }

  getRollData() {
    const data = { ...this.item.getRollData(), action: foundry.utils.deepClone(this.#data) };
    data.sizeBonus = Object.values(
      this.isCombatManeuver ? config.sizeSpecialMods : config.sizeMods,
    )[data.size];
    data.bab = data.attributes.bab.total;
    Hooks.callAll("pf1GetRollData", this, data);
    return data;
  }

  getDC(data) {
    const own = lowest(this.save.dc, data);
    return this.item.type === "spell" ? 10 + (this.item.system.level ?? 1) + own : own;
  }

  getPowerAttackMult({ rollData = this.getRollData() } = {}) {
    const { powerAttack, naturalAttack, ability, held } = rollData.action;
    if (powerAttack.multiplier) return powerAttack.multiplier;
    if (this.item.subType !== "natural")
      return config.abilityDamageHeldMultipliers[held || rollData.item.held] ?? 1;
    if (!naturalAttack.primary) return 0.5;
    return ability.damageMult >= 1.5 ? 1.5 : 1;
  }

  /** The actor's changes to this action's "attack" or "damage", with the weapon's own enhancement. */
  #changes(what) {
    const natural = this.item.subType === "natural";
    const own = (KINDS[this.actionType] ?? []).filter(
      (target) => !(natural && target === "wattack"),
    );
    const targets = [
      what,
      `${this.isRanged ? "r" : "m"}${what}`,
      ...own.filter((target) => target.endsWith("damage") === (what === "damage")),
    ];
    if (natural) targets.push(`n${what}`);
    if (what === "attack") targets.push("~attackCore");
    const enhancement =
      this.enhancementBonus || (what === "attack" && this.item.system.masterwork ? 1 : 0);
    const changes = this.actor.changes.filter((one) => targets.includes(one.target));
    return enhancement
      ? [...changes, change(what, enhancement, "enh", "Enhancement Bonus")]
      : changes;
  }

  #defaultModifiers(target) {
    const chosen = this.conditionals.filter((one) => one.default);
    return chosen.flatMap(({ modifiers, name }) =>
      modifiers.filter((one) => one.target === target).map((one) => ({ ...one, name })),
    );
  }

  get allDamageSources() {
    const conditional = this.#defaultModifiers("damage").map((one) =>
      change("damage", one.formula, one.type, one.name),
    );
    const broken = this.item.isBroken ? [change("damage", -2, "untyped", "Broken")] : [];
    return stacked(
      valued([...this.#changes("damage"), ...conditional, ...broken], this.getRollData()),
    );
  }

  #sheetBonus(data) {
    const secondary = this.item.subType === "natural" && !this.naturalAttack.primary;
    const formulas = [
      data.sizeBonus,
      data.abilities[this.ability.attack]?.mod,
      this.attackBonus,
      this.item.isBroken && -2,
      !this.item.isProficient && -4,
      secondary && (this.naturalAttack.secondary.attackBonus || -5),
      ...stacked(valued(this.#changes("attack"), data)).map((one) => one.value),
      ...this.#defaultModifiers("attack")
        .filter((one) => one.subTarget === "allAttack")
        .map((one) => one.formula),
    ];
    return sum(formulas.map((formula) => lowest(formula, data)));
  }

  #extraAttacks(data) {
    const { type, manual, formula } = this.extraAttacks;
    const series = (count, make) =>
      Array.from({ length: Math.max(0, count) }, (_, index) => make(index + 1));
    const iteratives = series(Math.min(3, Math.ceil(data.bab / 5) - 1), (n) => ({
      bonus: `(${n} * -5)[Iterative]`,
    }));
    // No two attacks share a label.
    const skipped = Number(formula.label?.replace("{0}", 1) === this.attackName);
    const custom = [
      ...manual.map((one) => ({ bonus: one.formula, label: one.name })),
      ...series(lowest(formula.count, data), (n) => ({
        bonus: `(${(formula.bonus || "0").replace("@formulaicAttack", n)})`,
        label: formula.label?.replace("{0}", n + skipped),
      })),
    ];
    return { standard: iteratives, advanced: [...iteratives, ...custom], custom }[type] ?? [];
  }

  getAttacks({
    full = true,
    rollData = this.getRollData(),
    resolve = false,
    bonuses = false,
  } = {}) {
    const attacks = [
      { bonus: "0", label: this.attackName },
      ...(full ? this.#extraAttacks(rollData) : []),
    ];
    const shared = bonuses ? this.#sheetBonus(rollData) : 0;
    return attacks.map(({ bonus, label }, index) => ({
      label: label || `Attack #${index + 1}`,
      bonus: resolve ? lowest(bonus, rollData) + shared : bonus,
    }));
  }

  async rollAttack({ data = this.getRollData(), extraParts = [], extraChanges = [] } = {}) {
    const ability = data.action.ability.attack;
    const parts = [
      data.sizeBonus && "@sizeBonus[Size]",
      data.abilities[ability]?.mod && `@abilities.${ability}.mod[${config.abilities[ability]}]`,
      ...extraParts,
      data.action.attackBonus,
    ].filter((part) => part && part !== "0");
    const changes = [...this.#changes("attack"), ...extraChanges];
    const rollConfig = { proficient: this.item.isProficient, secondaryPenalty: "0" };
    const options = { critical: this.critRange };
    if (this.ammo.cost && this.misfire) options.misfire = this.misfire;
    Hooks.call("pf1PreAttackRoll", this, rollConfig, data, options, parts, changes);

    const bonuses = stacked(valued(changes, data)).filter((one) => one.value);
    const formula = [
      data.d20 || "1d20",
      ...parts,
      ...bonuses.map((one) => `${one.value}[${one.flavor}]`),
      ...(rollConfig.proficient ? [] : ["-4[Not proficient]"]),
    ].join(" + ");
    const roll = await new D20RollPF(formula, data, options).evaluate();
    Hooks.call("pf1AttackRoll", this, roll, rollConfig);
    return roll;
  }

  async rollDamage({
    data = this.getRollData(),
    critical = false,
    extraParts = [],
    conditionalParts = {},
  } = {}) {
    const { ability, held } = data.action;
    data.critMult = critical ? ability.critMult : 1;
    const partsOf = (list, type) => [
      ...this.damage[list].map((part) => ({
        base: part.formula,
        extra: [],
        damageType: part.types,
        type,
      })),
      ...(conditionalParts[`damage.${type}`] ?? []).map(([base, damageType]) => ({
        base,
        extra: [],
        damageType,
        type,
      })),
    ];
    const parts = [
      ...partsOf("parts", "normal"),
      ...(critical ? partsOf("critParts", "crit") : partsOf("nonCritParts", "nonCrit")),
    ];
    const changes = this.isHealing ? [] : this.#changes("damage");
    if (this.item.isBroken) parts[0].extra.push("-2[Broken]");
    Hooks.call("pf1PreDamageRoll", this, data, parts, changes);

    parts[0].extra.push(
      ...stacked(valued(changes, data)).map((one) => `(${one.value})[${one.flavor}]`),
    );
    if (ability.damage in data.abilities) {
      const modifier = Math.min(data.abilities[ability.damage].mod, ability.max ?? Infinity);
      const times =
        ability.damageMult ?? config.abilityDamageHeldMultipliers[held || data.item.held] ?? 1;
      data.ablDamage = modifier < 0 ? modifier : Math.floor(modifier * times);
      parts[0].extra.push(`@ablDamage[${config.abilities[ability.damage]}]`);
    }
    const rolls = [];
    for (const [index, { base, extra, damageType, type }] of parts.entries()) {
      const formula = (index ? [base] : [base, ...extra, ...extraParts]).join(" + ");
      if (formula) rolls.push(await new DamageRoll(formula, data, { damageType, type }).evaluate());
    }
    return rolls;
  }

  use(options = {}) {
    return this.item.use({ ...options, actionId: this.id });
  }
}
