import { hasFeat } from "../../lib.js";

/** Tick box, the roll data field that it sets, its modifier, and its name in `attackToggles`. */
const TOGGLES = [
  ["prone", "pronePenalty", -4, "prone"],
  ["squeezing", "squeezingPenalty", -4, "squeezing"],
  ["highground", "highground", 1, "highGround"],
  ["defensive", "defensive", -4, "defensive"],
  ["charge", "charge", 2, "charge"],
  ["ccshot", "closeQuartersShot", -4, "closeQuartersShot"],
  ["flanking", "flanking", 2, "flanking"],
];

/** Without and with the Two-Weapon Fighting feat. */
const TWO_WEAPON_PENALTIES = {
  "main-offhand-light": [-4, -2],
  "main-offhand-normal": [-6, -4],
  "offhand-light": [-8, -2],
  "offhand-normal": [-10, -4],
};

/** What a skipped dialog leaves: no roll mode and no targets. */
export const noChoices = ({ system }) => ({
  attackParts: [],
  damageParts: [],
  featIds: [],
  targetIds: "",
  rollMode: null,
  primaryAttack: system.attackType !== "natural" || system.primaryAttack,
  nonLethal: false,
  rapidShot: false,
  arrows: 1,
});

/** Reads the attack dialog, and writes the figures that its formulas name into `rollData`. */
export function readForm(form, item, actor, rollData) {
  const field = (name) => form.querySelector(`[name="${name}"]`);
  const ticked = (name) => field(name)?.checked ?? false;
  const choices = {
    ...noChoices(item),
    featIds: [...form.querySelectorAll('[data-type="optional"]:checked')].map(
      (box) => box.dataset.featOptional,
    ),
    targetIds: field("target-ids")?.value ?? "",
    rollMode: field("rollMode").value,
    primaryAttack: field("primary-attack")?.checked ?? true,
    nonLethal: ticked("nonLethal"),
    rapidShot: ticked("rapid-shot"),
    ammunition: actor.items.get(field("ammunition-id")?.value),
  };
  const toHit = (key, value) => {
    rollData[key] = value;
    choices.attackParts.push({ part: `@${key}`, value });
  };

  if (field("attack-bonus")?.value) toHit("attackBonus", field("attack-bonus").value);
  rollData.damageBonus = field("damage-bonus")?.value;
  if (rollData.damageBonus) choices.damageParts.push(["@damageBonus", "Damage Bonus", "base"]);

  const grip = field("twf-attack-mode")?.value;
  if (field("power-attack")) {
    rollData.powerAttackBonus = Number(field("power-attack").value);
    rollData.weaponHands = grip === "two-handed" ? 2 : 1;
    const formula = "floor(@powerAttackBonus * @weaponHands) * @critMult";
    choices.damageParts.push([formula, "Power Attack", "base"]);
    toHit("powerAttackPenalty", -rollData.powerAttackBonus);
  }
  if (ticked("manyshot")) {
    choices.arrows = Number(field("manyshot-count").value);
    toHit("manyshotPenalty", -2 * choices.arrows);
  }
  if (choices.nonLethal && !item.system.nonLethal) toHit("nonLethalPenalty", -4);
  for (const [box, key, modifier, toggle] of TOGGLES) {
    if (!ticked(box)) continue;
    rollData.attackToggles = { ...rollData.attackToggles, [toggle]: true };
    toHit(key, modifier);
  }
  if (field("damage-ability-multiplier")) {
    rollData.damageAbilityMultiplier = Number(field("damage-ability-multiplier").value);
  }
  if (grip in TWO_WEAPON_PENALTIES) {
    toHit(
      "twoWeaponPenalty",
      TWO_WEAPON_PENALTIES[grip][Number(hasFeat(actor, "Two-Weapon Fighting"))],
    );
  }
  return choices;
}
