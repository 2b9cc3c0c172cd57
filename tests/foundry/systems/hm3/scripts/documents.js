// Actors and items, with the derived figures that combat reads.
import { isOriginal } from "./line.js";

const PHYSICAL = ["strength", "stamina", "dexterity", "agility"];
const DECLARED = [
  ...["abilities", "bioImage", "biography", "description", "fatigue", "gender", "loadRating"],
  ...["macros", "move", "occupation", "shockIndex", "species", "sunsign"],
];

const sum = (items, figure) => items.reduce((total, item) => total + figure(item.system), 0);

/** Releases after 1.6.3 have data models, which keep only the fields that they declare. */
function dropUndeclared(system) {
  if (isOriginal()) return;
  for (const key of Object.keys(system)) if (!DECLARED.includes(key)) delete system[key];
}

export const itemsOf = (actor, type) => actor.items.filter((item) => item.type === type);

export class ItemHM3 extends Item {}

export class ActorHM3 extends Actor {
  prepareBaseData() {
    super.prepareBaseData();
    const { system } = this;
    dropUndeclared(system);
    if (this.type === "container") return;
    // Active effects change these working copies, as in `system.eph.strength`.
    system.eph = { fatigue: system.fatigue };
    for (const [name, { base }] of Object.entries(system.abilities)) system.eph[name] = base;
  }

  prepareDerivedData() {
    super.prepareDerivedData();
    if (this.type === "container") return;
    derivePenalties(this);
    deriveAbilities(this.system);
    deriveMastery(this);
  }

  async _preUpdate(changed, options, user) {
    dropUndeclared(changed.system ?? {});
    return super._preUpdate(changed, options, user);
  }
}

function derivePenalties(actor) {
  const { system } = actor;
  const { strength, stamina, will } = system.abilities;
  const carried = actor.items.filter((item) => item.system.isCarried);
  // Only owners weigh the gear, so the penalty differs between clients.
  system.totalWeight = actor.isOwner ? sum(carried, (gear) => gear.weight * gear.quantity) : 0;
  system.endurance = Math.max(1, Math.round((strength.base + stamina.base + will.base) / 3));
  system.encumbrance = Math.floor(system.totalWeight / system.endurance);
  system.eph.totalInjuryLevels = sum(itemsOf(actor, "injury"), (injury) => injury.injuryLevel);
  system.universalPenalty = system.eph.totalInjuryLevels + system.eph.fatigue;
  system.physicalPenalty = system.universalPenalty + system.encumbrance;
}

function deriveAbilities(system) {
  for (const [name, ability] of Object.entries(system.abilities)) {
    const penalty = PHYSICAL.includes(name) ? system.physicalPenalty : system.universalPenalty;
    ability.modified = system.eph[name];
    ability.effective = Math.max(0, Math.round(ability.modified) - penalty);
  }
  system.eph.stumbleTarget = system.abilities.agility.effective;
  system.eph.fumbleTarget = system.abilities.dexterity.effective;
}

function deriveMastery(actor) {
  const skills = itemsOf(actor, "skill");
  const mastery = (name, bonus = 0) => {
    const skill = skills.find((item) => item.name === name);
    if (!skill) return 5;
    return Math.max(5, skill.system.masteryLevel - 5 * actor.system.physicalPenalty + bonus);
  };
  for (const { name, system } of skills) system.effectiveMasteryLevel = mastery(name);
  actor.system.dodge = mastery("Dodge");
  for (const { system } of itemsOf(actor, "weapongear")) {
    system.attackMasteryLevel = mastery(system.assocSkill, system.attack + system.attackModifier);
    system.defenseMasteryLevel = mastery(system.assocSkill, system.defense);
  }
  for (const { system } of itemsOf(actor, "missilegear")) {
    system.attackMasteryLevel = mastery(system.assocSkill, system.attackModifier);
  }
}
