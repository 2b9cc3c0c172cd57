import { createCustomChatMessage } from "../../chat.js";
import { viaJSON } from "../../lib.js";
import { Roll35e } from "../../roll.js";
import { attackDialog } from "../../templates/attack-dialog.js";
import { ATTACK_CARD } from "../../templates/cards.js";
import { ChatAttack } from "../chat/chatAttack.js";
import { isActive } from "../helpers/itemActiveHelper.js";
import { chosenCombatChanges, featDamageParts } from "../helpers/itemCombatChangesHelper.js";
import { noChoices, readForm } from "./form.js";

/** The attacks after the first. A character's weapon takes them from base attack bonus. */
function iteratives({ system }, actor) {
  const automatic =
    game.settings.get("D35E", "autoScaleAttacksBab") &&
    actor.type !== "npc" &&
    system.attackType === "weapon";
  if (!({ always: true, never: false }[system.autoScaleOption] ?? automatic)) {
    return system.attackParts.map(([bonus, label]) => ({ bonus, label }));
  }
  const length = Math.ceil(actor.system.attributes.bab.nonepic / 5) - 1;
  return Array.from({ length }, (_, i) => ({
    bonus: `${-5 * (i + 1)}`,
    label: `Attack ${i + 2}`,
  }));
}

function casterLevel({ system }, actor) {
  const book = actor.system.attributes.spells?.spellbooks[system.spellbook];
  return (book?.cl.total ?? 0) + system.clOffset;
}

/** A spell's rays all have the same label and bonus. */
function rays({ system }, rollData) {
  const length = new Roll35e(system.attackCountFormula, rollData).evaluateSync().total || 1;
  return Array.from({ length }, () => ({ bonus: 0, label: "Attack" }));
}

function plannedAttacks(item, actor, fullAttack, choices, rollData) {
  if (item.system.attackCountFormula) return rays(item, rollData);
  const attacks = [{ bonus: 0, label: "Attack" }, ...(fullAttack ? iteratives(item, actor) : [])];
  // Below +6 the dialog has no full attack button, so a single attack gets the extras.
  if (!fullAttack && actor.system.attributes.bab.total >= 6) return attacks;
  if (choices.rapidShot) {
    attacks.unshift({ bonus: 0, label: "Rapid Shot" });
    rollData.rapidShotPenalty = -2;
    choices.attackParts.push({ part: "@rapidShotPenalty", value: -2 });
  }
  const hasted = actor.items.some(
    (i) => isActive(i) && (i.name === "Haste" || i.system.changeFlags?.hasted),
  );
  if (hasted && ["weapon", "natural"].includes(item.system.attackType)) {
    attacks.unshift({ bonus: 0, label: "Haste" });
  }
  return attacks;
}

async function rollDamages(attack, { damageParts, primaryAttack, arrows }) {
  const { empowered, maximized } = attack.item.system.metamagicFeats ?? {};
  const options = {
    extraParts: [...damageParts, ...featDamageParts(attack.rollData)],
    primaryAttack,
    modifiers: { multiplier: empowered ? 1.5 : 1, maximize: maximized },
  };
  await attack.addDamage({ ...options, critical: false });
  if (attack.hasCritConfirm) await attack.addDamage({ ...options, critical: true });
  for (let multiattack = 1; multiattack < arrows; multiattack++) {
    await attack.addDamage({ ...options, critical: false, multiattack });
  }
}

function cardData(item, actor, attacks, { rollMode, nonLethal, targetIds }) {
  const brief = ({ id, name, img }) => ({ id, name, img });
  const targets = (targetIds ? canvas.tokens.placeables : [])
    .filter((token) => targetIds.split(";").includes(token.id))
    .map(({ id, document }) => ({
      id,
      name: document.name,
      img: document.texture.src,
    }));
  return {
    name: item.name,
    item: { ...brief(item), vsTouchAc: item.system.ability.vsTouchAc },
    actor: brief(actor),
    tokenId: actor.token ? `${actor.token.parent.id}.${actor.token.id}` : null,
    dc: { isHalf: item.system.save.type.includes("half") },
    incorporeal: item.system.incorporeal || actor.system.traits.incorporeal,
    isSpell: item.type === "spell",
    userId: game.user.id,
    hasTargets: targets.length,
    targets,
    targetIds,
    rollMode,
    nonLethal,
    attacks,
  };
}

export class ItemUse {
  constructor(item) {
    this.item = item;
  }

  async use(
    tempActor,
    replacementId,
    ev,
    skipDialog,
    rollModeOverride,
    temporaryItem,
    skipChargeCheck,
  ) {
    const actor = tempActor ?? this.item.actor;
    const values = {
      replacementId,
      ev,
      skipDialog,
      rollModeOverride,
      temporaryItem,
      skipChargeCheck,
    };
    values.customUse = false;
    Hooks.call("D35E.ItemUse.preUseItem", this.item, actor, values);
    if (values.customUse) return;
    if (this.item.type !== "full-attack") {
      const attackType = this.item.system.weaponSubtype === "2h" ? "two-handed" : "primary";
      return this.useAttack({ ...values, attackType }, actor, values.skipChargeCheck);
    }
    for (const { id, count, attackMode } of Object.values(this.item.system.attacks)) {
      for (let swing = 0; id && swing < count; swing++) {
        const options = {
          ...values,
          attackType: attackMode,
          isFullAttack: true,
        };
        const use = new ItemUse(actor.items.get(id));
        const result = await use.useAttack(options, actor, values.skipChargeCheck);
        await result.roll;
        if (!result.wasRolled && !values.ev.originalEvent?.shiftKey) return;
      }
    }
  }

  /** Starts the roll, with or without the dialog, and does not wait for it. */
  async useAttack(
    {
      ev = null,
      skipDialog = false,
      attackType = "primary",
      rollModeOverride = null,
      temporaryItem = false,
    } = {},
    tempActor = null,
    skipChargeCheck = false,
  ) {
    const { item } = this;
    const actor = tempActor ?? item.actor;
    if (!actor.isOwner) return ui.notifications.warn("You do not own this actor.");
    const rollData = {
      ...viaJSON(actor.getRollData(null, true)),
      item: item.getRollData(),
    };
    const result = { wasRolled: false, roll: undefined };
    const start = (fullAttack, form) => {
      result.wasRolled = true;
      result.roll = this.rollAttack(
        fullAttack,
        form,
        temporaryItem,
        actor,
        rollData,
        skipChargeCheck,
      );
    };

    const click = ev?.originalEvent ?? ev;
    if (skipDialog || (click instanceof MouseEvent && (click.shiftKey || click.button === 2))) {
      start(true, null);
      return result;
    }

    const optionalFeats = actor.combatChangeItems.filter(
      (feat) =>
        feat.combatChanges.getPossibleCombatChanges(`${item.type}Optional`, rollData).length,
    );
    // The system awaits its template here, so the dialog never opens in the caller's tick.
    const content = await attackDialog({
      item,
      actor,
      grip: attackType,
      rollMode: rollModeOverride,
      optionalFeats,
    });
    const buttons = {
      normal: {
        label: "Single Attack",
        callback: (html) => start(false, html),
      },
    };
    const isAttackSpell = item.type === "spell" && item.hasAttack;
    if (isAttackSpell) delete buttons.normal;
    if (isAttackSpell || (item.hasAttack && iteratives(item, actor).length)) {
      buttons.multi = {
        label: isAttackSpell ? "Cast" : "Full Attack",
        callback: (html) => start(true, html),
      };
    }
    await new Promise((close) => {
      const title = `Use: ${item.name} - ${actor.name}`;
      new Dialog(
        {
          title,
          content,
          buttons,
          default: buttons.multi ? "multi" : "normal",
          close,
        },
        { jQuery: false },
      ).render(true);
    });
    return result;
  }

  async rollAttack(fullAttack, form, _temporaryItem, actor, rollData, _skipChargeCheck) {
    const { item } = this;
    const choices = form ? readForm(form, item, actor, rollData) : noChoices(item);
    if (item.type === "spell") rollData.cl = casterLevel(item, actor);
    const allAttacks = plannedAttacks(item, actor, fullAttack, choices, rollData);
    const changes = chosenCombatChanges(actor, item.type, rollData, choices.featIds);
    // These come too late to widen a threat range, and reach only the first attack.
    const once = changes.filter((change) => change.applyActionsOnlyOnce);
    item._addCombatChangesToRollData(
      changes.filter((change) => !once.includes(change)),
      rollData,
    );
    if (rollData.isKeen && !item.system.threatRangeExtended) {
      rollData.item.ability.critRange = 2 * item.system.ability.critRange - 21;
    }

    if (item.hasAttack)
      Hooks.call("D35E.ItemUse.preRollAllAttacks", item, rollData, allAttacks, game.user.id);
    const attacks = [];
    for (const { bonus, label } of item.hasAttack ? allAttacks : [{ label: "" }]) {
      const attack = new ChatAttack(
        item,
        label,
        actor,
        rollData,
        choices.ammunition?.system.material,
      );
      if (!attacks.length) item._addCombatChangesToRollData(once, attack.rollData);
      if (item.hasAttack) {
        await attack.addAttack({
          bonus,
          extraParts: viaJSON(choices.attackParts),
          primaryAttack: choices.primaryAttack,
          critConfirmBonus:
            Number(item.system.critConfirmBonus) + (rollData.featCritConfirmBonus ?? 0),
        });
      }
      if (item.hasDamage) await rollDamages(attack, choices);
      attacks.push(attack);
    }

    // The system prepares the card's notes here, which gives the last alternative damage time.
    await new Promise((resume) => setTimeout(resume));
    await createCustomChatMessage(
      ATTACK_CARD,
      cardData(item, actor, attacks, choices),
      {
        speaker: ChatMessage.getSpeaker({ actor }),
        rollMode: choices.rollMode,
      },
      attacks.flatMap((attack) => attack.rolls),
    );
    return { rolled: true, rollData };
  }
}
