// D&D 3.5 (`D35E` 3.0 and later): collects raw facts, and writes to its actors.

import { localize } from "../foundry/text.js";
import { generation } from "../foundry/versions.js";
import { foldRoll } from "../ui/roll.js";
import { updateActor } from "./d35e/actors.js";
import { APPLY, ownButtons, watchApplyButtons } from "./d35e/applied.js";
import { attack } from "./d35e/cards.js";
import { declaring } from "./d35e/declaring.js";
import { isComplete, watchRolls } from "./d35e/rolls.js";
import { sheet } from "./d35e/sheet.js";
import { status } from "./d35e/status.js";
import { wounds } from "./d35e/wounds.js";
import { describes } from "./shared/d20.js";
import { proneEffect } from "./shared/sheets.js";

// The confirmation's box, and the details that follow the attack roll's own.
const DAMAGE_DETAILS = `.toggle-box ~ .toggle-box, .toggle-content > .dice-flavor ~ .dice-flavor,
  .toggle-content > .dice-flavor ~ .dice-flavor ~ *`;
// A saving throw's DC, and the alternative damage.
const OTHER_FIGURES = ".attack-roll, .toggle-box > .flexrow ~ .flexrow .dice-roll";

/**
 * Alternative damage, such as a poison's, is not Heft's, and keeps its buttons.
 * @param {Element} block  One attack of the system's card.
 */
function drawTakenAttack(block) {
  ownButtons(block)?.remove();
  for (const button of block.querySelectorAll(APPLY)) button.classList.add("heft-alternative");
  const [_attackRoll, ...figures] = block.querySelectorAll(".dice-roll");
  for (const figure of figures) if (!figure.matches(OTHER_FIGURES)) figure.remove();
  for (const details of block.querySelectorAll(DAMAGE_DETAILS)) details.remove();
}

/** @type {Adapter} */
export default {
  async watchRolls() {
    watchRolls();
    await watchApplyButtons();
  },
  incompatible() {
    const tooOld = foundry.utils.isNewerVersion("3.0.0", game.system.version) || generation() < 13;
    return tooOld ? localize("TooOld", { system: game.system.title, version: "3.0" }) : null;
  },
  describes,
  sheet,
  isComplete,
  attack,
  applyButtons: `${APPLY}:not(.heft-alternative)`,
  drawTaken(message, html) {
    for (const block of html.querySelectorAll(".chat-attack")) drawTakenAttack(block);
    foldRoll(message, html);
  },
  async setProne(/** @type {SystemData} */ actor, prone) {
    await updateActor(actor, { "system.attributes.conditions.prone": prone });
    await actor.conditions.toggleConditionStatusIcons();
  },
  proneMark: (/** @type {SystemData} */ actor) =>
    actor.system.attributes.conditions.prone ? (proneEffect(actor) ?? "prone") : null,
  wounds,
  status,
  declaring,
};
