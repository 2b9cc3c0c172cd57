import { Collection } from "./collection.js";
import { Document, OWNERSHIP } from "./document.js";
import { expireEffects } from "./effects.js";
import { Hooks } from "./hooks.js";
import { generation } from "./session.js";

export class Combats extends Collection {
  /** The fight on the scene that this page shows. */
  get active() {
    return this.find((combat) => combat.isActive);
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "";
  }
  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }
  _onCreate(_data, _options, userId) {
    this.parent._onOrderChange(userId);
  }
  _onUpdate(_changed, _options, userId) {
    this.parent._onOrderChange(userId);
  }
  _onDelete(_options, userId) {
    this.parent._onOrderChange(userId);
    forgetMovement(this);
  }
}

function forgetMovement(combatant) {
  if (generation >= 13 && game.user.isActiveGM) return combatant?.token?.clearMovementHistory();
}

export class Combat extends Document {
  static documentName = "Combat";
  static absent = ["current", "previous"];

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (!this.scene || this.scene === game.scenes.current);
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  getCombatantsByActor(actor) {
    return this.combatants.filter((each) =>
      actor.isToken ? each.token === actor.token : each.actorId === actor.id,
    );
  }
  getCombatantsByToken(token) {
    return this.combatants.filter((each) => each.tokenId === (token.id ?? token));
  }

  prepareDerivedData() {
    const initiative = (each) => each.initiative ?? Number.MIN_SAFE_INTEGER;
    this.turns = this.combatants.contents.sort(
      (a, b) => initiative(b) - initiative(a) || (a.id > b.id ? 1 : -1),
    );
    if (this.turn !== null) this.turn = Math.max(0, Math.min(this.turn, this.turns.length - 1));
    this.current ??= this._state();
    this.previous ??= this.current;
  }
  _state() {
    const { id: combatantId = null, tokenId = null } = this.combatant ?? {};
    return { round: this.round, turn: this.turn, combatantId, tokenId };
  }

  async startCombat() {
    const changes = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, changes);
    await this.update(changes);
    return this;
  }
  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this._go("combatTurn", this.round, turn, 1);
  }
  previousTurn() {
    return this.turn ? this._go("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }
  nextRound() {
    return this._go("combatRound", this.round + 1, 0, 1);
  }
  async previousRound() {
    if (!this.started) return this;
    return this._go(
      "combatRound",
      this.round - 1,
      this.round > 1 ? this.turns.length - 1 : null,
      -1,
    );
  }
  async _go(hook, round, turn, direction) {
    const rounds = round - this.round;
    const turns = rounds * this.turns.length + turn - this.turn;
    const delta = rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
    const [changes, options] = [
      { round, turn },
      { direction, worldTime: { delta } },
    ];
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }
  async rollInitiative(ids) {
    const updates = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      const roll = Roll.create(CONFIG.Combat.initiative.formula, combatant.actor.getRollData());
      updates.push({ _id: combatant.id, initiative: (await roll.evaluate()).total });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }
  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  /** Whoever was acting keeps the turn at a new index, which pages hear as a turn change. */
  _onOrderChange(userId) {
    if (!this.started) return;
    const turn = this.turns.findIndex((each) => each.id === this.current.combatantId);
    if (turn < 0) this._onUpdate();
    else if (turn !== this._source.turn) {
      this.turn = turn;
      if (userId === game.user.id) this.update({ turn });
    }
  }
  _onUpdate() {
    const state = this._state();
    if (JSON.stringify(state) === JSON.stringify(this.current)) return;
    [this.previous, this.current] = [this.current, state];
    this._changeTurn(this.previous, state);
  }
  async _changeTurn(prior, current) {
    const moved = current.combatantId !== prior.combatantId || current.round !== prior.round;
    if (moved && (current.round - prior.round || current.turn - prior.turn) > 0) {
      await expireEffects("turnEnd", prior.combatantId);
      await forgetMovement(this.combatant);
      await expireEffects("turnStart", current.combatantId);
    } else await null;
    Hooks.callAll("combatTurnChange", this, prior, current);
  }
  _onDelete() {
    for (const combatant of this.combatants) forgetMovement(combatant);
  }
}
