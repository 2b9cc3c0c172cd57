// The defender's half of a strike. Each defence takes the facts from the attack card's button:
// `{attacker, defender, type, weaponName, effAML, aim, aspect, impact}`, the last six as text.
import { equippedWeapons, modifierFields } from "./attack.js";
import { breakWeapons } from "./breakage.js";
import { resultCard } from "./cards.js";
import { askDodge, askMelee, askStrikeWeapon, askWeapon } from "./dialogs.js";
import { diceText, rollDice, rollTest } from "./dice.js";
import { itemsOf } from "./documents.js";
import { isNextLine, post, refuse } from "./line.js";
import { describe, lookUp } from "./outcome.js";

const isFast = ({ type, weaponName }) =>
  type === "missile" && /bow\b|\b(sling|arrow|bolt|bullet)\b/i.test(weaponName);
const isShield = ({ name }) => /shield|buckler/i.test(name);
const halved = (mastery) => Math.max(5, Math.round(mastery / 2));
const named = (token, type, name) => itemsOf(token.actor, type).find((item) => item.name === name);

const masteryFields = (mlType, mastery, modifier) => ({
  mlType,
  ...modifierFields(modifier),
  origEML: mastery,
  effEML: mastery + modifier,
});

const defenceFields = (defense, effDML, test) => ({
  outnumbered: null,
  defense,
  effDML,
  defenseRoll: test.roll.total,
  defRollResult: test.description,
});

const mishapFields = (cell) => ({
  dta: cell.dta,
  isAtkStumbleRoll: cell.atkStumble,
  isAtkFumbleRoll: cell.atkFumble,
  isDefStumbleRoll: cell.defStumble,
  isDefFumbleRoll: cell.defFumble,
});

/** Rolls the impact of one side's strike, and gives that roll with the fields of its result. */
async function land(strike, test, cell, voice = strike.type, dice = cell.atkDice) {
  const { attacker, defender, impact } = strike;
  const roll = dice ? await rollDice(dice) : null;
  const result = {
    title: "Attack Result",
    attacker: attacker.name,
    atkTokenId: attacker.id,
    defender: defender.name,
    defTokenId: defender.id,
    attackWeapon: strike.weaponName,
    effAML: strike.effAML,
    effDML: 0,
    attackRoll: test.roll.total,
    atkRollResult: test.description,
    defenseRoll: 0,
    defRollResult: "",
    resultDesc: describe(voice, cell, dice, impact),
    hasAttackHit: dice,
    addlWeaponImpact: 0,
    weaponImpact: impact,
    impactRoll: roll && diceText(roll),
    totalImpact: roll ? roll.total + Number(impact) : 0,
    atkAim: strike.aim,
    atkAspect: strike.aspect,
    visibleAtkActorId: attacker.actor.id,
    visibleDefActorId: defender.actor.id,
  };
  return { roll, result };
}

/** Posts a result card. Each one speaks as the first attacker, a counterstrike's too. */
async function report({ attacker }, landed, fields) {
  const result = { ...landed.result, ...fields };
  await post(resultCard(result), ChatMessage.getSpeaker({ token: attacker.document }), landed.roll);
  return result;
}

export async function ignore(strike) {
  const attack = await rollTest(Number(strike.effAML));
  const cell = lookUp(strike.type, "ignore", attack);
  const fields = { mlType: "AML", defense: "Ignore", ...mishapFields(cell) };
  return report(strike, await land(strike, attack, cell), fields);
}

export async function dodge(strike) {
  const attack = await rollTest(Number(strike.effAML));
  const choice = isNextLine() ? await askDodge(strike.defender) : { modifier: 0 };
  if (!choice) return null;
  const full = strike.defender.actor.system.dodge;
  const mastery = isNextLine() && isFast(strike) ? halved(full) : full;
  const defence = await rollTest(mastery + choice.modifier);
  const cell = lookUp(strike.type, "dodge", attack, defence);
  return report(strike, await land(strike, attack, cell), {
    ...(isNextLine() && masteryFields("DML", mastery, choice.modifier)),
    ...defenceFields("Dodge", mastery + choice.modifier, defence),
    ...mishapFields(cell),
  });
}

export async function block(strike) {
  const { attacker, defender, type } = strike;
  const attack = await rollTest(Number(strike.effAML));
  const weapons = equippedWeapons(defender).filter((item) => !isFast(strike) || isShield(item));
  if (!weapons.length && isFast(strike)) return refuse("Only a shield blocks this missile.");
  // The `on` hook is handed whatever the warning returns.
  if (!weapons.length) return ui.notifications.warn(`${defender.name} has nothing to block with.`);
  const choice = await askWeapon(defender, weapons, { blocking: true });
  if (!choice) return null;

  const weapon = named(defender, "weapongear", choice.name);
  const full = weapon.system.defenseMasteryLevel;
  const mastery = type === "missile" ? halved(full) : full;
  const defence = await rollTest(mastery + choice.modifier);
  const cell = lookUp(type, "block", attack, defence);
  const landed = await land(strike, attack, cell);
  const gear = type === "missile" ? "missilegear" : "weapongear";
  const [atkWeaponBroke = false, defWeaponBroke = false] =
    cell.block && game.settings.get("hm3", "weaponDamage")
      ? await breakWeapons(named(attacker, gear, strike.weaponName), weapon)
      : [];
  return report(strike, landed, {
    ...masteryFields("DML", mastery, choice.modifier),
    ...defenceFields(`Block w/ ${weapon.name}`, mastery + choice.modifier, defence),
    ...mishapFields(cell),
    defendWeapon: weapon.name,
    atkIsCritical: attack.isCritical,
    atkIsSuccess: attack.isSuccess,
    defIsCritical: defence.isCritical,
    defIsSuccess: defence.isSuccess,
    atkWeaponBroke,
    defWeaponBroke,
  });
}

export async function counterstrike(strike) {
  const { attacker, defender } = strike;
  const weapon = await askStrikeWeapon(defender, equippedWeapons(defender));
  const choice = weapon && (await askMelee("Counterstrike", defender, attacker, weapon));
  if (!choice) return null;

  const mastery = weapon.system.attackMasteryLevel;
  const reply = {
    ...choice,
    attacker: defender,
    defender: attacker,
    weaponName: weapon.name,
    effAML: mastery + choice.modifier,
  };
  const attack = await rollTest(Number(strike.effAML));
  const counter = await rollTest(reply.effAML);
  const cell = lookUp("melee", "counterstrike", attack, counter);
  const first = await land(strike, attack, cell, "countered");
  const second = await land(reply, counter, cell, "countering", cell.defDice);
  const mishaps = (side) => ({
    isAtkStumbleRoll: cell[`${side}Stumble`],
    isAtkFumbleRoll: cell[`${side}Fumble`],
    isDefStumbleRoll: null,
    isDefFumbleRoll: null,
  });
  return {
    atk: await report(strike, first, {
      mlType: "AML",
      defense: "Counterstrike",
      ...mishaps("atk"),
    }),
    cs: await report(strike, second, {
      title: "Counterstrike Result",
      outnumbered: 0,
      dta: cell.dta,
      ...masteryFields("AML", mastery, choice.modifier),
      ...mishaps("def"),
    }),
  };
}
