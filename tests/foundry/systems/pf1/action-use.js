// One click on an item, from the dialog to the card, with the system's hooks in their order.
import { AttackDialog, attackRow } from "./attack-dialog.js";
import { cardHTML, cardSystem } from "./card.js";
import { ChatAttack } from "./chat-attack.js";
import { RollPF } from "./dice.js";
import { applyRollMode, setting } from "./settings.js";
import { placeTemplate } from "./template-placement.js";

/** Form keys, and the macro option that stands in for each when the form lacks it. */
const OPTION_FOR = {
  "power-attack": "powerAttack",
  "primary-attack": "primaryAttack",
  "haste-attack": "haste",
  manyshot: "manyshot",
  "rapid-shot": "rapidShot",
  "point-blank-shot": "pointBlankShot",
  "damage-ability-multiplier": "abilityMult",
  flanking: "flanking",
  highGround: "highGround",
  charge: "charge",
};
const SITUATIONS = { flanking: "2[Flanking]", highGround: "1[High Ground]", charge: "2[Charge]" };

export class ActionUse {
  #modifiers = [];

  constructor(shared) {
    const { item, action, token } = shared;
    Object.assign(this, { shared, item, action, token, actor: item.actor });
    shared.templateData = { action, item };
  }

  async process() {
    const { shared, action } = this;
    if (!this.actor.isOwner)
      return void ui.notifications.warn(
        `You do not have permission to control ${this.actor.name}.`,
      );
    shared.rollData = {
      ...action.getRollData(),
      d20: shared.dice === "1d20" ? "" : shared.dice,
      critMultBonus: 0,
    };
    Hooks.callAll("pf1CreateActionUse", this);

    shared.attacks = action
      .getAttacks({ rollData: shared.rollData })
      .map(({ label, bonus }) => attackRow(label, bonus));
    for (const row of shared.attacks) this.loadAmmo(row);
    const form = shared.skipDialog ? {} : await new AttackDialog(this).show();
    if (!form) return;
    this.formData = shared.formData = form;
    this.#readForm(form);
    if (action.ammo.cost) shared.attacks = shared.attacks.filter((row) => row.hasAmmo);
    if (!shared.attacks.length) return void ui.notifications.error("Ammunition depleted.");
    if (!shared.fullAttack) shared.attacks = shared.attacks.slice(0, 1);
    this.#readConditionals(form);

    if (shared.useMeasureTemplate) shared.template = await placeTemplate(action);
    // Whoever stands in a template replaces the user's targets.
    const tokens = (await shared.template?.object.getTokensWithin()) ?? game.user.targets;
    shared.targets = [...tokens].filter((token) => !token.combatant?.isDefeated);
    await (action.hasAttack ? this.#rollAttacks() : this.#rollDamageAlone());
    shared.saveDC = action.getDC(shared.rollData);
    if (Hooks.call("pf1PreActionUse", this) === false) return;

    await this.#spendAmmo();
    const posted = this.#post();
    if (setting("clearTargetsAfterAttack"))
      for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
    await posted;
    Hooks.callAll("pf1PostActionUse", this, shared.message ?? null);
    return this;
  }

  /** Gives a row the actor's ammunition, unless the other rows have taken all of it. */
  loadAmmo(row) {
    const { type, cost } = this.action.ammo;
    const stock = this.actor.itemTypes.loot.find(
      (item) => item.subType === "ammo" && item.system.extraType === type,
    );
    const taken = this.shared.attacks.filter((other) => other.hasAmmo).length * cost;
    if (stock && stock.system.quantity >= taken + cost)
      row.ammo = { id: stock.id, quantity: stock.system.quantity, document: stock };
  }

  #readForm(form) {
    const { shared } = this;
    const { rollData: data, attackBonus, damageBonus } = shared;
    for (const [key, option] of Object.entries(OPTION_FOR)) form[key] ??= shared.useOptions[option];
    form.fullAttack ??= true;
    shared.fullAttack = form.fullAttack;
    shared.rollMode = form.rollMode || shared.rollMode;
    data.d20 = form.d20 || data.d20;
    data.action.held = form.held || data.action.held || data.item.held || "1h";
    data.action.naturalAttack.primary = form["primary-attack"] ?? data.action.naturalAttack.primary;
    data.action.ability.damageMult =
      form["damage-ability-multiplier"] ?? data.action.ability.damageMult;

    if (form["attack-bonus"]) attackBonus.push(form["attack-bonus"]);
    if (form["damage-bonus"]) damageBonus.push(form["damage-bonus"]);
    if (form["point-blank-shot"])
      for (const list of [attackBonus, damageBonus]) list.push("1[Point-Blank Shot]");
    if (form["rapid-shot"] && form.fullAttack) attackBonus.push("-2[Rapid Shot]");
    for (const key of Object.keys(SITUATIONS).filter((one) => form[one])) {
      attackBonus.push(SITUATIONS[key]);
      shared[key] = true;
    }

    const steps = form["power-attack"] ? 1 + Math.floor(data.bab / 4) : 0;
    data.powerAttackBonus = Math.floor(
      steps *
        data.action.powerAttack.damageBonus *
        this.action.getPowerAttackMult({ rollData: data }),
    );
    if (steps) {
      attackBonus.push(`-${steps}[${this.#powerAttackLabel}]`);
      shared.powerAttack = true;
    }

    const { primary, secondary } = data.action.naturalAttack;
    if (this.item.subType === "natural" && !primary) {
      attackBonus.push(`(${secondary.attackBonus || -5})[Secondary Attack]`);
      data.action.ability.damageMult = form["damage-ability-multiplier"] || secondary.damageMult;
    }
  }

  get #powerAttackLabel() {
    return this.action.isRanged ? "Deadly Aim" : "Power Attack";
  }

  #readConditionals(form) {
    const { rollData } = this.shared;
    const chosen = this.action.conditionals.filter(
      (one) => form[`conditionals.${one.id}`] ?? one.default,
    );
    this.shared.conditionals = chosen.map((one) => one.id);
    this.#modifiers = chosen.flatMap((one) =>
      one.modifiers.map((modifier) => ({ ...modifier, name: one.name })),
    );
    for (const { target, formula } of this.#modifiers) {
      const key = { size: "size", critMult: "critMultBonus" }[target];
      if (key) rollData[key] += RollPF.safeRollSync(formula, rollData).total;
    }
  }

  #conditionalParts(index) {
    const parts = {
      "attack.normal": [],
      "attack.crit": [],
      "damage.normal": [],
      "damage.crit": [],
      "damage.nonCrit": [],
    };
    for (const { target, subTarget, critical, formula, damageType, name } of this.#modifiers) {
      if (subTarget && !["allAttack", "allDamage", `attack_${index}`].includes(subTarget)) continue;
      parts[`${target}.${critical || "normal"}`]?.push(
        target === "attack" ? `(${formula})[${name}]` : [formula, damageType ?? []],
      );
    }
    return parts;
  }

  async #rollAttacks() {
    const { rollData, attacks, attackBonus, damageBonus, chatAttacks } = this.shared;
    const power = rollData.powerAttackBonus
      ? [`${rollData.powerAttackBonus}[${this.#powerAttackLabel}]`]
      : [];
    for (const [index, row] of attacks.entries()) {
      rollData.attackCount = index;
      const parts = this.#conditionalParts(index);
      const attack = new ChatAttack(this, row.label);
      if (row.type !== "manyshot") await attack.addAttack([...attackBonus, row.attackBonus], parts);
      if (this.action.hasDamage) {
        await attack.addDamage([...damageBonus, ...power], parts);
        if (attack.hasCritConfirm) await attack.addDamage([...damageBonus, ...power], parts, true);
      }
      attack.ammo = row.ammo && {
        id: row.ammo.id,
        name: row.ammo.document.name,
        quantity: this.action.ammo.cost,
        misfire: attack.attack?.isMisfire ?? false,
      };
      row.chatAttack = attack;
      chatAttacks.push(attack);
    }
    delete rollData.attackCount;
  }

  async #rollDamageAlone() {
    const attack = new ChatAttack(this);
    if (this.action.hasDamage)
      await attack.addDamage(this.shared.damageBonus, this.#conditionalParts(0));
    this.shared.chatAttacks.push(attack);
  }

  async #spendAmmo() {
    const stock = this.shared.attacks[0].ammo?.document;
    const spent = this.shared.attacks.length * this.action.ammo.cost;
    await stock?.update({ "system.quantity": stock.system.quantity - spent });
  }

  async #post() {
    const { shared, actor, token } = this;
    Object.assign(shared.templateData, {
      name: `${this.item.name} (${this.action.name})`,
      attacks: shared.chatAttacks,
      targets: shared.targets.map((target) => ({
        token: target.document,
        actor: target.actor,
        uuid: target.document.uuid,
      })),
      actor,
      tokenUuid: token?.uuid,
    });
    shared.chatData = {
      type: "action",
      speaker: ChatMessage.getSpeaker({ actor, token }),
      rollMode: shared.rollMode,
      system: cardSystem(this),
      "flags.core.canPopout": true,
    };
    if (Hooks.call("pf1PreDisplayActionUse", this) === false || !shared.chatMessage) return;
    shared.chatData.content = await cardHTML(shared.templateData);
    const { rollMode, ...data } = shared.chatData;
    applyRollMode(data, rollMode);
    shared.message = await ChatMessage.create(data);
  }
}
