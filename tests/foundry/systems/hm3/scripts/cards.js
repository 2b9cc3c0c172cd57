// The chat cards, with the real system's class names, labels and data attributes.
import { isNextLine } from "./line.js";
import { div, lines, span, text } from "./markup.js";

const pair = (label, html, classes = "value") => lines(span("label", label), span(classes, html));
const centred = (...parts) => div("card-content center", ...parts);
const fact = (...labelled) => centred(div("flexrow", pair(...labelled)));
const twoColumns = (...parts) => div("grid grid-2col", ...parts);
const total = (sum, result, gap = " ") => `${sum} =${gap}<strong>${result}</strong>`;
const impactRow = (label, html) =>
  div("card-content", div("flexcol flex-center", pair(label, html)));
const broke = (owner, weapon) => centred(span("weapon-broke", text(`${owner}'s ${weapon} broke!`)));

function card({ title, subtitle, layout = "flexrow", actorId = "" }, ...body) {
  return lines(
    `<div class="hm3 chat-card item-card" data-actor-id="${actorId}">`,
    `<header class="card-header ${layout}">`,
    `<h3 class="title">${text(title)}</h3>`,
    subtitle && `<h4 class="subtitle">${text(subtitle)}</h4>`,
    "</header>",
    ...body,
    "</div>",
  );
}

const versus = ({ title, attacker, defender }) => ({
  title,
  subtitle: `${attacker} vs. ${defender}`,
  layout: "flexcol",
});

function button(action, label, visibleTo, data) {
  const attributes = Object.entries({ action, "visible-actor-id": visibleTo, ...data });
  const written = attributes.map(([name, value]) => `data-${name}="${text(value)}"`);
  return `<button ${written.join(" ")}>${text(label)}</button>`;
}

function testButton(name, actorId, tokenId) {
  const roller = tokenId ? { "token-id": tokenId } : { "actor-id": "" };
  return button(name.toLowerCase(), `${name} Roll`, actorId, roller);
}

export function attackCard(attack) {
  const data = {
    "atk-token-id": attack.atkTokenId,
    "def-token-id": attack.defTokenId,
    "eff-aml": attack.effAML,
    "weapon-type": attack.weaponType,
    weapon: attack.weaponName,
    aim: attack.aim,
    aspect: attack.aspect,
    "impact-mod": attack.impactMod,
  };
  const buttons = ["Dodge", "Counterstrike", "Block", "Ignore"]
    .filter((name) => attack[`has${name}`])
    .map((name) => button(name.toLowerCase(), name, attack.visibleActorId, data));
  return card(
    versus(attack),
    twoColumns(fact("Aim:", text(attack.aim)), fact("Aspect:", text(attack.aspect))),
    div("card-content flex-group-center", pair("AML:", `<strong>${attack.effAML}</strong>`)),
    div("card-buttons", div("grid grid-2col mingap", buttons)),
  );
}

function resultButtons(result) {
  const { atkTokenId, defTokenId, visibleAtkActorId, visibleDefActorId } = result;
  return lines(
    result.hasAttackHit &&
      button("injury", `Calculate ${result.defender} Injury`, visibleDefActorId, {
        "token-id": defTokenId,
        "atk-token-id": atkTokenId,
        "attack-weapon": result.attackWeapon,
        aim: result.atkAim,
        aspect: result.atkAspect,
        impact: result.totalImpact,
      }),
    result.dta &&
      button("dta-attack", "Initiate DTA Attack", visibleDefActorId, {
        "atk-token-id": defTokenId,
        "def-token-id": atkTokenId,
      }),
    ...["Fumble", "Stumble"].map((name) => [
      result[`isAtk${name}Roll`] && testButton(name, visibleAtkActorId, atkTokenId),
      result[`isDef${name}Roll`] && testButton(name, visibleDefActorId, defTokenId),
    ]),
  );
}

export function resultCard(result) {
  const dash = "&#8212;";
  const columns = [
    [text(result.attackWeapon), text(result.defense) || dash],
    [`Eff. AML: ${text(result.effAML)}`, result.effDML ? `Eff. DML: ${result.effDML}` : dash],
    [`Roll: ${result.attackRoll}`, result.defenseRoll ? `Roll: ${result.defenseRoll}` : dash],
    [result.atkRollResult, result.defRollResult || dash],
  ];
  const modified = `${result.origEML} ${result.addlModifierSign} ${result.addlModifierAbs}`;
  const impact = `${text(result.weaponImpact)} + (${result.impactRoll})`;
  const buttons = resultButtons(result);
  return card(
    versus(result),
    result.addlModifierAbs &&
      div(
        "card-content flex-group-center",
        pair(`Effective ${result.mlType}:`, total(modified, result.effEML)),
      ),
    div(
      "grid grid-2col mingap",
      [span("header", "Attack"), span("header", "Defend")],
      columns.flat().map((html) => span("center", html)),
    ),
    centred(span("result-desc", text(result.resultDesc))),
    result.atkWeaponBroke && broke(result.attacker, result.attackWeapon),
    result.defWeaponBroke && broke(result.defender, result.defendWeapon),
    result.hasAttackHit &&
      impactRow("Attack Impact (Base + Roll):", total(impact, result.totalImpact)),
    buttons && div("card-buttons", buttons),
  );
}

export function breakageCard({ side, weapon, roll, broken }) {
  const owner = weapon.parent.token.name;
  const subtitle = `${owner}'s ${weapon.name}`;
  // The real card is given the actor where its id belongs.
  return card(
    { title: `${side} Weapon Break Check`, subtitle, actorId: "[object Object]" },
    twoColumns(fact("Weapon Quality / Roll:", `${weapon.system.weaponQuality} / ${roll.total}`)),
    broken ? broke(owner, weapon.name) : centred(span("value", `${text(subtitle)} OK`)),
  );
}

export function damageCard(damage) {
  const { weaponImpact, addlWeaponImpact: extra, impactRoll, totalImpact } = damage;
  const gap = extra && isNextLine() ? "\n                " : " ";
  const sum = `${weaponImpact} + ${extra ? `${extra} + ` : ""}(${impactRoll})`;
  return card(
    damage,
    twoColumns(fact("# Dice:", damage.damageDice), fact("Aspect:", text(damage.weaponAspect))),
    extra && centred(pair("Addl Weapon Impact:", extra)),
    impactRow(`Total Impact (Base + ${extra ? "Addl + " : ""}Roll):`, total(sum, totalImpact, gap)),
  );
}

export function testCard(test) {
  const tone = test.isSuccess ? "success-text" : "failure-text";
  const rolled = test.showResult ? `${test.rollResult} = ${test.rollValue}` : test.rollValue;
  return card(
    test,
    div("card-content", pair("Target:", test.modifiedTarget)),
    div("card-content", pair("Roll:", rolled, `value ${tone}`)),
    `<footer class="card-footer ${tone}"><span>${test.description}</span></footer>`,
  );
}

export function injuryCard(injury) {
  const { isInjured, armorValue, visibleActorId, tokenId } = injury;
  const tests = [injury.isFumbleRoll && "Fumble", injury.isStumbleRoll && "Stumble", "Shock"];
  const buttons = tests.filter(Boolean).map((name) => testButton(name, visibleActorId, tokenId));
  return card(
    { title: `${injury.location} Injury`, subtitle: injury.name },
    twoColumns(fact("Aim:", text(injury.aim)), fact("Aspect:", text(injury.aspect))),
    fact("Eff Impact:", total(`${text(injury.impact)} - ${armorValue}`, injury.effectiveImpact)),
    isInjured
      ? fact("Injury Level:", injury.injuryLevelText, "value failure-text")
      : fact("Injury Level:", "No Injury", "value success-text"),
    isInjured && div("card-buttons", buttons),
  );
}
