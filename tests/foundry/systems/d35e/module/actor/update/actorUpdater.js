import { D35E, SIZES } from "../../config.js";
import { isActive } from "../../item/helpers/itemActiveHelper.js";
import { clamp } from "../../lib.js";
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
      const value = new Roll35e(formula, system).roll().total;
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

function armourClasses(system, base, dexMod, actualSize, change) {
  const { blind, pinned, stunned } = system.attributes.conditions;
  const baseDex = modifier(system.abilities.dex.value);
  const flatFooted = Math.min(0, dexMod) - Math.min(0, baseDex) + change("ac", "dodge");
  const alert =
    blind || pinned || stunned
      ? Math.min(0, dexMod) - baseDex + change("ac", "dodge")
      : dexMod - baseDex + change("ac");
  const size = D35E.sizeMods[actualSize] - D35E.sizeMods[system.traits.size];
  const armour = change("aac") + change("sac") + change("nac");
  return {
    normal: { total: base.normal + size + alert + armour },
    touch: { total: base.touch + size + alert },
    flatFooted: { total: base.flatFooted + size + flatFooted + armour },
  };
}

/** The totals that the system stores. `base` stands for what it works out from classes and armour. */
function totals(items, system, base) {
  const change = changeSums(items, system);
  const abilities = abilityTotals(system, change);
  const actualSize =
    SIZES[clamp(SIZES.indexOf(system.traits.size) + change("size"), 0, SIZES.length - 1)];
  const percentage = (key) => ({
    total: system.attributes[key].value + change(key),
  });
  return {
    abilities,
    traits: { actualSize },
    attributes: {
      ac: armourClasses(system, base.ac, abilities.dex.mod, actualSize, change),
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

/** An update, with every stored figure that follows from it. */
export function completedUpdate(actor, changes) {
  const { expandObject, mergeObject } = foundry.utils;
  const update = expandObject(changes);
  const system = mergeObject(actor.toObject().system, update.system ?? {}, {
    inplace: false,
  });
  const conditions = woundConditions(update.system?.attributes?.hp, system.attributes.hp.max);
  mergeObject(update, { system: { attributes: { conditions } } });
  // One who starts dying falls unconscious, and one who falls unconscious is helpless.
  const [now, before] = [update.system.attributes.conditions, actor.system.attributes.conditions];
  if (now.dying && !before.dying) now.unconscious = true;
  if (now.unconscious && !before.unconscious) now.helpless = true;
  return mergeObject(update, {
    system: totals(actor.items, system, actor.flags.standIn),
  });
}
