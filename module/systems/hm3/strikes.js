// Stamps a strike in two steps. Its card is stamped as it is posted, which stops the injury button
// at once; the facts follow in the system's `on` hook. A dialog may be closed or throw in between,
// so nothing here waits for a hook that has not come.

import { onChatEvent } from "../../foundry/chat.js";
import { findFigure } from "../../foundry/documents.js";
import { localize } from "../../foundry/text.js";
import { onHook } from "../../foundry/versions.js";
import { clip } from "../../limits.js";
import { stampFlags } from "../../roller/stamp.js";
import { damageBrace, declaredOn, figureOf, strikeBrace } from "./bracing.js";
import {
  cardOf,
  DEFENCE_BUTTON,
  flagCards,
  INJURY_BUTTON,
  markedCard,
  rowOf,
  textOf,
  tidy,
} from "./cards.js";
import { blockHeld, blockOf, blowOf, checksOf, facesOf } from "./results.js";

const RESUME_HOOKS = {
  dodge: "DodgeResume",
  block: "BlockResume",
  ignore: "IgnoreResume",
  counterstrike: "MeleeCounterstrikeResume",
};

/**
 * A roll that has begun. `brace` and `card` are the attack card's.
 * @typedef {object} Begun
 * @property {(card: Element) => boolean} posts
 * @property {Figure | null} striker  Null for a roll that is left alone.
 * @property {boolean} [missile]
 * @property {string} [flow]
 * @property {string} [brace]
 * @property {string | null} [card]
 */

/**
 * The latest last. The same attack, clicked again, replaces its entry.
 * @type {Map<string, Begun>}
 */
const begun = new Map();
/** @type {ChatMessage.Implementation | undefined} */
let clicked;
/**
 * The cards that this tab has posted since the last `on` hook.
 * @type {{results: string[], checks: import("./results.js").BreakageCard[]}}
 */
let posted = { results: [], checks: [] };

function takePosted() {
  const taken = posted;
  posted = { results: [], checks: [] };
  return taken;
}

/**
 * @param {string} key
 * @param {Begun} roll
 */
function begin(key, roll) {
  begun.delete(key);
  begun.set(key, roll);
}

/** @param {Element} card */
function flagCard(card) {
  const mark = foundry.utils.randomID();
  const check = rowOf(card, "Weapon Quality / Roll");
  if (check) {
    const total = Number(check.split("/")[1]);
    posted.checks.push({ mark, weapon: textOf(card, ".subtitle"), total });
    return { mark };
  }
  const roll = [...begun.values()].findLast(({ posts }) => posts(card));
  if (!roll?.striker) return null;
  const hit = card.querySelector(INJURY_BUTTON);
  // The rule leaves missiles alone, but a hit may have to be held or kept secret.
  if (roll.missile && !hit) return null;
  posted.results.push(mark);
  const flags = { ...stampFlags(roll.striker, [], [], null), mark };
  const missed = ["dodge", "ignore"].includes(roll.flow ?? "") && !hit;
  // With Heft away, a plain miss leaves nothing to do by hand.
  if (missed && roll.brace !== "lean" && "returned" in flags) {
    flags.returned = { why: "", away: false };
  }
  return flags;
}

/**
 * @param {string | undefined} mark
 * @param {Stamp} stamp
 */
function complete(mark, stamp) {
  const message = mark ? markedCard(mark) : null;
  message?.update({ flags: { heft: { stamp } } }).catch(console.error);
}

/**
 * @param {SystemData} striker
 * @param {SystemData} target
 * @param {string} brace
 * @param {object} attack
 */
const stampOf = (striker, target, brace, attack) =>
  stampFlags(figureOf(striker), [target.document], [{ brace }], attack).stamp;

/**
 * @param {string} flow
 * @param {string} hook
 */
function watchDefence(flow, hook) {
  const countering = flow === "counterstrike";
  /** @param {SystemData[]} args */
  const read = ([attacker, defender, ...rest]) => {
    const [type, weapon] = countering ? ["melee", ...rest] : rest;
    return { attacker, defender, type, weapon, key: `${attacker?.id} ${defender?.id} ${weapon}` };
  };

  onHook(`hm3.pre${hook}`, (...args) => {
    const { attacker, defender, type, weapon, key } = read(args);
    const card = clicked;
    clicked = undefined;
    if (!attacker?.actor || !defender?.actor) return;
    const striker = figureOf(attacker);
    const attack = tidy(`${attacker.name} vs. ${defender.name}`);
    const reply = tidy(`${defender.name} vs. ${attacker.name}`);
    const posts = (/** @type {Element} */ result) => {
      if (!result.querySelector(".result-desc")) return false;
      const fighters = textOf(result, ".subtitle");
      if (textOf(result, ".title").startsWith("Counter")) return countering && fighters === reply;
      return fighters === attack && tidy(result.textContent ?? "").includes(tidy(weapon));
    };
    const brace = declaredOn(card, striker);
    begin(key, { posts, striker, missile: type !== "melee", flow, brace, card: card?.id });
  });

  onHook(`hm3.on${hook}`, (answer, ...args) => {
    const result = countering ? answer?.atk : answer;
    // It also fires after a refusal, with anything at all for a result.
    if (!result?.atkTokenId) return;
    const { attacker, defender, type, key } = read(args);
    const { results, checks } = takePosted();
    const [first, second] = results.slice(countering ? -2 : -1);
    const missile = type !== "melee";
    if (missile && !result.hasAttackHit) return;

    const { brace = "none", card = null } = begun.get(key) ?? {};
    const own = checksOf(result, checks);
    const block = flow === "block" && blockHeld(result) ? blockOf(result, own) : null;
    const blow = { ...blowOf(countering ? "countered" : flow, result), missile, block };
    const attack = { blow, card, checks: block ? own.map(({ mark }) => mark) : [] };
    complete(first, stampOf(attacker, defender, brace, attack));
    if (!countering) return;
    const reply = { blow: blowOf(flow, answer.cs) };
    complete(second, stampOf(defender, attacker, strikeBrace(defender.id, attacker.id), reply));
  });
}

/**
 * @param {string} weapon
 * @param {Figure | null} striker
 */
function beginDamage(weapon, striker) {
  const title = tidy(`${weapon} Damage`);
  begin(title, { posts: (card) => textOf(card, ".title") === title, striker });
}

function watchDamage() {
  onHook("hm3.preDamageRoll", ({ weapon }, actor) => {
    if (weapon) beginDamage(weapon, { actor, token: actor.token });
  });
  // A thrown spear's card can have the same title as a thrust's.
  onHook("hm3.preMissileDamageRoll", (_rollData, _actor, item) => beginDamage(item?.name, null));
  onHook("hm3.onDamageRoll", (actor, _summary, rollData) => {
    const mark = rollData.weapon ? takePosted().results.at(-1) : undefined;
    const message = mark && markedCard(mark);
    const card = message && cardOf(message);
    if (!card) return;
    const { aspect, impact, addlImpact } = rollData.notesData;
    const blow = {
      flow: "manual",
      weapon: clip(rollData.weapon),
      aspect,
      impact: Number(impact) + Number(addlImpact),
      // Only the card has the single dice.
      dice: facesOf(rowOf(card, "Total Impact").match(/\(.*\)/)?.[0] ?? null),
    };
    const declared = [{ brace: damageBrace(rollData) }];
    complete(mark, stampFlags({ actor, token: actor.token }, [], declared, { blow }).stamp);
  });
}

export function watchStrikes() {
  onChatEvent("click", DEFENCE_BUTTON, (message) => {
    clicked = message;
  });
  for (const [flow, hook] of Object.entries(RESUME_HOOKS)) watchDefence(flow, hook);
  watchDamage();
  flagCards(flagCard);
}

/**
 * The strike for the server. A defender reports it, but cannot make the attacker lean.
 * @param {ChatMessage.Implementation} message
 * @param {Stamp} stamp
 */
export function readStrike({ author }, { attacker, declared, attack }) {
  const striker = findFigure(attacker);
  const brace = declared[0]?.brace ?? "none";
  const owned = author && striker?.actor.testUserPermission(author, "OWNER");
  if (striker && !owned && brace !== "none") {
    const said = declaredOn(game.messages.get(attack.card), striker);
    if (said !== brace) throw new Error(localize("Harn.NotDeclared"));
  }
  return attack?.blow ?? {};
}
