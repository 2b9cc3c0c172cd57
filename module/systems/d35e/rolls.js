// Follows an attack from the click to its card, in the roller's browser, and stamps the card.
//
// The system's hooks say neither which dialog belongs to which item nor which of two overlapping
// swings a roll is for, so Heft also wraps three of its methods.

import { claimOf } from "../../claims.js";
import { resolvesSpells } from "../../foundry/settings.js";
import { localize, messageOf } from "../../foundry/text.js";
import { onHook } from "../../foundry/versions.js";
import { newDeclaration, spend } from "../../roller/declarations.js";
import { stampFlags } from "../../roller/stamp.js";
import { declarationControls } from "../../ui/declare.js";
import { userTargets } from "../../ui/targets.js";
import { describeAmmunition } from "./arms.js";
import { describeCard } from "./cards.js";
import { itemUseClass, watch } from "./classes.js";
import { armsOf } from "./declaring.js";
import { expertiseField, takeExpertise } from "./expertise.js";
import { noteDamageParts, noteDamagePurpose, readRow } from "./rows.js";
import { isAttackSpell, rayCount } from "./spells.js";
import { attackChanges, isKeen, isMelee, isWeapon, iteratives } from "./weapons.js";

// These go before the item's own attacks. The system does not translate them.
const LEADING_ATTACKS = ["Haste", "Rapid Shot"];

/** @typedef {import("../../roller/declarations.js").Declaration} Declaration */

/**
 * One use of a full-attack item. `declared` and `expertise` are its last swing's choices.
 * @typedef {{declared: Declared | null, expertise?: number, cards: PendingCard[]}} Routine
 * One use of an attack item, or one casting of a spell.
 * @typedef {{item: SystemData, figure: Figure, declaration: Declaration, routine?: Routine,
 *   spell?: boolean}} Swing
 * A card whose dice are being rolled. `asked`: its dialog was shown. `chosen` has the facts that
 * only that dialog held. `attacks` are its ChatAttacks.
 * @typedef {{id: string, swing: Swing, flags: ReturnType<typeof stampFlags>, asked: boolean,
 *   chosen: SystemData, rollData: SystemData, attacks: Set<SystemData>, stamped?: boolean}} PendingCard
 */

/** @type {Map<string, Routine>} */
const routines = new Map();
/**
 * Each ItemUse's latest swing, and each dialog's. An item keeps one ItemUse for all of its uses.
 * @type {WeakMap<object, Swing | undefined>}
 */
const swings = new WeakMap();
/**
 * The uses that may yet open a dialog, oldest first. One that is not Heft's has no swing.
 * @type {Set<{swing?: Swing}>}
 */
const opening = new Set();
/** @type {Map<string, PendingCard>} */
const pendingCards = new Map();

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
  const routine = { declared: null, cards: [] };
  routines.set(actor.uuid, routine);
  return () => {
    if (routines.get(actor.uuid) === routine) routines.delete(actor.uuid);
    if (routine.declared) spend(figureOf(actor), routine.declared.commit);
  };
}

/** @type {Parameters<typeof watch>[2]} */
function onUseAttack(use, options, standIn) {
  const { item } = use;
  const actor = standIn ?? item.actor;
  /** @type {{swing?: Swing}} */
  const started = {};
  if (actor && isWeapon(item)) {
    const routine = options?.isFullAttack ? routines.get(actor.uuid) : undefined;
    const declaration = newDeclaration(actor, armsOf(item), routine?.declared);
    started.swing = { item, figure: figureOf(actor), declaration, routine };
  } else if (actor && isAttackSpell(item) && resolvesSpells(actor)) {
    const declaration = newDeclaration(actor);
    started.swing = { item, figure: figureOf(actor), declaration, spell: true };
  }
  swings.set(use, started.swing);
  opening.add(started);
  return () => opening.delete(started);
}

/** @param {SystemData} dialog */
function drawDialog(dialog) {
  const frame = dialog.element[0];
  const form = frame.querySelector("form.attack-form");
  if (!form) return;
  const [oldest] = opening;
  if (oldest && !swings.has(frame)) {
    opening.delete(oldest);
    swings.set(frame, oldest.swing);
  }
  const swing = swings.get(frame);
  if (!swing) return;
  const { item, figure, declaration, spell } = swing;
  const length = spell ? rayCount(item, figure.actor) : iteratives(item).length;
  const rows = Array.from({ length }, (_, id) => ({
    id,
    label: localize("Declare.Attack", { number: id + 1 }),
  }));
  const options = { rows, melee: isMelee(item), weapon: item.name, spell, touch: spell };
  const controls = declarationControls(figure, declaration, options);
  const expertise =
    isMelee(item) && !spell && expertiseField(figure.actor, swing.routine?.expertise ?? 0);
  if (expertise)
    form.querySelector('[name="attack-bonus"]')?.closest(".form-group")?.after(expertise);
  if (controls) form.append(controls);
  dialog.setPosition({ height: "auto" });
}

/** @type {Parameters<typeof watch>[2]} */
function onRollAttack(use, _full, form, _temporary, _actor, rollData) {
  // The dialog comes as an element or, before 3.1, as jQuery.
  const frame = form && (form.jquery ? form[0] : form).closest(".dialog");
  const swing = swings.get(frame) ?? swings.get(use);
  if (!swing) return;
  const { figure, declaration, routine } = swing;
  // Targets and turn are taken now: the card waits for the dice to finish rolling on the screen.
  const flags = stampFlags(figure, userTargets(), [], null);
  // Without dialogs a routine is one click, though each swing waits for the last one's dice.
  const earlier = form ? undefined : routine?.cards.at(-1);
  if (earlier) flags.stamp = earlier.flags.stamp;
  const id = foundry.utils.randomID();
  const chosen = {
    ammunition: describeAmmunition(figure.actor, frame),
    expertise: frame ? takeExpertise(figure.actor, frame) : 0,
  };
  /** @type {PendingCard} */
  const pending = { id, swing, flags, asked: Boolean(form), chosen, rollData, attacks: new Set() };
  pendingCards.set(id, pending);
  // The system copies this into each ChatAttack.
  rollData.heftCard = id;
  if (routine) {
    const { purpose } = declaration.all;
    const isManoeuvre = purpose === "trip" || purpose === "disarm";
    routine.declared = { ...declaration.all, purpose: isManoeuvre ? null : purpose };
    routine.expertise = chosen.expertise;
    routine.cards.push(pending);
  } else spend(figure, swing.spell ? 0 : declaration.commitment);
  return () => pendingCards.delete(id);
}

/**
 * Has the system roll a confirmation where it would not. It applies its stock Improved Critical too
 * late to widen the threat range, and its chill touch never threatens.
 * @param {SystemData} item
 * @param {SystemData} rollData
 */
function widenThreatRange(item, rollData) {
  const pending = pendingCards.get(rollData.heftCard);
  if (!pending || rollData.isKeen) return;
  const { ability } = rollData.item;
  const lowest = Number(ability.critRange || 20);
  const changes = attackChanges(pending.swing.figure.actor, rollData);
  if (pending.swing.spell) ability.critRange = Math.min(lowest || 20, 20);
  else if (lowest && isKeen(item, changes)) ability.critRange = 2 * lowest - 21;
}

/**
 * @param {SystemData} chatAttack
 * @param {SystemData} options
 */
function onAddDamage(chatAttack, options) {
  const pending = pendingCards.get(chatAttack.rollData?.heftCard);
  if (!pending) return;
  // The card keeps only some of a ChatAttack's fields: this one, but not its roll data.
  chatAttack.attack.heftCard = pending.id;
  pending.attacks.add(chatAttack);
  noteDamagePurpose(chatAttack, options);
}

/**
 * The card's rows, or the flag that hands it back if they cannot be read.
 * @param {PendingCard} pending
 */
function readRows(pending) {
  try {
    return { rows: [...pending.attacks].map((one) => readRow(one, pending.swing.figure.actor)) };
  } catch (error) {
    console.warn("Heft |", error);
    const why = localize("Returned.Unreadable", { why: messageOf(error) });
    return { rows: [], returned: { why, away: false } };
  }
}

/**
 * The swing before this one in its routine, unless that ended without a card.
 * @param {PendingCard} pending
 */
function precedingId(pending) {
  const all = pending.swing.routine?.cards ?? [];
  const earlier = all.slice(0, all.indexOf(pending));
  return earlier.findLast(({ id, stamped }) => stamped || pendingCards.has(id))?.id ?? null;
}

/**
 * The system rolls the attack of a spell that is lost to arcane spell failure all the same. It says
 * so on the attack's card, or on one before it.
 * @param {SystemData} card
 */
function forgetFailedSpell(card) {
  if (card?.spellFailureSuccess !== false) return;
  const failed = [...pendingCards.values()].find(
    ({ swing, stamped }) => swing.spell && !stamped && swing.item.id === card.item.id,
  );
  if (failed) pendingCards.delete(failed.id);
}

/** @param {SystemData} message */
function stampCard(message) {
  const card = message.flags.D35E?.chatTemplateData;
  forgetFailedSpell(card);
  const pending = pendingCards.get(card?.attacks?.[0]?.attack?.heftCard);
  if (!pending) return;
  const { declaration } = pending.swing;
  const { rows, ...fault } = readRows(pending);
  const leading = rows.filter(({ label }) => LEADING_ATTACKS.includes(label)).length;
  const facts = { ...describeCard(pending, card), rows };
  const stamp = {
    ...pending.flags.stamp,
    declared: rows.map((_, index) => declaration.of(index - leading)),
    attack: { id: pending.id, follows: precedingId(pending), facts },
  };
  message.updateSource({ flags: { heft: { ...pending.flags, stamp, ...fault } } });
  pending.stamped = true;
}

export function watchRolls() {
  const ItemUse = itemUseClass();
  watch(ItemUse, "use", onUse);
  watch(ItemUse, "useAttack", onUseAttack);
  watch(ItemUse, "rollAttack", onRollAttack);
  onHook("D35E.ItemUse.preRollAllAttacks", widenThreatRange);
  onHook("D35E.ChatAttack.preAddDamage", onAddDamage);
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
