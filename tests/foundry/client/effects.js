// Active effects, whose shape changed in Foundry 14.

import { Document } from "./document.js";
import { generation } from "./session.js";
import { fail, readByRealPackage, since } from "./strict.js";
import { getProperty, hasProperty, setProperty } from "./utils.js";

export const EFFECT_MODES = {
  CUSTOM: 0,
  MULTIPLY: 1,
  ADD: 2,
  DOWNGRADE: 3,
  UPGRADE: 4,
  OVERRIDE: 5,
};

const OPERATIONS = {
  multiply: (old, value) => old * value,
  add: (old, value) => (old ?? 0) + value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, value) => value,
};
const OLD_DURATION = [
  "rounds",
  "turns",
  "seconds",
  "combat",
  "startRound",
  "startTurn",
  "startTime",
];
const OTHER_SHAPE =
  generation >= 14
    ? ["changes", ...OLD_DURATION.map((key) => `duration.${key}`)]
    : [
        "system.changes",
        "showIcon",
        "start",
        "duration.value",
        "duration.units",
        "duration.expiry",
      ];

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static migrateData(data) {
    const wrong = OTHER_SHAPE.find((path) => hasProperty(data, path));
    if (wrong) fail(`an effect has no ${wrong} in Foundry ${generation}`);
    return data;
  }

  static async fromStatusEffect(id, options) {
    const { label, icon, ...status } = CONFIG.statusEffects.find((each) => each.id === id);
    const name = game.i18n.localize(status.name ?? label);
    const data = { img: icon, ...status, name, statuses: [id, ...(status.statuses ?? [])] };
    if (generation >= 14) data.showIcon = 2;
    return new ActiveEffect.implementation(data, options);
  }

  get target() {
    return this.parent?.documentName === "Item" ? this.parent.parent : this.parent;
  }
  get statuses() {
    return new Set(this._source.statuses);
  }
  get isSuppressed() {
    return generation >= 14 && this.duration.expired;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get isTemporary() {
    const { value, seconds, rounds, turns } = this.duration;
    return generation >= 14
      ? value !== null
      : Boolean(seconds || rounds || turns || this.statuses.size);
  }

  async _preCreate(data, ...rest) {
    await super._preCreate(data, ...rest);
    const { round = null, turn = null, id: combat = null, combatant } = game.combat ?? {};
    const time = game.time.worldTime;
    if (generation < 14) {
      const start = { startTime: time, startRound: round, startTurn: turn };
      this.updateSource({ duration: { ...start, ...data.duration } });
      return;
    }
    const start = { combat, combatant: combatant?.id ?? null, round, turn, time, ...data.start };
    const expiry = this.isTemporary ? "turnStart" : null;
    this.updateSource({ start, duration: { expiry, ...data.duration } });
  }

  _applyTo(actor) {
    for (const change of generation >= 14 ? (this.system.changes ?? []) : this.changes) {
      const mode = Object.keys(EFFECT_MODES).find(
        (name) => EFFECT_MODES[name] === (change.mode ?? 2),
      );
      if ((generation >= 14 ? "mode" : "type") in change)
        fail("a change in another generation's shape");
      const operation = OPERATIONS[change.type ?? mode.toLowerCase()] ?? fail("a custom change");
      setProperty(
        actor,
        change.key,
        operation(getProperty(actor, change.key), Number(change.value)),
      );
    }
  }

  _hasRunOut() {
    const { value, units } = this.duration;
    const combat = game.combats.get(this.start.combat);
    if (combat?.started && units !== "seconds") {
      const rounds = combat.round - this.start.round;
      const turns = rounds * combat.turns.length + combat.turn - this.start.turn;
      return (units === "rounds" ? rounds : turns) >= value;
    }
    const seconds = { seconds: 1, rounds: CONFIG.time.roundTime, turns: CONFIG.time.turnTime }[
      units
    ];
    return seconds > 0 && game.time.worldTime - this.start.time >= value * seconds;
  }
}
since(14, ActiveEffect.prototype, "start", "showIcon");

/** Foundry 14 marks effects as expired, by the turn of whoever was acting when they began. */
export async function expireEffects(event, combatantId) {
  if (generation < 14 || !game.user.isActiveGM) return;
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  for (const actor of new Set([...game.actors, ...tokens.map((token) => token.actor)])) {
    for (const effect of actor?.temporaryEffects ?? []) {
      const { expiry } = effect.duration;
      const waits = expiry && game.combats.get(effect.start.combat)?.started;
      const due = !waits || (expiry === event && effect.start.combatant === combatantId);
      if (!due || !effect._hasRunOut()) continue;
      // Someone may delete it at the same moment, which is no fault of theirs.
      await effect.update({ "duration.expired": true }).catch(console.warn);
    }
  }
}

// Foundry 14 deprecates this path, but answers for it. Only a real package may rely on that.
if (generation >= 14) {
  Object.defineProperty(ActiveEffect.prototype, "changes", {
    get() {
      if (!readByRealPackage()) fail("an effect has no changes in Foundry 14");
      return this.system.changes ?? [];
    },
  });
}
