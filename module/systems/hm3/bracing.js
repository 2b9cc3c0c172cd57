// Leaning and holding, declared in the system's own dialogs before any die is rolled.

import { onHook, onRenderDialog } from "../../foundry/versions.js";
import { newDeclaration, spend } from "../../roller/declarations.js";
import { braceControls } from "../../ui/brace.js";
import { cardOf, DEFENCE_BUTTON, flagCards, tidy } from "./cards.js";

/** @typedef {{figure: Figure, declaration: import("../../roller/declarations.js").Declaration}} Intent */

/**
 * By striker and target, the latest last. A dialog names its fighters only in its title.
 * @type {Map<string, Intent & {title: string}>}
 */
const strikes = new Map();
/**
 * By the system's data for the roll.
 * @type {WeakMap<object, Intent>}
 */
const damageRolls = new WeakMap();
/** @type {Intent | undefined} */
let nextDamageDialog;

/**
 * @param {SystemData} token  On the canvas; but an unlinked token's sheet passes its document.
 * @returns {Figure}
 */
export const figureOf = (token) => ({
  actor: token.actor,
  token: "document" in token ? token.document : token,
});

/** @param {Figure} figure */
const intentOf = (figure) => ({ figure, declaration: newDeclaration(figure.actor) });

/**
 * @param {SystemData} striker
 * @param {SystemData} target
 */
function intend(striker, target) {
  if (!striker?.actor || !target) return;
  const key = `${striker.id} ${target.id}`;
  const title = tidy(`${striker.name} vs. ${target.name}`);
  strikes.delete(key);
  strikes.set(key, { ...intentOf(figureOf(striker)), title });
}

/** @param {Intent | undefined} intent */
function use(intent) {
  if (intent) spend(intent.figure);
  return intent?.declaration.all.brace ?? "none";
}

/**
 * How this tab's user braced for the strike that is being made.
 * @param {unknown} strikerId
 * @param {unknown} targetId
 */
export const strikeBrace = (strikerId, targetId) => use(strikes.get(`${strikerId} ${targetId}`));

/** @param {object} rollData */
export const damageBrace = (rollData) => use(damageRolls.get(rollData));

/**
 * What an attack card declares for this striker. Only its owner's word counts.
 * @param {ChatMessage.Implementation | undefined} message
 * @param {Figure} striker
 */
export function declaredOn(message, { actor, token }) {
  const brace = message?.flags.heft?.brace;
  if (!brace || !message.author || !actor.testUserPermission(message.author, "OWNER"))
    return "none";
  const named = cardOf(message)?.querySelector(DEFENCE_BUTTON)?.getAttribute("data-atk-token-id");
  return named === token?.id ? brace : "none";
}

/**
 * @param {SystemData} dialog
 * @param {HTMLElement} html
 */
function intentFor(dialog, html) {
  const has = (/** @type {string} */ field) => html.querySelector(`[name=${field}]`);
  if (!has("weaponAspect") || has("range")) return undefined;
  if (has("aim")) {
    return [...strikes.values()].findLast(({ title }) =>
      tidy(dialog.title).startsWith(`${title} `),
    );
  }
  if (!has("damageDice")) return undefined;
  const intent = nextDamageDialog;
  nextDamageDialog = undefined;
  return intent;
}

/**
 * @param {SystemData} dialog
 * @param {HTMLElement} html
 */
function drawDialog(dialog, html) {
  const intent = intentFor(dialog, html);
  const controls = intent && braceControls(intent.figure, intent.declaration);
  if (!controls) return;
  [...html.querySelectorAll(".form-group")].at(-1)?.after(controls);
  dialog.setPosition({ height: "auto" });
}

/**
 * Another browser will resolve the strike, so the attack card carries the brace.
 * @param {Element} card
 */
function flagAttack(card) {
  const button = card.querySelector(DEFENCE_BUTTON);
  if (!(button instanceof HTMLElement) || button.dataset.weaponType !== "melee") return null;
  const brace = strikeBrace(button.dataset.atkTokenId, button.dataset.defTokenId);
  return brace === "none" ? null : { brace };
}

export function watchBracing() {
  onHook("hm3.preMeleeAttack", (combatant, target) => intend(combatant?.token, target));
  onHook("hm3.preMeleeCounterstrikeResume", (attacker, defender) => intend(defender, attacker));
  onHook("hm3.preDamageRoll", (rollData, actor) => {
    // Damage without a weapon need not be a strike: it may be a fall, or a fire.
    nextDamageDialog = rollData.weapon ? intentOf({ actor, token: actor.token }) : undefined;
    if (nextDamageDialog) damageRolls.set(rollData, nextDamageDialog);
  });
  onRenderDialog(drawDialog);
  flagCards(flagAttack);
}
