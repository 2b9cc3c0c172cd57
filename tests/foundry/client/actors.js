// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
import { Document } from "./document.js";

export class Actor extends Document {
  static documentName = "Actor";

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  get itemTypes() {
    const byType = Object.fromEntries(Item.TYPES.map((type) => [type, []]));
    for (const item of this.items) byType[item.type] = [...(byType[item.type] ?? []), item];
    // An imitation need not declare its types.
    return new Proxy(byType, { get: (lists, type) => lists[type] ?? [] });
  }
  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  _initialize() {
    super._initialize();
    this.statuses = new Set();
    this.overrides = {};
  }
  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }
  applyActiveEffects() {
    this.statuses.clear();
    for (const effect of this.appliedEffects) {
      for (const status of effect.statuses) this.statuses.add(status);
      effect._applyTo(this);
    }
  }
  getRollData() {
    return this.system;
  }

  /** Only tokens on the viewed scene, and none without a canvas. */
  getActiveTokens(linked = false, document = false) {
    if (!canvas.ready) return [];
    return canvas.scene.tokens
      .filter((token) => (this.isToken ? token === this.token : token.actorId === this.id))
      .filter((token) => !linked || token.actorLink)
      .map((token) => (document ? token : token.object));
  }

  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    return game.scenes.contents.flatMap(({ tokens }) =>
      tokens.filter((token) => token.actorId === this.id && (!linked || token.actorLink)),
    );
  }

  async toggleStatusEffect(id, { active } = {}) {
    const status = CONFIG.statusEffects.find((each) => each.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(id));
    if (existing.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((effect) => effect.id),
      );
      return false;
    }
    if (active === false) return undefined;
    const effect = await ActiveEffect.implementation.fromStatusEffect(id);
    return ActiveEffect.implementation.create(effect, { parent: this, keepId: true });
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }
  static getDefaultArtwork() {
    return { img: "icons/svg/item-bag.svg" };
  }
  get transferredEffects() {
    return this.effects.filter((effect) => effect.transfer);
  }
  get isOwned() {
    return this.parent !== null;
  }
  getRollData() {
    return this.system;
  }
}
