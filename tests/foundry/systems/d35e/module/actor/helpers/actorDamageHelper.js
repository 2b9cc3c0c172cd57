import { createCustomChatMessage } from "../../chat.js";
import { NO_ATTACK_ROLL } from "../../config.js";
import { clamp } from "../../lib.js";
import { Roll35e } from "../../roll.js";
import { DAMAGE_CARD } from "../../templates/cards.js";

const rollsUnder = async (percent) =>
  percent > 0 && (await new Roll35e("1d100").roll()).total <= percent;

function changeHitPoints(actor, damage, nonLethal) {
  const { hp } = actor.system.attributes;
  const temp = Number(hp.temp);
  const absorbed = clamp(damage, 0, temp);
  return actor.update({
    "system.attributes.hp.nonlethal": Math.max(0, hp.nonlethal + nonLethal + Math.min(0, damage)),
    "system.attributes.hp.temp": temp - absorbed,
    "system.attributes.hp.value": clamp(hp.value - damage + absorbed, -100, hp.max),
  });
}

/** Whether an attack hits and is critical, or null when the defence dialog is dismissed. */
async function defend(actor, ev, { critroll, natural20Crit, fumble20Crit, touch, ...attack }) {
  let finalAc = {};
  if (ev?.shiftKey) finalAc = { ac: 0, noCheck: true };
  else if (attack.roll > NO_ATTACK_ROLL) finalAc = await actor.rollDefenseDialog({ touch });
  if (finalAc.ac === -1) return null;

  const { concealment, fortification } = actor.system.attributes;
  const concealed = attack.roll !== NO_ATTACK_ROLL && (await rollsUnder(concealment.total));
  const check = { ...attack, finalAc };
  Hooks.call("D35E.DamageRoll.preHitCheck", actor, check, game.user.id);
  const { ac, noCheck = false } = check.finalAc;
  const reaches = check.roll >= ac || check.roll === NO_ATTACK_ROLL || check.natural20;
  const confirms = critroll >= ac || (critroll && noCheck) || natural20Crit;
  const outcome = {
    ...check,
    critroll,
    hit: (reaches && !concealed) || noCheck,
    crit: confirms && !fumble20Crit,
  };
  Hooks.call("D35E.DamageRoll.hit", actor, outcome, game.user.id);
  const fortified = outcome.hit && (await rollsUnder(fortification.total));
  return { hit: outcome.hit, crit: outcome.crit && !fortified };
}

// biome-ignore lint/complexity/noStaticOnlyClass: the system's own shape
export class ActorDamageHelper {
  /** Without an actor it strikes the clicker's targets, else the selected tokens, and gives those hit. */
  static async applyDamage(
    ev,
    roll,
    critroll,
    natural20,
    natural20Crit,
    fumble,
    fumble20Crit,
    damage,
    normalDamage,
    _material,
    _alignment,
    _enh,
    nonLethal,
    simpleDamage = false,
    actor = null,
    _attackerId = null,
    _attackerTokenId = null,
    _ammoId = null,
    _incorporeal = false,
    touch = false,
  ) {
    const tokens = () =>
      game.user.targets.size ? [...game.user.targets] : canvas.tokens.controlled;
    const victims = actor ? [actor] : tokens().map((token) => token.actor);
    if (!victims.length) ui.notifications.warn("No token is targeted or selected.");
    const struck = [];
    for (const victim of victims) {
      if (!victim.isOwner) {
        ui.notifications.warn("You do not own this actor.");
        continue;
      }
      if (simpleDamage) {
        struck.push(changeHitPoints(victim, damage, 0));
        continue;
      }
      if (fumble) return;
      const outcome = await defend(victim, ev, {
        roll,
        critroll,
        natural20,
        natural20Crit,
        fumble20Crit,
        touch,
      });
      if (!outcome) continue;
      const parts = critroll && !outcome.crit ? normalDamage : damage;
      const total = parts.reduce((sum, part) => sum + part.roll.total, 0);
      const damageData = { damage: nonLethal ? 0 : total, nonLethalDamage: nonLethal ? total : 0 };
      await createCustomChatMessage(
        DAMAGE_CARD,
        { name: victim.name, hit: outcome.hit, crit: outcome.crit, damageData },
        {
          speaker: ChatMessage.getSpeaker({ actor: victim }),
          rollMode: "gmroll",
        },
      );
      if (outcome.hit) {
        struck.push(changeHitPoints(victim, damageData.damage, damageData.nonLethalDamage));
      }
    }
    return Promise.all(struck);
  }
}
