// The rolls of one attack of a routine.
import { sum } from "./config.js";
import { RollPF } from "./dice.js";
import { setting } from "./settings.js";

const noDamage = () => ({ flavor: "", total: 0, rolls: [] });

export class ChatAttack {
  attack = null;
  critConfirm = null;
  hasAttack = false;
  hasCritConfirm = false;
  hasDamage = false;
  nonlethal = false;
  damage = noDamage();
  critDamage = noDamage();
  ammo = null;

  constructor(actionUse, label = "") {
    const { action, rollData } = actionUse.shared;
    // The live set of targets, as in the system: it empties when the user's targets are cleared.
    Object.assign(this, { actionUse, action, rollData, label, targets: game.user.targets });
    Object.assign(rollData, { critMult: 1, critCount: 0 });
  }

  async addAttack(bonuses, conditionalParts) {
    const data = this.rollData;
    const extraParts = [
      ...bonuses,
      ...conditionalParts["attack.normal"],
      ...(data.item.broken ? ["-2[Broken]"] : []),
    ];
    this.hasAttack = true;
    this.attack = await this.action.rollAttack({ data, extraParts });
    this.attack.options.flavor = this.label;

    const multiplier = data.action.ability.critMult ?? 1;
    if (!this.attack.isCrit || multiplier <= 1 || this.action.isCombatManeuver) return;
    this.hasCritConfirm = true;
    data.critMult = data.item.broken ? 1 : Math.max(1, multiplier + data.critMultBonus);
    this.critConfirm = await this.#confirm([
      ...extraParts,
      this.action.critConfirmBonus,
      ...conditionalParts["attack.crit"],
    ]);
  }

  async #confirm(extraParts) {
    const data = this.rollData;
    if (!setting("critConfirm")) {
      const formula = `${this.attack.natural}[Check] + ${Math.floor(data.bab / 2)}[Half BAB]`;
      return Object.assign(new RollPF(formula, {}, { flavor: "Critical" }).evaluateSync(), {
        armorAsDR: true,
      });
    }
    const extraChanges = this.action.actor.changes.filter(
      (change) => change.target === "critConfirm",
    );
    const roll = await this.action.rollAttack({ data, extraParts, extraChanges });
    roll.options.flavor = "Critical Confirmation";
    return roll;
  }

  async addDamage(extraParts, conditionalParts, critical = false) {
    this.hasDamage = true;
    const damage = critical ? this.critDamage : this.damage;
    const data = foundry.utils.deepClone(this.rollData);
    const passes = critical ? Math.max(1, data.critMult - 1) : 1;
    for (let pass = 1; pass <= passes; pass++) {
      data.critCount = critical ? pass : 0;
      damage.rolls.push(
        ...(await this.action.rollDamage({ data, extraParts, critical, conditionalParts })),
      );
    }
    const rolled = sum([...this.damage.rolls, ...this.critDamage.rolls].map((roll) => roll.total));
    const raised = rolled < 1 && !this.action.isHealing;
    this.nonlethal ||= Boolean(raised || data.action.nonlethal || data.item.properties?.nnl);
    damage.total = raised ? 1 : rolled;
    damage.flavor = this.nonlethal ? "Nonlethal" : critical ? "Critical Damage" : "Damage";
  }
}
