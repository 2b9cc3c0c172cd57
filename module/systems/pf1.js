// Pathfinder 1e (`pf1` 11.10 and later): collects raw facts, and writes to its actors.

import { d20Facts, d20Needs, describes, health, maximum } from "../d20.js";
import { newDeclaration, spend } from "../declarations.js";
import { findFigure, generation, onHook, say, systemSetting } from "../foundry.js";
import { describeDie, describeTerms } from "../rolls.js";
import { ACTOR, needGlobal, needOnActors } from "../self-test.js";
import { freeText, proneEffect } from "../sheets.js";
import { stampFlags } from "../stamp.js";
import { declarationControls } from "../ui/declare.js";

const WEAPON_ACTIONS = ["mwak", "rwak", "twak"];
const DAMAGE_FIGURES =
  "tr.damage, tr:has(td.roll.damage), tr:has(th.attack-damage), td.roll.critical, tr:has(th.crit-confirm)";
const REDUCTIONS = ["immunized", "physical", "energy", "hardness"];

/**
 * By the system's ActionUse, since the dialog redraws and wipes what is kept in its form.
 * @type {WeakMap<object, import("../declarations.js").Declaration>}
 */
const declarations = new WeakMap();

/** @param {SystemData} action */
const isWeapon = (action) =>
  WEAPON_ACTIONS.includes(action.actionType) && action.hasDamage && action.item.type !== "spell";

/**
 * @param {SystemData} use
 * @returns {Figure}
 */
const figureOf = ({ actor, token }) => ({ actor, token: token ?? actor.token ?? null });

/** @param {SystemData} use */
function declarationOf(use) {
  const declaration = declarations.get(use) ?? newDeclaration(use.actor);
  declarations.set(use, declaration);
  return declaration;
}

/** @param {SystemData} dialog */
function drawDialog(dialog) {
  const use = dialog.actionUse;
  if (!isWeapon(use.action)) return;
  /** @type {SystemData[]} */
  const attacks = dialog.attacks;
  // Haste and Rapid Shot insert rows, so a choice is keyed on the row itself and not its index.
  const rows = attacks
    .filter((row) => row.type !== "manyshot")
    .map((id) => ({ id, label: id.label }));
  const options = { rows, melee: use.action.actionType === "mwak", weapon: use.item.name };
  const controls = declarationControls(figureOf(use), declarationOf(use), options);
  const buttons = dialog.element[0].querySelector("button[name=attack_full]")?.parentElement;
  if (controls) buttons?.before(controls);
  dialog.setPosition({ height: "auto" });
}

/**
 * Once rolled, a sizeRoll's last argument is the resized dice.
 * @param {SystemData} term
 */
const resized = (term) => ("fn" in term && term.fn === "sizeRoll" ? term.terms.at(-1) : null);

/** @param {SystemData} roll */
const describeDamage = (roll) => ({
  types: [...roll.options.damageType],
  when: roll.options.type,
  total: roll.total,
  terms: describeTerms(roll, resized),
});

/** @param {SystemData} roll */
const describeD20 = (roll) => ({ natural: roll.natural, total: roll.total });

/** @param {SystemData} use */
function stamp(use) {
  const { action, item, shared } = use;
  if (!isWeapon(action)) return;
  const armorAsDR = !systemSetting("critConfirm");
  /** @type {SystemData[]} */
  const rolled = shared.chatAttacks;
  /** @type {SystemData[]} */
  const rows = rolled.map((one) =>
    shared.attacks.find((/** @type {SystemData} */ row) => row.chatAttack === one),
  );
  const attack = {
    // As the players know it: the GM's browser has an unidentified weapon's true name.
    weapon: item.getName(true).slice(0, 200),
    item_type: item.type,
    action_type: action.actionType,
    touch: Boolean(action.touch),
    nonlethal: Boolean(action.nonlethal || item.system.properties?.nnl),
    charge: Boolean(shared.charge),
    multiplier: shared.rollData.action.ability.critMult ?? null,
    multiplier_bonus: shared.rollData.critMultBonus ?? 0,
    broken: Boolean(shared.rollData.item.broken),
    armor_as_dr: armorAsDR,
    formula: String(action.damage.parts[0]?.formula ?? "").slice(0, 200),
    rows: rolled.map((one, index) => ({
      label: String(rows[index]?.label ?? "").slice(0, 200),
      attack: one.attack ? describeD20(one.attack) : null,
      threat: one.attack?.options.critical ?? null,
      confirmation: one.hasCritConfirm && !armorAsDR ? describeD20(one.critConfirm) : null,
      damage: one.damage.rolls.map(describeDamage),
      critical: one.critDamage.rolls.map(describeDamage),
    })),
  };
  const targets = shared.targets.map((/** @type {SystemData} */ token) => token.document);
  const declared = rows.map((row) => declarationOf(use).of(row));
  const heft = stampFlags(figureOf(use), targets, declared, attack);
  shared.chatData.flags = { ...shared.chatData.flags, heft };
  spend(figureOf(use));
}

/**
 * What overcomes damage reduction, copied now: the weapon may be gone when the GM overrides.
 * @param {SystemData} action
 */
const bypassOf = (action) => ({
  enhancementBonus: action.enhancementBonus ?? 0,
  normalMaterial: action.normalMaterial ?? null,
  addonMaterial: [...action.addonMaterial],
  alignments: { ...action.alignments },
  item: { subType: action.item.subType, alignments: { ...action.item.system.alignments } },
});

/**
 * Evaluated without rolling, so that only its dice count.
 * @param {string} formula
 * @param {SystemData} action
 */
const dryRoll = (formula, action) =>
  new pf1.dice.RollPF(formula, action.getRollData()).evaluateSync({ maximize: true });

/** @param {SystemData[]} features */
function sneakDice(features) {
  const actions = features.flatMap((item) => [...(item.actions ?? [])]);
  return actions
    .filter((action) => !action.hasAttack)
    .flatMap((action) =>
      [...action.damage.parts]
        .filter((part) => part.types.has("precision"))
        .flatMap((part) => dryRoll(part.formula, action).dice.map(describeDie)),
    );
}

/** @param {SystemData} action */
function describeWeapon(action) {
  const [first] = dryRoll(action.damage.parts[0].formula, action).terms;
  const attacks = action.getAttacks({
    full: true,
    resolve: true,
    conditionals: true,
    bonuses: true,
  });
  return {
    name: action.item.name.slice(0, 200),
    unidentified: action.item.system.identified === false,
    natural: action.item.subType === "natural",
    ranged: action.actionType !== "mwak",
    touch: Boolean(action.touch),
    to_hit: attacks.map((/** @type {SystemData} */ attack) => attack.bonus),
    dice: resized(first) ?? first.expression,
    damage: pf1.utils.formula.actionDamage(action).slice(0, 200),
    threat: action.critRange || 21,
    multiplier: action.ability.critMult || 1,
  };
}

/**
 * A homebrew formula that the system cannot evaluate costs its own extras, not the whole sheet.
 * @template T
 * @param {() => T[]} read
 */
function orNothing(read) {
  try {
    return read();
  } catch (error) {
    console.warn("Heft |", error);
    return [];
  }
}

/**
 * @param {SystemData} actor
 * @param {boolean} whole
 */
function sheet(actor, whole) {
  const { traits } = actor.system;
  /** @type {SystemData[]} */
  const features = actor.itemTypes.feat.filter((/** @type {SystemData} */ item) => item.isActive);
  /** @type {SystemData[]} */
  const wielded = [...actor.itemTypes.weapon, ...actor.itemTypes.attack]
    .filter((item) => item.isActive && item.defaultAction && isWeapon(item.defaultAction))
    .map((item) => item.defaultAction);
  const hasReachWeapon = wielded.some((action) => action.range.units === "reach");
  return {
    ...d20Facts(actor),
    units: pf1.utils.getWeightSystem(),
    size: traits.size.value,
    own_size: traits.size.base,
    long: traits.stature === "long",
    reach: traits.reach?.total[hasReachWeapon ? "reach" : "melee"] ?? null,
    feats: features.filter((item) => item.subType === "feat").map(({ name }) => name.slice(0, 200)),
    conditions: [...actor.statuses],
    creature_types: [...traits.creatureTypes.total, ...traits.creatureSubtypes.total].map(freeText),
    immunities: [...traits.di.total].map(freeText),
    sneak: orNothing(() => sneakDice(features)),
    weapons: whole ? wielded.flatMap((action) => orNothing(() => [describeWeapon(action)])) : [],
    wounds_and_vigor: systemSetting("healthConfig").getActorConfig(actor).rules.useWoundsAndVigor,
  };
}

/**
 * Damage reduction lives only in the system's dialog class, which works without being drawn.
 * @param {SystemData} actor
 * @param {HitOrder} hit
 * @returns {Calculation}
 */
function calculate(actor, { parts, nonlethal: asNonlethal, exact, bypass, attacker }) {
  const value = parts.reduce((sum, { amount }) => sum + amount, 0);
  const instances = parts.map(({ amount, types }) =>
    Object.assign(
      new pf1.models.action.DamagePartModel({ types: types.length ? types : ["untyped"] }),
      {
        value: amount,
      },
    ),
  );
  const action = bypass.item && { ...bypass, actor: findFigure(attacker)?.actor };
  const request = { value, instances, targets: [actor], action, asNonlethal };
  const { reduction } = exact
    ? { reduction: { total: 0 } }
    : new pf1.applications.ApplyDamage(request).targets.get(actor.uuid);
  const through = Math.max(0, value - reduction.total);
  return {
    lethal: asNonlethal ? 0 : through,
    nonlethal: asNonlethal ? through : 0,
    reduced_by: REDUCTIONS.filter((kind) => reduction[kind]).map((kind) => say(`Reduced.${kind}`)),
    apply: (credit) =>
      actor.applyDamage(value, { reduction: reduction.total + credit, asNonlethal, instances }),
  };
}

/** @type {Wounds} */
const wounds = {
  health,
  calculate,
  maximum,
  healthAfter(actor, changed) {
    const hp = changed.system?.attributes?.hp;
    if (!hp) return null;
    const now = health(actor);
    // The system stores how far hit points are from the maximum.
    const stored = hp.offset === undefined ? now.hp : maximum(actor) + hp.offset;
    return {
      hp: hp.value ?? stored,
      temp: hp.temp ?? now.temp,
      nonlethal: hp.nonlethal ?? now.nonlethal,
    };
  },
  heal: (/** @type {SystemData} */ actor, { hp, temp, nonlethal }) =>
    actor.update({ "system.attributes.hp": { value: hp, temp, nonlethal } }),
  // With no duration the system never switches it off: Heft ends it. Untyped reaches every AC.
  penaltyItem: (value) => ({
    type: "buff",
    system: {
      subType: "temp",
      active: true,
      changes: [
        { _id: "heftac01", formula: String(value), operator: "add", target: "ac", type: "untyped" },
      ],
    },
  }),
};

/** @type {Adapter} */
export default {
  watchRolls() {
    onHook("renderAttackDialog", drawDialog);
    onHook("pf1PreDisplayActionUse", stamp);
  },
  incompatible() {
    const tooOld = foundry.utils.isNewerVersion("11.10", game.system.version) || generation() < 13;
    return tooOld ? say("TooOld", { system: game.system.title, version: "11.10" }) : null;
  },
  needs: [
    needGlobal("attacks", "pf1.applications.ApplyDamage"),
    needGlobal("attacks", "pf1.models.action.DamagePartModel"),
    needGlobal("attacks", "pf1.utils.getWeightSystem"),
    needGlobal("attacks", `${ACTOR}.applyDamage`),
    ...d20Needs(),
    ...["size.value", "size.base", "creatureTypes.total", "creatureSubtypes.total", "di.total"].map(
      (path) => needOnActors("attacks", `system.traits.${path}`),
    ),
    needGlobal("declaring", "pf1.applications.AttackDialog"),
    needGlobal("prone", `${ACTOR}.setCondition`),
    needGlobal("penalty", `${ACTOR}.createEmbeddedDocuments`),
    needGlobal("sheets", "pf1.dice.RollPF"),
    needGlobal("sheets", "pf1.utils.formula.actionDamage"),
  ],
  hooks: ["pf1PreDisplayActionUse"],
  describes,
  sheet,
  attack(/** @type {SystemData} */ message, { attack }) {
    const action = message.actionSource;
    return { ...attack, bypass: action ? bypassOf(action) : {} };
  },
  applyButtons: "a[data-action=applyDamage]",
  drawTaken(_message, html) {
    for (const part of html.querySelectorAll(`${DAMAGE_FIGURES}, ${this.applyButtons}`))
      part.remove();
  },
  setProne: (/** @type {SystemData} */ actor, prone) => actor.setCondition("prone", prone),
  proneMark: proneEffect,
  wounds,
};
