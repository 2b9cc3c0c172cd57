// In the roller's browser: Heft's part of the attack dialog, and the stamp on the system's card.

import { newDeclaration, spend } from "../../roller/declarations.js";
import { stampFlags } from "../../roller/stamp.js";
import { declarationControls } from "../../ui/declare.js";
import { describeAttack } from "./attack.js";
import { armsOf } from "./declaring.js";
import { isSpellAttack } from "./spells.js";
import { bypassOf, isWeapon } from "./weapons.js";

/**
 * By the system's ActionUse, since the dialog redraws and wipes what is kept in its form.
 * @type {WeakMap<object, import("../../roller/declarations.js").Declaration>}
 */
const declarations = new WeakMap();

/**
 * What depends on the roller's targets, by the system's ActionUse.
 * @type {WeakMap<object, {targets: TokenDocument.Implementation[], bypass: SystemData}>}
 */
const aims = new WeakMap();

/**
 * An id for each ActionUse of several attacks. The Sequential Attacks module posts a card for each.
 * @type {WeakMap<object, string>}
 */
const routines = new WeakMap();

/**
 * @param {SystemData} use
 * @returns {Figure}
 */
const figureOf = ({ actor, token }) => ({ actor, token: token ?? actor.token ?? null });

/** @param {SystemData} use */
function declarationOf(use) {
  const { actor, action } = use;
  const declaration =
    declarations.get(use) ?? newDeclaration(actor, isWeapon(action) ? armsOf(action) : undefined);
  declarations.set(use, declaration);
  return declaration;
}

/** @param {SystemData[]} tokens */
const stillFighting = (tokens) =>
  tokens.filter((one) => !one.combatant?.isDefeated).map((one) => one.document);

/** @param {SystemData} dialog */
export function drawDialog(dialog) {
  const use = dialog.actionUse;
  const spell = isSpellAttack(use.action);
  if (!spell && !isWeapon(use.action)) return;
  /** @type {SystemData[]} */
  const attacks = dialog.attacks;
  // Haste and Rapid Shot insert rows, so a choice is keyed on the row itself and not its index.
  const rows = attacks
    .filter((row) => row.type !== "manyshot")
    .map((id) => ({ id, label: id.label }));
  const targets = () => stillFighting([...game.user.targets]);
  const melee = use.action.actionType === "mwak";
  const kind = spell ? { spell, touch: Boolean(use.action.touch) } : { melee };
  const options = { rows, targets, weapon: use.item.name, ...kind };
  const controls = declarationControls(figureOf(use), declarationOf(use), options);
  const buttons = dialog.element[0].querySelector("button[name=attack_full]")?.parentElement;
  if (controls) buttons?.before(controls);
  dialog.setPosition({ height: "auto" });
}

/**
 * Runs as the dice fall. The card comes only after 3D dice have settled, when the roller may
 * have moved on to other targets.
 * @param {SystemData} use
 */
export function noteAim(use) {
  const { action, shared } = use;
  if (!isWeapon(action) && !isSpellAttack(action)) return;
  // With a template placed, the system's targets are whoever stands in it, friend or foe.
  /** @type {SystemData[]} */
  const tokens = shared.template ? [...game.user.targets] : shared.targets;
  aims.set(use, { targets: stillFighting(tokens), bypass: bypassOf(action) });
  const isSeveral = shared.fullAttack && shared.attacks.length > 1;
  if (isSeveral && !routines.has(use)) routines.set(use, foundry.utils.randomID());
}

/**
 * The system writes its own flags as dotted keys, which a `flags` beside them would overwrite.
 * @param {SystemData} chatData
 * @param {object} heft
 */
function addFlags(chatData, heft) {
  chatData.flags = { ...chatData.flags, heft };
  for (const key of Object.keys(chatData).filter((one) => one.startsWith("flags."))) {
    foundry.utils.setProperty(chatData.flags, key.slice("flags.".length), chatData[key]);
    delete chatData[key];
  }
}

/** @param {SystemData} use */
export function stamp(use) {
  const { shared } = use;
  const aim = aims.get(use);
  if (!aim) return;
  const { targets, bypass } = aim;
  /** @type {SystemData[]} */
  const rows = shared.chatAttacks.map((/** @type {SystemData} */ one) =>
    shared.attacks.find((/** @type {SystemData} */ row) => row.chatAttack === one),
  );
  const attack = { ...describeAttack(use, rows, targets), bypass, routine: routines.get(use) };
  const declared = rows.map((row) => declarationOf(use).of(row));
  addFlags(shared.chatData, stampFlags(figureOf(use), targets, declared, attack));
  spend(figureOf(use), declarationOf(use).commitment);
}
