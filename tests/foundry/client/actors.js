// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in Foundry.
import { Document } from "./document.js";
import { generation } from "./session.js";
import { fail } from "./strict.js";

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
    // The system's list of types is not modelled, so any type has a list.
    return new Proxy({}, { get: (_, type) => this.items.filter((item) => item.type === type) });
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
    const data = { ...status, name: game.i18n.localize(status.name), statuses: [id] };
    if (generation >= 14) data.showIcon = 2;
    return CONFIG.ActiveEffect.documentClass.create(data, { parent: this, keepId: true });
  }
}

export class Item extends Document {
  static documentName = "Item";

  static createDocuments(list, options = {}) {
    if (!options.parent) fail("an item outside an actor is not modelled");
    return Document.createDocuments.call(this, list, options);
  }
  get actor() {
    return this.parent;
  }
  get isOwned() {
    return this.parent !== null;
  }
  getRollData() {
    return this.system;
  }
}
