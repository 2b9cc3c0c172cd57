// `game.hm3.macros`: every entry point, each between its `pre` and `on` hook.
import { canFight, melee, missile } from "./attack.js";
import { block, counterstrike, dodge, ignore } from "./defence.js";
import { itemsOf } from "./documents.js";
import { rollInjury } from "./injury.js";
import { refuse, refuseOrThrow } from "./line.js";
import { rollDamage, rollSheetTest } from "./sheet-rolls.js";
import { HM3 } from "./tables.js";

// Spelled out, as in the real source, where a module can search for them.
const HOOKS = {
  MeleeAttack: { pre: "hm3.preMeleeAttack", on: "hm3.onMeleeAttack" },
  MissileAttack: { pre: "hm3.preMissileAttack", on: "hm3.onMissileAttack" },
  DodgeResume: { pre: "hm3.preDodgeResume", on: "hm3.onDodgeResume" },
  BlockResume: { pre: "hm3.preBlockResume", on: "hm3.onBlockResume" },
  IgnoreResume: { pre: "hm3.preIgnoreResume", on: "hm3.onIgnoreResume" },
  MeleeCounterstrikeResume: {
    pre: "hm3.preMeleeCounterstrikeResume",
    on: "hm3.onMeleeCounterstrikeResume",
  },
  StumbleRoll: { pre: "hm3.preStumbleRoll", on: "hm3.onStumbleRoll" },
  FumbleRoll: { pre: "hm3.preFumbleRoll", on: "hm3.onFumbleRoll" },
  ShockRoll: { pre: "hm3.preShockRoll", on: "hm3.onShockRoll" },
  InjuryRoll: { pre: "hm3.preInjuryRoll", on: "hm3.onInjuryRoll" },
  DamageRoll: { pre: "hm3.preDamageRoll", on: "hm3.onDamageRoll" },
  WeaponAttackRoll: { pre: "hm3.preWeaponAttackRoll", on: "hm3.onWeaponAttackRoll" },
};

/** A step of the automated flow. Its `on` hook fires after a refusal too, but not after a throw. */
async function combatStep(hook, args, act) {
  if (!Hooks.call(HOOKS[hook].pre, ...args)) return null;
  const result = await act();
  Hooks.call(HOOKS[hook].on, result, ...args);
  return result;
}

/** A roll from the sheet. Its `on` hook gets only a summary, and only if the roll was made. */
async function sheetStep(hook, actor, rollData, act, ...item) {
  if (!actor?.isOwner) return refuse("Choose an actor that you control.");
  if (!Hooks.call(HOOKS[hook].pre, rollData, actor, ...item)) return null;
  const result = await act(rollData);
  if (!result) return null;
  const { type, title, origTarget, modifiedTarget, rollValue, isSuccess, isCritical } = result;
  const summary = {
    ...{ type, title, origTarget, modifiedTarget, rollValue, isSuccess, isCritical },
    modifier: Number(result.modifier),
    result: (isCritical ? "C" : "M") + (isSuccess ? "S" : "F"),
    description: result.description,
    notes: result.notes,
  };
  Hooks.call(HOOKS[hook].on, actor, summary, rollData, ...item);
  return result;
}

async function findItem(uuidOrName, type, actor) {
  if (!uuidOrName) return null;
  if (/^(Actor|Scene)\./.test(uuidOrName)) return fromUuid(uuidOrName);
  const wanted = uuidOrName.toLowerCase();
  const item = itemsOf(actor, type).find(({ name }) => name.toLowerCase() === wanted);
  return item ?? refuse(`${actor.name} has no ${uuidOrName}.`);
}

/** The GM attacks with any token; a player only with the one whose turn it is. */
function attackerFor(token, outOfTurn) {
  if (token && (outOfTurn || game.user.isGM)) return token;
  const current = game.combat?.combatant;
  if (!current) return refuse("No active combatant.");
  if (token && token.id !== current.token.id) return refuse(`It is not ${token.name}'s turn.`);
  if (!current.actor.isOwner) return refuse(`You do not control ${current.token.name}.`);
  return canvas.tokens.get(current.token.id);
}

function attackMacro(hook, gear, act) {
  return async (itemName = null, _noDialog = false, myToken = null, outOfTurn = false) => {
    const token = attackerFor(myToken, outOfTurn);
    if (!token) return null;
    const [target] = game.user.targets;
    if (!target || target.id === token.id) return refuse("Target one other token.");
    const weapon = await findItem(itemName, gear, token.actor);
    const args = [{ token, actor: token.actor }, target, weapon];
    return combatStep(hook, args, () => act(token, target, weapon));
  };
}

function defenceMacro(hook, act, ...fixedType) {
  return async (atkTokenId, defTokenId, ...facts) => {
    const [attacker, defender] = [atkTokenId, defTokenId].map((id) => canvas.tokens.get(id));
    if (!attacker || !defender) return refuseOrThrow("A fighter is not on this scene.");
    const [type, weaponName, effAML, aim, aspect, impact] = [...fixedType, ...facts];
    return combatStep(hook, [attacker, defender, ...facts], () => {
      if (![attacker, defender].every(canFight)) return refuse("A token cannot fight.");
      if (!defender.isOwner) return refuseOrThrow(`You do not control ${defender.name}.`);
      return act({ attacker, defender, type, weaponName, effAML, aim, aspect, impact });
    });
  };
}

export const weaponAttack = attackMacro("MeleeAttack", "weapongear", melee);
export const missileAttack = attackMacro("MissileAttack", "missilegear", missile);
export const dodgeResume = defenceMacro("DodgeResume", dodge);
export const blockResume = defenceMacro("BlockResume", block);
export const ignoreResume = defenceMacro("IgnoreResume", ignore);
export const meleeCounterstrikeResume = defenceMacro(
  "MeleeCounterstrikeResume",
  counterstrike,
  "melee",
);

const selectedActor = () => canvas.tokens.controlled[0]?.actor;
const nameOf = (actor) => (actor.token ?? actor).name;
const idOf = (actor) => (actor.isToken ? { token: actor.token.id } : { actor: actor.id });

/** A macro for the given actor or the selected one. Either way it speaks as the selected token. */
function actorStep(hook, myActor, dataFor, act) {
  const actor = myActor ?? selectedActor();
  if (!actor) return refuse("No actor is selected.");
  const common = { notesData: {}, speaker: ChatMessage.getSpeaker(), notes: "" };
  return sheetStep(hook, actor, Object.assign(dataFor(actor), common), act);
}

function testMacro(name, describe) {
  return async (fastforward = false, myActor = null) => {
    const type = name.toLowerCase();
    const dataFor = (actor) => ({ type, fastforward, ...describe(actor), ...idOf(actor) });
    return actorStep(`${name}Roll`, myActor, dataFor, rollSheetTest);
  };
}

export const stumbleRoll = testMacro("Stumble", (actor) => ({
  label: `${nameOf(actor)} Stumble Roll`,
  target: actor.system.eph.stumbleTarget,
  numdice: 3,
}));
export const fumbleRoll = testMacro("Fumble", (actor) => ({
  label: `${nameOf(actor)} Fumble Roll`,
  target: actor.system.eph.fumbleTarget,
  numdice: 3,
}));
export const shockRoll = testMacro("Shock", ({ system }) => ({
  label: "Shock Roll",
  target: system.endurance,
  numdice: system.universalPenalty,
}));

export async function injuryRoll(myActor = null, rollData = {}) {
  const dataFor = (actor) => Object.assign(rollData, { actor, name: nameOf(actor) });
  return actorStep("InjuryRoll", myActor, dataFor, rollInjury);
}

export async function genericDamageRoll(myActor = null) {
  const dataFor = (actor) => ({ weapon: "", data: actor, ...idOf(actor) });
  return actorStep("DamageRoll", myActor, dataFor, rollDamage);
}

function weaponRollData({ parent: actor, name: weaponName, system }) {
  const { universalPenalty: up, physicalPenalty: pp, eph } = actor.system;
  return {
    notesData: { up, pp, il: eph.totalInjuryLevels, fatigue: eph.fatigue, weaponName },
    speaker: ChatMessage.getSpeaker({ actor }),
    notes: system.notes,
    ...idOf(actor),
  };
}

export async function weaponDamageRoll(itemName, aspect = null, myActor = null) {
  if (aspect && !HM3.allowedAspects.includes(aspect)) return refuse(`${aspect} is no aspect.`);
  const weapon = await findItem(itemName, "weapongear", myActor);
  const rollData = { ...weaponRollData(weapon), weapon: weapon.name, data: weapon.parent, aspect };
  return sheetStep("DamageRoll", weapon.parent, rollData, rollDamage);
}

export async function weaponAttackRoll(itemName, fastforward = false, myActor = null) {
  const weapon = await findItem(itemName, "weapongear", myActor);
  const test = { label: `${weapon.name} Attack`, target: weapon.system.attackMasteryLevel };
  const rollData = { ...weaponRollData(weapon), ...test, fastforward };
  return sheetStep("WeaponAttackRoll", weapon.parent, rollData, rollSheetTest, weapon);
}
