// The system's tables.

const SIZE_KEYS = ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"];
const bySize = (values) => Object.fromEntries(SIZE_KEYS.map((key, index) => [key, values[index]]));
const words = (text) => text.trim().split(/\s+/);
export const titled = (id) => id[0].toUpperCase() + id.slice(1).replace(/[A-Z]/g, " $&");
const labelled = (text) => Object.fromEntries(words(text).map((id) => [id, titled(id)]));

export const config = {
  abilities: {
    str: "Strength",
    dex: "Dexterity",
    con: "Constitution",
    int: "Intelligence",
    wis: "Wisdom",
    cha: "Charisma",
  },
  sizeChart: bySize([..."FDTSMLHGC"]),
  sizeMods: bySize([8, 4, 2, 1, 0, -1, -2, -4, -8]),
  sizeSpecialMods: bySize([-8, -4, -2, -1, 0, 1, 2, 4, 8]),
  sizeDie: words(
    "1 1d2 1d3 1d4 1d6 1d8 1d10 2d6 2d8 3d6 3d8 4d6 4d8 6d6 6d8 8d6 8d8 12d6 12d8 16d6 16d8",
  ),
  abilityDamageHeldMultipliers: { "1h": 1, "2h": 1.5, oh: 0.5 },
  stackingBonusTypes: words("untyped untypedPerm dodge racial circumstance"),
  creatureTypes:
    labelled(`aberration animal construct dragon fey humanoid magicalBeast monstrousHumanoid ooze
    outsider plant undead vermin`),
  creatureSubtypes: labelled(
    "dwarf elemental elf giant gnome goblinoid halfling human incorporeal orc swarm",
  ),
  conditionTypes:
    labelled(`bleed blind confuse daze dazzle deaf deathEffects disease energyDrain exhausted fatigue
    fear mindAffecting paralyze petrify poison polymorph sicken sleep stun`),
};

export const DAMAGE_TYPES =
  labelled(`slashing piercing bludgeoning fire cold electric acid sonic untyped force negative positive
  precision nonlethal areaOfEffect`);

const MOTIONLESS = { losesDex: true, dexIsZero: true };

/** What each condition does to the figures modelled here. `changes` are `[target, formula]` pairs. */
export const CONDITIONS = {
  dead: {},
  disabled: {},
  dying: MOTIONLESS,
  stable: MOTIONLESS,
  dazed: {},
  blind: { losesDex: true, changes: [["ac", "-2"]] },
  entangled: {
    changes: [
      ["attack", "-2"],
      ["dexPen", "-4"],
    ],
  },
  flatFooted: { losesDex: true },
  grappled: {
    changes: [
      ["attack", "-2"],
      ["dexPen", "-4"],
    ],
  },
  helpless: MOTIONLESS,
  incorporeal: {},
  invisible: {},
  pinned: { losesDex: true, changes: [["ac", "-4"]] },
  prone: { changes: [["mattack", "-4"]] },
  shaken: { changes: [["attack", "-2"]] },
  staggered: {},
  stunned: { losesDex: true, changes: [["ac", "-2"]] },
  unconscious: MOTIONLESS,
};

export const sizeIndex = (key) => SIZE_KEYS.indexOf(key);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
