import { CONDITIONS, titled } from "./config.js";
import { setting } from "./settings.js";
import { prepareBase, prepareDerived } from "./sheet.js";

/** The update that takes `amount` from ordinary hit points; a negative amount heals. */
function hitPointUpdate(hp, amount, { asNonlethal, dualHeal }) {
  const healing = amount < 0;
  let bruises = healing && dualHeal ? amount : 0;
  if (asNonlethal) bruises = healing ? amount : Math.min(amount, hp.max - hp.nonlethal);
  const lethal = asNonlethal ? amount - bruises : amount;
  const absorbed = healing ? 0 : Math.min(hp.temp || 0, lethal);
  const next = {
    nonlethal: Math.max(0, hp.nonlethal + bruises),
    temp: hp.temp - absorbed,
    value: Math.min(hp.max, hp.value - lethal + absorbed),
  };
  const changed = Object.entries(next).filter(([key, value]) => value !== hp[key]);
  return Object.fromEntries(changed.map(([key, value]) => [`system.attributes.hp.${key}`, value]));
}

/** What every type of actor shares, which is nothing that an attack needs. */
export class ActorBasePF extends Actor {}

export class ActorPF extends ActorBasePF {
  prepareBaseData() {
    super.prepareBaseData();
    prepareBase(this);
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    prepareDerived(this);
  }

  get race() {
    return this.itemTypes.race[0] ?? null;
  }

  getRollData() {
    const { traits, conditions } = this.system;
    return {
      ...foundry.utils.deepClone(this.system),
      size: Math.max(0, Math.min(8, traits.size.value)),
      range: traits.reach?.total,
      classes: this.classes,
      conditions: { ...conditions, loseDexToAC: this.changeFlags.loseDexToAC },
    };
  }

  async _preUpdate(changed, options, user) {
    await super._preUpdate(changed, options, user);
    if (!changed.system || options.diff === false || options.recursive === false) return;
    delete changed.system.conditions;
    for (const key of ["hp", "wounds", "vigor"]) {
      const pool = changed.system.attributes?.[key];
      if (pool?.value === undefined) continue;
      pool.offset ??= pool.value - (pool.max ?? this.system.attributes[key].max);
      delete pool.value;
    }
  }

  async applyDamage(value = 0, given = {}) {
    const options = { ...given, value };
    options.asNonlethal ??= false;
    options.dualHeal ??= setting("dualHeal");
    options.reduction ??= 0;
    options.ratio ??= 1;
    Hooks.callAll("pf1ApplyDamage", this, options);

    const scaled = Math.floor(options.value * options.ratio);
    const amount = Math.sign(scaled) * Math.max(0, Math.abs(scaled) - options.reduction);
    if (amount === 0) return false;
    if (!this.isOwner) {
      ui.notifications.warn(`You do not have permission to control ${this.name}.`);
      return false;
    }
    if (setting("healthConfig").getActorConfig(this).rules.useWoundsAndVigor)
      return this.#loseVigor(amount);
    return this.update(hitPointUpdate(this.system.attributes.hp, amount, options));
  }

  #loseVigor(amount) {
    const { vigor, wounds } = this.system.attributes;
    const absorbed = Math.max(0, Math.min(vigor.temp, amount));
    const left = Math.min(vigor.max, vigor.value - amount + absorbed);
    return this.update({
      "system.attributes.vigor": { temp: vigor.temp - absorbed, value: Math.max(0, left) },
      "system.attributes.wounds.value": Math.max(0, wounds.value + Math.min(0, left)),
    });
  }

  /** The path of the card's links: it hits whatever is selected, and knows nothing of damage reduction. */
  static async applyDamage(value = 0, options = {}) {
    const chosen = [
      options.targets ?? [],
      canvas.tokens.controlled,
      [game.user.character].filter(Boolean),
    ];
    const targets = chosen.find((list) => list.length);
    if (!targets) {
      ui.notifications.warn("No actor selected.");
      throw new Error("No valid targets");
    }
    return Promise.all(
      targets.map((one) => (one instanceof Actor ? one : one.actor)?.applyDamage(value, options)),
    );
  }

  /** Only its hook: nothing is healed or recharged. */
  async performRest({ restoreHealth = true, restoreDailyUses = true } = {}) {
    Hooks.callAll("pf1ActorRest", this, { restoreHealth, restoreDailyUses }, {}, []);
  }

  getConditionImmunities() {
    return this.system.traits.ci.total;
  }

  async setCondition(id, state, context) {
    if (typeof state !== "boolean" && state?.constructor !== Object) {
      throw new TypeError("A condition's state must be a boolean or a plain object");
    }
    return this.setConditions({ [id]: state }, context);
  }

  async setConditions(states, context = {}) {
    const changed = {};
    for (const [id, state] of Object.entries(states)) {
      const effect = this.effects.find((one) => one.statuses.has(id));
      const immune = state === true && this.getConditionImmunities().has(id);
      if (!(id in CONDITIONS) || immune || Boolean(state) === Boolean(effect)) continue;
      if (state) {
        const data = { name: titled(id), statuses: [id], flags: { pf1: { autoDelete: true } } };
        const merged = foundry.utils.mergeObject(data, state === true ? {} : state);
        await this.createEmbeddedDocuments("ActiveEffect", [merged], context);
      } else await this.deleteEmbeddedDocuments("ActiveEffect", [effect.id], context);
      changed[id] = state;
      Hooks.callAll("pf1ToggleActorCondition", this, id, state);
    }
    return changed;
  }

  async toggleCondition(id) {
    return this.setCondition(id, !this.statuses.has(id));
  }

  async toggleStatusEffect(id, options = {}) {
    if (!(id in CONDITIONS)) return super.toggleStatusEffect(id, options);
    return this.setCondition(id, options.active ?? !this.statuses.has(id));
  }
}
