// Follows an attack from the click to its card, in the roller's browser, and stamps the card.
//
// The system's hooks say neither which dialog belongs to which item nor which of two overlapping
// swings a roll is for, so Heft wraps four of its methods instead.

import { claimOf } from "../../claims.js";
import { localize, messageOf } from "../../foundry/text.js";
import { onHook } from "../../foundry/versions.js";
import { Declaration, newDeclaration, spend } from "../../roller/declarations.js";
import { stampFlags } from "../../roller/stamp.js";
import { declarationControls } from "../../ui/declare.js";
import { classes } from "./classes.js";
import { describeRoll, isMelee, isWeapon, iteratives } from "./weapons.js";

// These go before the item's own attacks. The system does not translate them.
const LEADING_ATTACKS = ["Haste", "Rapid Shot"];

/**
 * One use of a full-attack item. `said` is what its last swing declared.
 * @typedef {{said: Declared | null, throws: Throw[]}} Routine
 * One use of an attack item.
 * @typedef {{item: SystemData, figure: Figure, declaration: Declaration, routine?: Routine}} Swing
 * The dice of one card. `rows` holds what is read so far, by the system's ChatAttack.
 * @typedef {{id: string, swing: Swing, flags: ReturnType<typeof stampFlags>, asked: boolean,
 *   rollData: SystemData, rows: Map<SystemData, SystemData>, fault?: string,
 *   stamped?: boolean}} Throw
 */

/** @type {Map<string, Routine>} */
const routines = new Map();
/** @type {WeakMap<object, Swing>} */
const swings = new WeakMap();
/**
 * The system's uses that may yet open a dialog, oldest first. Spells open the same form.
 * @type {Set<object>}
 */
const opening = new Set();
/** @type {WeakMap<object, object>} */
const dialogs = new WeakMap();
/** @type {Map<string, Throw>} */
const throws = new Map();
/**
 * The system's description of each damage roll. Alternative damage has none.
 * @type {WeakMap<object, SystemData>}
 */
const damageParts = new WeakMap();

/**
 * Runs `watcher` before an asynchronous method, and whatever it returns afterwards.
 * The method's arguments, result and errors pass through, whatever goes wrong in Heft.
 * @param {SystemData} Class
 * @param {string} method
 * @param {(self: SystemData, ...args: SystemData[]) => (() => unknown) | undefined} watcher
 */
function watch(Class, method, watcher) {
  const original = Class.prototype[method];
  Class.prototype[method] = async function (/** @type {SystemData[]} */ ...args) {
    let afterwards;
    try {
      afterwards = watcher(this, ...args);
    } catch (error) {
      console.error("Heft |", error);
    }
    try {
      return await original.apply(this, args);
    } finally {
      try {
        await afterwards?.();
      } catch (error) {
        console.error("Heft |", error);
      }
    }
  };
}

/**
 * @param {SystemData} actor
 * @returns {Figure}
 */
function figureOf(actor) {
  if (actor.token) return { actor, token: actor.token };
  /** @type {SystemData[]} */
  const linked = actor.getActiveTokens(true);
  const token = linked.find((one) => canvas.tokens?.controlled.includes(one)) ?? linked[0];
  return { actor, token: token?.document ?? null };
}

/** @type {Parameters<typeof watch>[2]} */
function onUse({ item }, standIn) {
  if (item.type !== "full-attack") return;
  const actor = standIn ?? item.actor;
  /** @type {Routine} */
  const routine = { said: null, throws: [] };
  routines.set(actor.uuid, routine);
  return () => {
    if (routines.get(actor.uuid) === routine) routines.delete(actor.uuid);
    if (routine.said) spend(figureOf(actor));
  };
}

/** @type {Parameters<typeof watch>[2]} */
function onUseAttack(use, options, standIn) {
  const { item } = use;
  const actor = standIn ?? item.actor;
  if (actor && isWeapon(item)) {
    const routine = options?.isFullAttack ? routines.get(actor.uuid) : undefined;
    const declaration = routine?.said ? new Declaration(routine.said) : newDeclaration(actor);
    swings.set(use, { item, figure: figureOf(actor), declaration, routine });
  }
  opening.add(use);
  return () => opening.delete(use);
}

/** @param {SystemData} dialog */
function drawDialog(dialog) {
  const form = dialog.element[0].querySelector("form.attack-form");
  const [oldest] = opening;
  const use = form && (dialogs.get(dialog) ?? oldest);
  if (!use) return;
  opening.delete(use);
  dialogs.set(dialog, use);
  const swing = swings.get(use);
  if (!swing) return;
  const { item, figure, declaration } = swing;
  const rows = iteratives(item).map((_, id) => ({
    id,
    label: localize("Declare.Attack", { number: id + 1 }),
  }));
  const options = { rows, melee: isMelee(item), weapon: item.name };
  const controls = declarationControls(figure, declaration, options);
  if (controls) form.append(controls);
  dialog.setPosition({ height: "auto" });
}

/** @type {Parameters<typeof watch>[2]} */
function onRollAttack(use, _full, form, _temporary, _actor, rollData) {
  const swing = swings.get(use);
  if (!swing) return;
  const { figure, declaration, routine } = swing;
  // Targets and turn are taken now: the card waits for the dice to finish rolling on the screen.
  const targets = [...game.user.targets].map((token) => token.document);
  const flags = stampFlags(figure, targets, [], null);
  const id = foundry.utils.randomID();
  /** @type {Throw} */
  const thrown = { id, swing, flags, asked: Boolean(form), rollData, rows: new Map() };
  throws.set(id, thrown);
  // The system copies this into each ChatAttack.
  rollData.heftThrow = id;
  if (routine) {
    const { purpose } = declaration.all;
    const isManoeuvre = purpose === "trip" || purpose === "disarm";
    routine.said = { ...declaration.all, purpose: isManoeuvre ? null : purpose };
    routine.throws.push(thrown);
  } else spend(figure);
  return () => throws.delete(id);
}

/**
 * @param {SystemData} roll
 * @param {SystemData} shown  The card's own figure for it.
 */
const describeD20 = (roll, shown) => ({ natural: roll.terms[0].total, total: shown.total });

/** @param {SystemData} chatAttack */
async function newRow(chatAttack) {
  const { label, rolls, attack, hasCritConfirm, critConfirm, rollData } = chatAttack;
  return {
    label: String(label ?? "").slice(0, 200),
    attack: describeD20(rolls[0], attack),
    threat: await chatAttack.critRange,
    multiplier: Number(rollData.item.ability.critMult) || 1,
    confirmation: hasCritConfirm ? describeD20(rolls[1], critConfirm) : null,
    arrows: [],
  };
}

/**
 * @param {SystemData} _item
 * @param {SystemData[]} parts
 */
function noteDamageParts(_item, parts) {
  for (const part of parts) damageParts.set(part.roll, part);
}

/** @param {SystemData} part */
const describePart = ({ roll, base, damageType, damageTypeUid }) => ({
  ...describeRoll(roll),
  base: String(base).slice(0, 200),
  label: String(damageType ?? "").slice(0, 200),
  type: damageTypeUid || null,
});

/** @type {Parameters<typeof watch>[2]} */
function onAddDamage(chatAttack, options) {
  const thrown = throws.get(chatAttack.rollData?.heftThrow);
  if (!thrown) return;
  // The card keeps only some of a ChatAttack's fields: this one, but not its roll data.
  chatAttack.attack.heftThrow = thrown.id;
  const first = chatAttack.rolls.length;
  return async () => {
    try {
      // The system does not wait for its alternative damage, whose rolls arrive among these.
      /** @type {SystemData[]} */
      const rolls = chatAttack.rolls.slice(first);
      const parts = rolls.flatMap((roll) => damageParts.get(roll) ?? []).map(describePart);
      const row = thrown.rows.get(chatAttack) ?? (await newRow(chatAttack));
      thrown.rows.set(chatAttack, row);
      if (options?.critical) row.critical = parts;
      else if (options?.multiattack) row.arrows.push(parts);
      else row.damage = parts;
    } catch (error) {
      console.warn("Heft |", error);
      thrown.fault = messageOf(error);
    }
  };
}

/**
 * The swing before this one in its routine, unless that ended without a card.
 * @param {Throw} thrown
 */
function precedingId(thrown) {
  const all = thrown.swing.routine?.throws ?? [];
  const earlier = all.slice(0, all.indexOf(thrown));
  return earlier.findLast(({ id, stamped }) => stamped || throws.has(id))?.id ?? null;
}

/** @param {SystemData} message */
function stampCard(message) {
  const card = message.flags.D35E?.chatTemplateData;
  const thrown = throws.get(card?.attacks?.[0]?.attack?.heftThrow);
  if (!thrown) return;
  const { rollData } = thrown;
  const { item, declaration } = thrown.swing;
  const rows = [...thrown.rows.values()];
  const leading = rows.filter(({ label }) => LEADING_ATTACKS.includes(label)).length;
  const facts = {
    weapon: item.name.slice(0, 200),
    ranged: !isMelee(item),
    touch: Boolean(item.system.ability.vsTouchAc),
    // The dialog can make a sap deal lethal damage. Skipped, it forgets that the sap is one.
    nonlethal: Boolean(thrown.asked ? card.nonLethal : item.system.nonLethal),
    charge: Boolean(rollData.attackToggles?.charge),
    sneak_dice: Number(rollData.attributes.sneakAttackDiceTotal) || 0,
    rows,
  };
  const stamp = {
    ...thrown.flags.stamp,
    declared: rows.map((_, index) => declaration.of(index - leading)),
    attack: { id: thrown.id, follows: precedingId(thrown), facts },
  };
  const fault = thrown.fault && {
    returned: { why: localize("Returned.Unreadable", { why: thrown.fault }), away: false },
  };
  message.updateSource({ flags: { heft: { ...thrown.flags, stamp, ...fault } } });
  thrown.stamped = true;
}

export function watchRolls() {
  watch(classes.ItemUse, "use", onUse);
  watch(classes.ItemUse, "useAttack", onUseAttack);
  watch(classes.ItemUse, "rollAttack", onRollAttack);
  watch(classes.ChatAttack, "addDamage", onAddDamage);
  onHook("D35E.ItemRolls.postRollDamage", noteDamageParts);
  onHook("renderDialog", drawDialog);
  onHook("preCreateChatMessage", stampCard);
}

/**
 * A swing waits for the one rolled before it, whose card may come later: a threat takes longer.
 * @param {Stamp} stamp
 */
export function isComplete({ attack }) {
  const isAnswered = (/** @type {ChatMessage.Implementation} */ message) =>
    message.flags.heft?.stamp?.attack?.id === attack.follows && claimOf(message) !== "pending";
  return !attack?.follows || game.messages.some(isAnswered);
}

/**
 * Adds what overcomes damage reduction, as the system's own button would pass it on.
 * @param {SystemData} message
 * @param {Stamp} stamp
 */
export function attack(message, stamp) {
  const [button] = message.flags.D35E.chatTemplateData.attacks[0].cards;
  const material = JSON.parse(button.material || "null");
  const marks = Object.entries(material?.system ?? material?.data ?? {});
  const bypass = {
    enh: Number(button.enh) || 0,
    incorporeal: Boolean(button.incorporeal),
    material: Object.fromEntries(marks.filter(([name]) => name.endsWith("Equivalent"))),
    alignment: JSON.parse(button.alignment || "null") ?? {},
  };
  return { ...stamp.attack.facts, bypass };
}
