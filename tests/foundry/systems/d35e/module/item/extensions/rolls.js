import { DAMAGE_TYPES, damageTypeSpelled } from "../../cache.js";
import { D35E } from "../../config.js";
import { multiplyLeadingDice } from "../../lib.js";
import { Roll35e } from "../../roll.js";
import { listed } from "../helpers/itemCombatChangesHelper.js";

/** A sheet's row. Its id wins over its text, which is looked up only when there is no id. */
function sheetPart([base, text, uid]) {
  if (uid) return { base, damageType: DAMAGE_TYPES.get(uid).name, damageTypeUid: uid };
  return {
    base,
    damageType: text,
    damageTypeUid: damageTypeSpelled(text) ?? uid,
  };
}

/** A row from the dialog or a feat, where the id "base" means the weapon's own type. */
function addedPart([base, text, uid, source], weaponUid) {
  if (uid === "base") return { base, damageType: text, damageTypeUid: weaponUid };
  return {
    ...sheetPart([base, text, DAMAGE_TYPES.has(text) ? text : uid]),
    source,
  };
}

function abilityMultiplier(item, data, primaryAttack) {
  const stated = data.damageAbilityMultiplier ?? data.item.ability.damageMult;
  if (stated !== -1) return stated || 1;
  if (data.item.attackType !== "natural") return 1;
  if (!primaryAttack) return 0.5;
  return item.actor.system.naturalAttackCount === 1 ? 1.5 : 1;
}

/** The ability, enhancement and buff parts, as `[formula, label]`. */
function flatParts(data) {
  const times = data.critMult === 1 ? "" : " * @critMult";
  const parts = [];
  const ability = data.abilities[data.item.ability.damage];
  if (ability) {
    data.ablDamage = ability.mod < 0 ? ability.mod : Math.floor(ability.mod * data.ablMult);
    if (data.ablDamage < 0) parts.push(["@ablDamage", "Ability"]);
    else if (data.ablDamage || times) parts.push([`@ablDamage${times}`, "Ability"]);
  }
  if (data.item.enh) parts.push([`@item.enh${times}`, "Enhancement"]);
  const kind = { mwak: "Weapon", rwak: "Weapon", msak: "Spell", rsak: "Spell" }[
    data.item.actionType
  ];
  for (const label of kind ? ["General", kind] : ["General"]) {
    const key = label.toLowerCase();
    if (data.attributes.damage[key]) parts.push([`@attributes.damage.${key}${times}`, label]);
  }
  return parts;
}

const hasMultiattack = ({ system }) => system.changeFlags?.multiAttack;

export class ItemRolls {
  constructor(item) {
    this.item = item;
  }

  async rollAttack({
    data,
    bonus = 0,
    extraParts = [],
    primaryAttack = true,
    replacedEnh = 0,
    bonusOnly = false,
  }) {
    const { system, actor, type } = this.item;
    const { attack, bab, energyDrain } = data.attributes;
    data.item.enh = replacedEnh || 0;
    data.sizeBonus = D35E.sizeMods[data.traits.actualSize];
    const modifiers = [
      data.abilities[data.item.ability.attack]?.mod,
      data.sizeBonus,
      ...(data.featAttackBonusList ?? []).map((_, i) => listed("featAttackBonusList", i)),
      data.item.attackBonus,
      attack.general,
      system.actionType.startsWith("m") ? attack.melee : attack.ranged,
      bab.total,
      data.item.enh,
      -energyDrain,
      type === "attack" && !system.proficient && -4,
      system.masterwork && system.enh < 1 && 1,
      !primaryAttack && (actor.items.some(hasMultiattack) ? -2 : -5),
      bonus,
      ...extraParts.map(({ part }) => part),
    ].filter(Boolean);
    return new Roll35e([bonusOnly ? "0" : "1d20", ...modifiers].join("+"), data).roll();
  }

  async rollDamage({
    data,
    critical = false,
    extraParts = [],
    primaryAttack = true,
    modifiers = {},
    replacedEnh = 0,
  }) {
    const values = {
      critical,
      extraParts,
      primaryAttack,
      modifiers,
      replacedEnh,
    };
    Hooks.call("D35E.ItemRolls.preRollDamage", this.item, values, game.user.id);
    data.item.enh = replacedEnh;
    data.critMult = critical ? this.item.system.ability.critMult : 1;
    data.ablMult = abilityMultiplier(this.item, data, primaryAttack);

    const [weapon, ...others] = data.item.damage.parts.map(sheetPart);
    weapon.base = multiplyLeadingDice(weapon.base, data.critMult);
    const added = [...flatParts(data).map((row) => [...row, "base"]), ...extraParts];
    const parts = [weapon, ...others, ...added.map((row) => addedPart(row, weapon.damageTypeUid))];
    const rolls = [];
    for (const part of parts) {
      const { multiplier = 1, maximize } = modifiers;
      const scale = part === weapon || multiplier !== 1 ? `${multiplier}*` : "";
      const base = maximize ? part.base.replace(/d(?=\d)/g, "*") : part.base;
      rolls.push({ roll: await new Roll35e(`${scale}((${base}))`, data).roll(), ...part });
    }
    Hooks.call("D35E.ItemRolls.postRollDamage", this.item, rolls, game.user.id);
    return rolls;
  }

  async rollAlternativeDamage({ data }) {
    const rolls = [];
    for (const { base, ...type } of this.item.system.damage.alternativeParts.map(sheetPart)) {
      rolls.push({ roll: await new Roll35e(`((${base}))`, data).roll(), ...type });
    }
    return rolls;
  }
}
