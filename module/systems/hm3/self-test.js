// HârnMaster's part of the self-test, and how to know a strike's card without Heft's stamp.

import { localize } from "../../foundry/text.js";
import { offHook, onHook } from "../../foundry/versions.js";
import { cardOf, IMPACT, INJURY_BUTTON, rowOf, textOf } from "./cards.js";
import { drawTaken } from "./drawing.js";

// An ignored strike misses only on a critical failure, which is one roll in a hundred.
const MASTERY = "95";
const MAX_STRIKES = 10;
const IMPACT_OF_WEAPON = 5;
// Enough for a bonus die.
const STRENGTH = 18;

const macros = () => /** @type {SystemData} */ (game).hm3.macros;

/**
 * The strike of automated combat, which needs tokens on a canvas.
 * @param {SystemData} attacker
 * @param {SystemData} defender
 */
async function strike(attacker, defender) {
  const weapon = [localize("SelfTest.Weapon"), MASTERY, "Mid", "Edged", String(IMPACT_OF_WEAPON)];
  for (let count = 0; count < MAX_STRIKES; count += 1) {
    const result = await macros().ignoreResume(attacker.id, defender.id, "melee", ...weapon);
    if (!result || result.hasAttackHit) return;
  }
}

/**
 * The sheet's own damage roll, which has no way round its dialog.
 * @param {SystemData} actor
 */
async function rollDamage(actor) {
  /** @type {(dialog: unknown, html: HTMLElement) => void} */
  const confirm = (_dialog, html) => {
    /** @type {HTMLElement | null} */
    const ok = html.querySelector("[data-button=ok], [data-action=ok]");
    if (html.querySelector("[name=damageDice]")) setTimeout(() => ok?.click());
  };
  /** @type {Record<string, (...args: SystemData[]) => unknown>} */
  const listeners = {
    renderDialog: (dialog, html) => confirm(dialog, html[0]),
    renderDialogV2: confirm,
    // The 1.6.13 fork would speak as the selected token, and the speaker keeps the card private.
    "hm3.preDamageRoll": (rollData, roller) => {
      if (roller === actor) rollData.speaker = ChatMessage.getSpeaker({ actor });
    },
  };
  for (const [hook, listener] of Object.entries(listeners)) onHook(hook, listener);
  try {
    await macros().weaponDamageRoll(localize("SelfTest.Weapon"), "Edged", actor);
  } finally {
    for (const [hook, listener] of Object.entries(listeners)) offHook(hook, listener);
  }
}

/**
 * A result card names its weapon, but does not say whether it was thrown. A spear that can be is
 * on the sheet twice, and then there is no telling.
 * @param {SystemData} message
 * @param {Element} button  The card's injury button.
 */
function struckInMelee(message, button) {
  const scene = game.scenes.get(message.speaker.scene);
  const striker = scene?.tokens.get(button.getAttribute("data-atk-token-id") ?? "")?.actor;
  const weapon = button.getAttribute("data-attack-weapon");
  /** @type {string[]} */
  const types = striker?.items.filter(({ name }) => name === weapon).map(({ type }) => type) ?? [];
  return types.includes("weapongear") && !types.includes("missilegear");
}

/** @type {import("../../self-test/run.js").SystemChecks} */
export default {
  // Only a blow that landed counts: a miss may be a missile's.
  isWeaponCard(message) {
    const card = cardOf(message);
    if (!card) return false;
    const button = card.querySelector(INJURY_BUTTON);
    if (button) return struckInMelee(message, button);
    // A missile's damage card has no such row, and damage without a weapon has this title.
    return Boolean(rowOf(card, "Total Impact")) && textOf(card, ".title") !== "Other Weapon Damage";
  },
  get actor() {
    const weapon = {
      edged: IMPACT_OF_WEAPON,
      weaponQuality: 12,
      assocSkill: "Sword",
      isEquipped: true,
    };
    return {
      type: "character",
      items: [{ name: localize("SelfTest.Weapon"), type: "weapongear", system: weapon }],
    };
  },
  async roll(attacker, defender, documents) {
    // Set afterwards: on the 1.6.13 fork, an actor made with one ability lacks all the others.
    await attacker.update({ "system.abilities.strength.base": STRENGTH });
    if (!canvas.ready) return rollDamage(attacker);
    await strike(await documents.createToken(attacker), await documents.createToken(defender));
  },
  impact(message) {
    const card = /** @type {HTMLElement} */ (cardOf(message));
    if (message.flags.heft.owned) drawTaken(message, card.ownerDocument.body);
    return Number(textOf(card, IMPACT).match(/\d+$/)?.[0]);
  },
};
