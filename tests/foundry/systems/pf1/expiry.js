// Buffs run out by world time. They are switched off, never deleted.
import { RollPF } from "./dice.js";

function hasRunOut(buff, now, event) {
  const { units, value, end, start = 0 } = buff.system.duration ?? {};
  const unit = { turn: 0, round: CONFIG.time.roundTime, minute: 60, hour: 3600 }[units];
  if (unit === undefined || (units !== "turn" && !value)) return false;
  const left = start + unit * RollPF.safeRollSync(`${value || 0}`, buff.getRollData()).total - now;
  const endsOn = units === "turn" || end === "turnEnd" ? ["turnEnd"] : ["turnStart", "turnEnd"];
  return left < 0 || (left === 0 && endsOn.includes(event));
}

async function expire(actor, now, event) {
  const over =
    actor?.itemTypes.buff.filter((buff) => buff.isActive && hasRunOut(buff, now, event)) ?? [];
  const updates = over.map((buff) => ({ _id: buff.id, "system.active": false }));
  if (updates.length)
    await actor.updateEmbeddedDocuments("Item", updates, { pf1: { reason: "duration" } });
}

const isMine = (actor) => actor?.activeOwner?.isSelf;

export class CombatPF extends Combat {
  async _preUpdate(changed, options, user) {
    await super._preUpdate(changed, options, user);
    if ("turn" in changed || "round" in changed)
      options.pf1 = { from: { turn: this.turn, round: this.round } };
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    const from = options?.pf1?.from;
    if (!from || (this.round - from.round || this.turn - from.turn) <= 0) return;
    this.#endBuffs(
      this.turns[from.turn]?.actor,
      game.time.worldTime + (options.worldTime?.delta ?? 0),
    );
  }

  async #endBuffs(previous, now) {
    const current = this.combatant?.actor;
    if (isMine(previous)) await expire(previous, now, "turnEnd");
    if (isMine(current)) await expire(current, now, "turnStart");
    if (!game.user.isActiveGM) return;
    for (const combatant of this.turns) await expire(combatant.actor, now);
  }
}

export function expireOutsideCombat() {
  const fighting = (token) =>
    game.combats.some(
      (combat) => combat.started && combat.combatants.some((one) => one.tokenId === token.id),
    );
  if (!game.user.isActiveGM || !canvas.ready) return;
  const tokens = canvas.scene.tokens.filter((token) => !fighting(token));
  for (const actor of new Set(tokens.map((token) => token.actor)))
    expire(actor, game.time.worldTime);
}
