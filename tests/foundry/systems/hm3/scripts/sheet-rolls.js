// Rolls that need no opponent: manual damage, and tests such as Stumble.
import { damageCard, testCard } from "./cards.js";
import { askDamage, askModifier, bestAspect, impactsOf } from "./dialogs.js";
import { diceText, rollTest } from "./dice.js";
import { itemsOf } from "./documents.js";
import { chosenMode, post } from "./line.js";

export async function rollDamage(rollData) {
  const { speaker } = rollData;
  // Of several weapons with this name, the last one counts here.
  const weapon = itemsOf(rollData.data, "weapongear").findLast(
    ({ name }) => name === rollData.weapon,
  );
  const blank = { Blunt: 0, Edged: 0, Piercing: 0, Fire: 0, Other: 0 };
  const impacts = { ...blank, ...(weapon && impactsOf(weapon)) };
  const choice = await askDamage(
    impacts,
    rollData.aspect ?? (weapon ? bestAspect(impacts) : "Other"),
  );
  if (!choice) return null;

  const { dice, aspect, extra } = choice;
  const { roll } = await rollTest(0, dice, 6);
  const impact = impacts[aspect];
  const totalImpact = impact + extra + roll.total;
  Object.assign(rollData.notesData, {
    ...{ actor: speaker.alias, aspect, dice, impact, totalImpact },
    ...{ addlImpact: extra, roll: roll.total },
  });
  const damage = {
    title: `${rollData.weapon || "Other Weapon"} Damage`,
    weaponAspect: aspect,
    damageDice: dice,
    weaponImpact: impact,
    addlWeaponImpact: extra,
    totalImpact,
    impactRoll: diceText(roll),
    rollValue: roll.total,
    notes: "",
    roll: { rollObj: roll },
  };
  await post(damageCard(damage), speaker, roll, chosenMode());
  return damage;
}

/** A test on `rollData.numdice` d6, or without that on a d100. */
export async function rollSheetTest(rollData) {
  const { type, label, target, numdice, speaker } = rollData;
  const choice = rollData.fastforward
    ? { modifier: rollData.modifier ?? 0 }
    : await askModifier(label, target);
  if (!choice) return null;

  const percentile = numdice === undefined;
  const test = await rollTest(target + choice.modifier, numdice, percentile ? 100 : 6);
  const { roll, isSuccess, description } = test;
  Object.assign(rollData.notesData, {
    ...{ actor: speaker.alias, target, isSuccess },
    ...{ roll: roll.total, rollText: description },
  });
  const result = {
    type,
    title: label,
    origTarget: target,
    modifier: choice.modifier,
    modifiedTarget: test.target,
    isSuccess,
    ...(percentile && { isCritical: test.isCritical }),
    rollValue: roll.total,
    rollResult: diceText(roll),
    showResult: numdice > 1,
    description,
    notes: "",
    roll: { rollObj: roll },
  };
  await post(testCard(result), speaker, roll, chosenMode());
  return result;
}
