// The attacker's half of a strike: dialogs and the attack card. No dice are rolled yet.
import { attackCard } from "./cards.js";
import { askMelee, askMissile, askStrikeWeapon } from "./dialogs.js";
import { itemsOf } from "./documents.js";
import { post, refuse, refuseOrThrow } from "./line.js";

export const equippedWeapons = (token) =>
  itemsOf(token.actor, "weapongear").filter((weapon) => weapon.system.isEquipped);

export const canFight = (token) => ["character", "creature"].includes(token.actor?.type);

export const modifierFields = (modifier) => ({
  addlModifierAbs: Math.abs(modifier),
  addlModifierSign: modifier < 0 ? "-" : "+",
});

function distanceBetween(attacker, defender) {
  const centres = [attacker, defender].map(({ id }) => canvas.tokens.get(id).center);
  return canvas.grid.measurePath(centres).distance;
}

/** Why this user cannot make the attack, if anything. */
function obstacle(attacker, defender) {
  if (!canFight(attacker) || !canFight(defender)) return "Only characters and creatures can fight.";
  return attacker.isOwner ? null : `You do not control ${attacker.name}.`;
}

async function announce(kind, attacker, defender, weapon, choice, rangeFields = {}) {
  const origAML = weapon.system.attackMasteryLevel;
  const attack = {
    title: `${weapon.name} ${kind} Attack`,
    attacker: attacker.name,
    atkTokenId: attacker.id,
    defender: defender.name,
    defTokenId: defender.id,
    weaponType: kind.toLowerCase(),
    weaponName: weapon.name,
    ...rangeFields,
    aim: choice.aim,
    aspect: choice.aspect,
    ...modifierFields(choice.modifier),
    origAML,
    effAML: origAML + choice.modifier + (choice.rangeModifier ?? 0),
    impactMod: choice.impact,
    hasDodge: true,
    hasBlock: true,
    hasCounterstrike: kind === "Melee",
    hasIgnore: true,
    visibleActorId: defender.actor.id,
  };
  // An unlinked token's sheet passes its document, and the card then speaks as the selected token.
  const token = "document" in attacker ? attacker.document : undefined;
  await post(attackCard(attack), ChatMessage.getSpeaker({ token }));
  return attack;
}

export async function melee(attacker, defender, given) {
  const reason = obstacle(attacker, defender);
  if (reason) return refuse(reason);
  const squares = Math.round(distanceBetween(attacker, defender) / canvas.scene.grid.distance);
  if (squares > 1) return refuse(`${defender.name} is out of melee range.`);
  if (given && !given.system.isEquipped) return refuseOrThrow(`${given.name} is not equipped.`);
  const weapons = equippedWeapons(attacker);
  if (!weapons.length) return refuse(`${attacker.name} has no weapon equipped.`);

  const weapon = given ?? (await askStrikeWeapon(attacker, weapons));
  const choice = weapon && (await askMelee("Attack", attacker, defender, weapon));
  return choice ? announce("Melee", attacker, defender, weapon, choice) : null;
}

export async function missile(attacker, defender, weapon) {
  const reason = obstacle(attacker, defender) ?? (weapon ? null : "Name a missile weapon.");
  if (reason) return refuse(reason);
  if (!weapon.system.isEquipped) return refuseOrThrow(`${weapon.name} is not equipped.`);
  const distance = distanceBetween(attacker, defender);
  const choice = await askMissile(attacker, defender, weapon, distance);
  if (!choice) return null;

  if (game.settings.get("hm3", "missileTracking")) {
    if (weapon.system.quantity <= 0) return refuseOrThrow(`No ${weapon.name} is left.`);
    weapon.update({ "system.quantity": weapon.system.quantity - 1 });
  }
  return announce("Missile", attacker, defender, weapon, choice, {
    rangeText: choice.band,
    rangeExceedsExtreme: distance > weapon.system.range.extreme,
    rangeModSign: choice.rangeModifier < 0 ? "-" : "+",
    rangeModifierAbs: Math.abs(choice.rangeModifier),
    rangeDist: distance,
  });
}
