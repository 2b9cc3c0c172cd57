import { userRollMode } from "../chat.js";
import { hasFeat } from "../lib.js";
import { checkbox, escaped, select, textInput } from "./html.js";

const GRIPS = [
  "primary",
  "two-handed",
  "main-offhand-light",
  "main-offhand-normal",
  "offhand-light",
  "offhand-normal",
];

function meleeFields(actor, grip) {
  return [
    checkbox("charge"),
    // The system's slider writes into this disabled box, which FormData leaves out.
    hasFeat(actor, "Power Attack") && textInput("power-attack", 0, "disabled"),
    select("twf-attack-mode", GRIPS, grip),
  ];
}

function rangedFields(actor) {
  const ammunition = actor.items.filter(({ system }) => system.subType === "ammo");
  return [
    select("ammunition-id", ["none", ...ammunition.map(({ id }) => id)], "none"),
    checkbox("ccshot"),
    hasFeat(actor, "Manyshot") && checkbox("manyshot") + textInput("manyshot-count", 2, "disabled"),
    hasFeat(actor, "Rapid Shot") && checkbox("rapid-shot"),
  ];
}

function weaponFields({ system }, actor, grip) {
  const ranged = system.attackType === "weapon" && system.actionType === "rwak";
  return [
    checkbox("nonLethal", system.nonLethal),
    ...["flanking", "defensive", "highground", "squeezing", "prone"].map((name) => checkbox(name)),
    ...(ranged ? rangedFields(actor) : meleeFields(actor, grip)),
    system.attackType === "natural" && checkbox("primary-attack", system.primaryAttack),
  ];
}

function abilityMultiplierField({ system }, grip) {
  if (system.ability.damage === "" || system.attackType === "natural") return "";
  const byGrip = {
    "two-handed": 1.5,
    "offhand-light": 0.5,
    "offhand-normal": 0.5,
  }[grip];
  return select("damage-ability-multiplier", [0.5, 1, 1.5, 2], byGrip ?? system.ability.damageMult);
}

const optionalFeatField = (feat) =>
  `<label><input type="checkbox" data-type="optional" data-feat-optional="${feat.id}">
    ${escaped(feat.system.combatChangeCustomDisplayName || feat.name)}</label>`;

/** The form names neither the item nor the actor, and holds the targets as they are now. */
export function attackDialog({ item, actor, grip, rollMode, optionalFeats }) {
  const targetIds = [...game.user.targets].map((token) => `${token.id};`).join("");
  const fields = [
    targetIds && `<input type="hidden" name="target-ids" value="${targetIds}">`,
    item.hasAttack && textInput("attack-bonus"),
    item.hasDamage && textInput("damage-bonus"),
    ...(item.hasAttack && item.hasDamage ? weaponFields(item, actor, grip) : []),
    item.hasDamage && abilityMultiplierField(item, grip),
    select(
      "rollMode",
      ["publicroll", "gmroll", "blindroll", "selfroll"],
      rollMode ?? userRollMode(),
    ),
    ...optionalFeats.map(optionalFeatField),
  ];
  const groups = fields.filter(Boolean).map((field) => `<div class="form-group">${field}</div>`);
  return `<form class="attack-form">${groups.join("")}</form>`;
}
