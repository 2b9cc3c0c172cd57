// HârnMaster's part of the self-test, and how to know a strike's card without Heft's stamp.

import { localize } from "../../foundry/text.js";
import { cardOf, IMPACT, INJURY_BUTTON, textOf } from "./cards.js";
import { drawTaken } from "./drawing.js";

// An ignored strike misses only on a critical failure, which is one roll in a hundred.
const MASTERY = "95";
const MAX_STRIKES = 10;
const IMPACT_OF_WEAPON = 5;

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
  const hooks = /** @type {never[]} */ (["renderDialog", "renderDialogV2"]);
  const confirm = (/** @type {unknown} */ _dialog, /** @type {SystemData} */ drawn) => {
    const html = drawn instanceof HTMLElement ? drawn : drawn[0];
    if (!html.querySelector("[name=damageDice]")) return;
    setTimeout(() => html.querySelector("[data-button=ok], [data-action=ok]")?.click());
  };
  const ids = hooks.map((hook) => Hooks.on(hook, /** @type {never} */ (confirm)));
  try {
    await macros().weaponDamageRoll(localize("SelfTest.Weapon"), "Edged", actor);
  } finally {
    for (const [index, hook] of hooks.entries()) Hooks.off(hook, Number(ids[index]));
  }
}

/** @type {import("../../self-test/run.js").SystemChecks} */
export default {
  // The cards say neither whether a strike was in melee nor whose it was, except by names. So only
  // a blow that landed, with a weapon that is on its striker's sheet as a melee weapon, counts.
  isWeaponCard(message) {
    const card = cardOf(message);
    if (!card?.querySelector(IMPACT)) return false;
    const button = card.querySelector(INJURY_BUTTON);
    const token = game.scenes
      .get(message.speaker.scene)
      ?.tokens.get(button?.getAttribute("data-atk-token-id") ?? "");
    const striker = button ? token?.actor : ChatMessage.getSpeakerActor(message.speaker);
    const name =
      button?.getAttribute("data-attack-weapon") ?? textOf(card, ".title").replace(/ Damage$/, "");
    /** @type {SystemData[]} */
    const named = striker?.items.filter((item) => item.name === name) ?? [];
    // A spear that can also be thrown is on the sheet twice, and then there is no telling.
    return (
      named.some(({ type }) => type === "weapongear") &&
      !named.some(({ type }) => type === "missilegear")
    );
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
      // Strong enough for a bonus die, and of no known weight that could cap it.
      system: { abilities: { strength: { base: 18 } } },
      items: [{ name: localize("SelfTest.Weapon"), type: "weapongear", system: weapon }],
    };
  },
  async roll(attacker, defender, documents) {
    if (!canvas.ready) return rollDamage(attacker);
    await strike(await documents.createToken(attacker), await documents.createToken(defender));
  },
  impact(message) {
    const card = /** @type {HTMLElement} */ (cardOf(message));
    if (message.flags.heft.owned) drawTaken(message, card.ownerDocument.body);
    return Number(textOf(card, IMPACT).match(/\d+$/)?.[0]);
  },
};
