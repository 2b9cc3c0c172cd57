import { NO_ATTACK_ROLL } from "../../config.js";
import { viaJSON } from "../../lib.js";
import { Roll35e } from "../../roll.js";
import { ItemRolls } from "../extensions/rolls.js";

const sum = (parts) => parts.reduce((total, { roll }) => total + roll.total, 0);

/** One attack of a card. The card's flags keep most of its fields. */
export class ChatAttack {
  attack = {
    flavor: "",
    total: NO_ATTACK_ROLL,
    isCrit: false,
    isFumble: false,
  };
  critConfirm = { flavor: "", total: 0, isCrit: false, isFumble: false };
  damage = { total: 0 };
  critDamage = { total: 0 };
  altDamage = { total: 0 };
  subDamage = [];
  cards = [];
  altCards = [];
  rolls = [];
  normalDamage = "";
  hasAttack = false;
  hasCritConfirm = false;
  hasDamage = false;
  hasSubdamage = false;
  hasAltDamage = false;
  natural20 = false;
  fumble = false;
  // The system never sets this one, even when the confirmation is a 20.
  natural20Crit = false;
  fumbleCrit = false;

  constructor(item, label, _actor, rollData, ammoMaterial) {
    this.ammoMaterial = ammoMaterial;
    this.item = item;
    this.label = label;
    this.rollData = viaJSON(rollData);
  }

  get critRange() {
    return new Roll35e(
      `${this.rollData.item.ability.critRange || 20}`,
      this.rollData,
    ).evaluateSync().total;
  }

  async addAttack({
    bonus = 0,
    extraParts = [],
    primaryAttack = true,
    critical = false,
    critConfirmBonus = 0,
  } = {}) {
    const data = this.rollData;
    const replacedEnh = data.item.enh;
    const roll = await new ItemRolls(this.item).rollAttack({
      data,
      bonus,
      extraParts,
      primaryAttack,
      replacedEnh,
    });
    const natural = roll.terms[0].total;
    this.rolls.push(roll);
    this.hasAttack = true;
    Object.assign(critical ? this.critConfirm : this.attack, {
      flavor: critical ? "Critical Confirmation" : this.label,
      total: roll.total,
      isCrit: natural >= (critical ? 20 : this.critRange),
      isNatural20: natural === 20 && !critical,
      isFumble: natural === 1,
    });
    if (critical) {
      this.fumbleCrit = natural === 1;
      return;
    }
    this.natural20 = natural === 20;
    this.fumble = natural === 1;
    if (!this.attack.isCrit) return;
    this.hasCritConfirm = true;
    await this.addAttack({
      bonus: Number(bonus) + critConfirmBonus,
      extraParts,
      primaryAttack,
      critical: true,
    });
  }

  async addDamage({
    extraParts = [],
    primaryAttack = true,
    critical = false,
    multiattack = 0,
    modifiers = {},
  } = {}) {
    const values = {
      extraParts,
      primaryAttack,
      critical,
      multiattack,
      modifiers,
    };
    Hooks.call("D35E.ChatAttack.preAddDamage", this, values, game.user.id);
    const data = this.rollData;
    const parts = await new ItemRolls(this.item).rollDamage({
      ...values,
      data,
      replacedEnh: data.item.enh || 0,
    });
    this.hasDamage = true;
    await this.#keepRolls(parts);

    const total = sum(parts);
    if (values.critical) {
      this.cards = [{ normalDamage: this.normalDamage, ...this.#card("Apply", parts) }];
      this.critDamage.total = total;
    } else {
      this.normalDamage = JSON.stringify(parts);
      this.cards.push(this.#card("Apply", parts));
      if (values.multiattack) this.subDamage.push({ total });
      else this.damage.total = total;
      this.hasSubdamage = this.subDamage.length > 0;
    }
    // Not awaited: its rolls arrive among those of whatever is rolled next.
    this.addAltDamage();
  }

  async addAltDamage() {
    const alternative = await new ItemRolls(this.item).rollAlternativeDamage({
      data: this.rollData,
    });
    if (!alternative.length) return;
    this.hasAltDamage = true;
    await this.#keepRolls(alternative);
    this.altCards.push(this.#card("Apply Alt", alternative));
    this.altDamage.total = sum(alternative);
  }

  /** Awaited where the system draws its tooltips, which lets another swing's roll run between. */
  async #keepRolls(parts) {
    this.rolls.push(...parts.map(({ roll }) => roll));
  }

  #card(label, parts) {
    const { system, actor } = this.item;
    const { natural20, fumble, natural20Crit, fumbleCrit } = this;
    return {
      label,
      action: "applyDamage",
      value: Math.max(sum(parts), 1),
      data: JSON.stringify(parts),
      alignment: JSON.stringify(system.alignment),
      material: JSON.stringify(this.ammoMaterial ?? system.material),
      enh: (system.epic && 10) || (system.magic && 1) || system.enh || 0,
      incorporeal: system.incorporeal || actor.system.traits.incorporeal,
      natural20,
      fumble,
      natural20Crit,
      fumbleCrit,
    };
  }
}
