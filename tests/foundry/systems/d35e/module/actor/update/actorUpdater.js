import { D35E } from "../../config.js";
import { isActive } from "../../item/helpers/itemActiveHelper.js";
import { Roll35e } from "../../roll.js";

const STACKING = ["untyped", "dodge", "penalty"];

const penalty = (value, target) => [`${value}`, "", target, "penalty"];
const CONDITION_CHANGES = {
  blind: [penalty(-2, "ac")],
  dazzled: [penalty(-1, "attack")],
  entangled: [penalty(-4, "dex"), penalty(-2, "attack")],
  grappled: [penalty(-4, "dex"), penalty(-2, "attack")],
  sickened: [penalty(-2, "attack"), penalty(-2, "wdamage")],
  stunned: [penalty(-2, "ac")],
};

/** Gives the sum of the changes to a target, in which only the best of each bonus type counts. */
function changeSums(items, system) {
  const rows = [
    ...items.filter(isActive).flatMap((item) => item.system.changes ?? []),
    ...Object.entries(CONDITION_CHANGES).flatMap(([id, changes]) =>
      system.attributes.conditions[id] ? changes : [],
    ),
  ];
  return (target, without) => {
    const byType = new Map();
    for (const [formula, , rowTarget, type] of rows) {
      if (rowTarget !== target || type === without) continue;
      const value = new Roll35e(formula, system).evaluateSync().total;
      const held = byType.get(type) ?? 0;
      byType.set(type, STACKING.includes(type) ? held + value : Math.max(held, value));
    }
    return [...byType.values()].reduce((total, value) => total + value, 0);
  };
}

const modifier = (score) => Math.floor((score - 10) / 2);

function abilityTotals({ abilities, attributes: { conditions } }, change) {
  const lost = {
    dex: conditions.helpless || conditions.paralyzed,
    str: conditions.paralyzed,
  };
  const totals = Object.entries(abilities).map(([key, { value }]) => {
    const total = lost[key] ? 0 : value + change(key);
    return [key, { total, mod: modifier(total) }];
  });
  return Object.fromEntries(totals);
}

function armourClasses(items, { attributes, staticBonus }, dexMod, actualSize, change) {
  const { blind, pinned, stunned } = attributes.conditions;
  const denied = blind || pinned || stunned;
  const uncanny = items.some((item) => isActive(item) && item.system.changeFlags?.uncannyDodge);
  const flatFooted =
    Math.min(0, dexMod) + change("ac", "dodge") + (uncanny && !denied ? dexMod : 0);
  const alert = denied ? flatFooted : dexMod + change("ac");
  const base = 10 + D35E.sizeMods[actualSize] + (staticBonus?.ac ?? 0);
  const armour = attributes.naturalAC + change("aac") + change("sac") + change("nac");
  return {
    normal: { total: base + alert + armour },
    touch: { total: base + alert },
    flatFooted: { total: base + flatFooted + armour },
  };
}

/** Base attack bonus, hit points and sneak attack dice, which all come from class items. */
function classTotals(items, { attributes, staticBonus }, conMod) {
  const classes = items.filter(({ type }) => type === "class").map(({ system }) => system);
  const sum = (value) => classes.reduce((total, each) => total + Math.floor(value(each)), 0);
  const bab = sum(({ levels, bab }) => levels * { high: 1, med: 0.75, low: 0.5 }[bab]);
  const max = sum(({ hp, levels }) => hp + conMod * levels) + (staticBonus?.hp ?? 0);
  const { value, max: maxBefore } = attributes.hp;
  const sneakDice = ({ levels: level, sneakAttackFormula }) =>
    new Roll35e(sneakAttackFormula, { level }).evaluateSync().total;
  return {
    bab: { total: bab, nonepic: Math.min(bab, 20) },
    hp: { max, value: max === maxBefore ? value : Math.min(max, value + max - maxBefore) },
    sneakAttackDiceTotal: sum(sneakDice),
  };
}

/** The totals that the system stores. */
function totals(items, system) {
  const change = changeSums(items, system);
  const abilities = abilityTotals(system, change);
  const override = items.filter(isActive).findLast((item) => item.system.sizeOverride);
  const actualSize = override?.system.sizeOverride ?? system.traits.size;
  const percentage = (key) => ({
    total: system.attributes[key].value + change(key),
  });
  return {
    abilities,
    traits: { actualSize },
    attributes: {
      ...classTotals(items, system, abilities.con.mod),
      ac: armourClasses(items, system, abilities.dex.mod, actualSize, change),
      attack: {
        general: change("attack"),
        melee: change("mattack"),
        ranged: change("rattack"),
      },
      damage: {
        general: change("damage"),
        weapon: change("wdamage"),
        spell: change("sdamage"),
      },
      fortification: percentage("fortification"),
      concealment: percentage("concealment"),
    },
  };
}

/** The conditions that a change of hit points sets. Healing to 0 or more clears none. */
function woundConditions({ value, nonlethal } = {}, maximum) {
  if (value <= -10) return { dying: false, dead: true };
  if (value < 0) return { dying: true, dead: false };
  if (nonlethal === maximum) return { staggered: true };
  return nonlethal > maximum ? { staggered: false, unconscious: true } : {};
}

/** Puts on or takes off a mark that covers the token. An update that does not state it ends it. */
async function toggleOverlay(actor, id, stated) {
  const active = Boolean(stated[id]);
  if (active === actor.system.attributes.conditions[id]) return;
  for (const token of actor.getActiveTokens())
    await token.actor.toggleStatusEffect(id, { active, overlay: true });
}

/** An update, grown into the whole of the actor's data with every stored figure that follows. */
export async function completedUpdate(actor, changes) {
  const { expandObject, mergeObject } = foundry.utils;
  const update = expandObject(changes);
  const { hp } = update.system?.attributes ?? {};
  if (hp?.value) hp.value = Math.trunc(hp.value);
  const conditions = woundConditions(hp, actor.system.attributes.hp.max);
  mergeObject(update, { system: { attributes: { conditions } } });
  const [now, before] = [update.system.attributes.conditions, actor.system.attributes.conditions];
  for (const id of ["dead", "banished"]) await toggleOverlay(actor, id, now);
  if (now.stable && !before.stable) now.dying = false;
  // One who starts dying falls unconscious, and one who falls unconscious is helpless.
  if (now.dying && !before.dying) now.unconscious = true;
  if (now.unconscious && !before.unconscious) now.helpless = true;
  const system = mergeObject(actor.toObject().system, update.system);
  return { ...update, system: mergeObject(system, totals(actor.items, system)) };
}
