"""Every attack in the outside data, rolled by the system, stamped by the adapter and read.

Each die shows its highest face, so every attack threatens. What to expect is worked out here from
the record alone.
"""

import json
import math
import re
from collections import Counter

from heft.sheets.raw import HandBack
from heft.sheets.systems import d35e
from tests.foundry.systems.d35e import actors, items, play, records
from tests.shared_data import shared_text

ROLL_EVERYTHING = """async (actor) => {
  const { adapter } = await import("/modules/heft/module/adapter.js");
  const attacks = [];
  let card;
  // Storing and drawing two thousand cards would take minutes.
  const hook = Hooks.on("preCreateChatMessage", (message) => {
    card = message;
    return false;
  });
  for (const item of actor.items.filter((item) => item.type === "attack")) {
    if (!item.hasAttack) {
      const { isWeapon } = await import("/modules/heft/module/systems/d35e/weapons.js");
      attacks.push({ id: item.id, raw: null, taken: isWeapon(item) });
      continue;
    }
    const highest = (faces) => [`d${faces}`, Array(300).fill(faces)];
    standIn.scriptDice([], Object.fromEntries([2, 3, 4, 6, 8, 10, 12, 20].map(highest)));
    card = null;
    const { roll } = await item.use({ skipDialog: true });
    if (await roll.then(() => false, () => true)) {
      attacks.push({ id: item.id, unrollable: true });
      continue;
    }
    const stamp = card.flags.heft?.stamp;
    attacks.push({ id: item.id, raw: stamp ? adapter.attack(card, stamp) : null, taken: !!stamp });
  }
  Hooks.off("preCreateChatMessage", hook);
  return { attacks, sheet: await adapter.sheet(actor, true) };
}"""

STEPS = {
    "fine": -4,
    "dim": -3,
    "tiny": -2,
    "sm": -1,
    "med": 0,
    "lg": 1,
    "huge": 2,
    "grg": 3,
    "col": 4,
}
# A Medium weapon's dice at other sizes, from the reference document's tables.
RESIZED = {
    "1d2": {-1: "1", 1: "1d3"},
    "1d3": {-1: "1d2", 1: "1d4"},
    "1d4": {-1: "1d3", 1: "1d6"},
    "1d6": {-2: "1d3", -1: "1d4", 1: "1d8", 2: "2d6"},
    "1d8": {-2: "1d4", -1: "1d6", 1: "2d6", 2: "3d6", 3: "4d6"},
    "1d10": {-1: "1d8", 1: "2d8"},
    "1d12": {-1: "1d10", 1: "3d6"},
    "2d4": {-1: "1d6", 1: "2d6"},
    "2d6": {-1: "1d10", 1: "3d6", 2: "4d6"},
}
# What the system's `sizeNaturalRoll` gives, by its row and the creature's size.
NATURAL = {
    (1, 0): "1d8",
    (2, -2): "1d3",
    (2, 2): "2d6",
    (3, -1): "1d6",
    (3, 0): "1d8",
    (3, 1): "2d6",
}
B, P, S = "bludgeoning", "piercing", "slashing"
# By the system's id, or else by the sheet's text.
TYPES = {
    "B": {B},
    "P": {P},
    "S": {S},
    "P or S": {P, S},
    "B and P": {B, P},
    "damage-bludg": {B},
    "damage-piercing": {P},
    "damage-slashing": {S},
    "damage-piercing-or-slashing": {P, S},
    "damage-slashing-or-bludgeoning": {S, B},
    "damage-piercing-bludgeoning": {B, P},
    "damage-piercing-or-bludgeoning": {B, P, S},
    "damage-nonlethal": {B, "nonlethal"},
    "energy-acid": {"acid"},
    "energy-fire": {"fire"},
    "Touch": set(),
    "": set(),
}


def resized(dice, steps):
    return RESIZED[dice][steps] if steps else dice


def highest(dice):
    return math.prod(map(int, dice.split("d")))


def own_dice(formula, steps):
    """The weapon's dice, its flat tail, and the most that its dice for a critical can show."""
    formula = formula.replace(" ", "")
    if found := re.fullmatch(r"sizeRoll\((\d),(\d+),(@size|\d),@critMult\)(.*)", formula):
        # The one tail among these names data that no sheet has, so it is 0.
        assert found[4] in ("", "+min(@ability.str.mod,5)")
        size = steps if found[3] == "@size" else int(found[3])
        return resized(f"{found[1]}d{found[2]}", size), 0, 0
    if found := re.fullmatch(r"sizeNaturalRoll\((\d),@size,@critMult\)", formula):
        return NATURAL[int(found[1]), steps], 0, 0
    found = re.fullmatch(r"(\d+(?:d\d+)?)(?:\+\(@critMult-1\)d(\d+))?([-+]\d+)?", formula)
    return found[1], int(found[3] or 0), int(found[2] or 0)


def strength(creature, attack, primary):
    share, mod = attack["damageMult"], creature["str_mod"]
    if share == -1:
        alone = sum(each["attackType"] == "natural" for each in creature["attacks"]) == 1
        share = 1 if attack["attackType"] != "natural" else 0.5 if not primary else 1 + alone / 2
    return (
        0 if not attack.get("damageAbility", "str") else mod if mod < 0 else math.floor(mod * share)
    )


def expected_of_monster(creature, attack):
    (formula, text, uid), *others = attack["parts"]
    dice, tail, burst = own_dice(formula, STEPS[creature["size"]])
    bonus = (
        tail + attack.get("enh", 0) + strength(creature, attack, attack.get("primaryAttack", True))
    )
    extras = [(highest(dice), TYPES[kind], False) for dice, _, kind in others]
    return {
        "dice": dice,
        "bonus": bonus,
        "extras": extras + [(burst, set(), True)] * bool(burst),
        "types": TYPES[uid or text],
        "critical": (int(attack["critRange"]), int(attack["critMult"])),
        "ranged": attack["actionType"].startswith("r"),
        "touch": attack.get("vsTouchAc", False),
        "attacks": 1 + len(attack.get("attackParts", [])),
        "planned": (dice, bonus),
    }


def expected_of_weapon(weapon, size, in_melee):
    """For a wielder with Strength +3."""
    subtype, thrown = weapon["weaponSubtype"], "thr" in weapon["properties"]
    bonus = 4 if subtype == "2h" else 3 if thrown or subtype != "ranged" else 0
    if weapon["damageFormula"]:
        bonus += min(3, int(weapon["damageFormula"][-2]))
    dice = resized(weapon["damageRoll"], STEPS[size])
    return {
        "dice": dice,
        "bonus": bonus,
        "extras": [],
        "types": TYPES[weapon["damageTypeId"] or weapon["damageType"]],
        "critical": (int(weapon["critRange"]), int(weapon["critMult"])),
        "ranged": not in_melee and (thrown or subtype == "ranged"),
        "touch": False,
        "attacks": 1,
        "planned": (dice, bonus),
    }


def as_read(use, sheet, item_id):
    attack = use.swings[0].attack
    damage = attack.damage
    assert all(swing.attack.damage == damage for swing in use.swings)
    assert damage.rolled == damage.maximum + damage.bonus
    only = [weapon for weapon in sheet["weapons"] if weapon["id"] == item_id]
    [routine] = d35e.read_sheet(sheet | {"weapons": only, "full_attacks": []}).routines
    return {
        "dice": "+".join(map(str, damage.dice)),
        "bonus": damage.bonus,
        "extras": [(one.amount, set(one.types), one.critical_only) for one in damage.extras],
        "types": set(damage.types),
        "critical": (attack.threat, attack.multiplier),
        "ranged": attack.ranged,
        "touch": attack.touch,
        "attacks": len(use.swings),
        "planned": ("+".join(map(str, routine.attacks[0].dice)), routine.attacks[0].bonus),
    }


def sweep(new_game, sheets):
    """For each sheet, what became of each of its attacks: a reading, or the reason for none."""
    game = new_game("D35E")
    refs = [game.world.add_actor(**sheet) for sheet in sheets]
    gm = game.open_gm()
    play.ready(gm)
    for ref in refs:
        rolled = gm.run(ROLL_EVERYTHING, ref)
        d35e.read_sheet(rolled["sheet"])
        yield [outcome(attack, rolled["sheet"]) for attack in rolled["attacks"]]


def outcome(attack, sheet):
    if attack.get("unrollable"):
        return "the system cannot roll it"
    if not attack["taken"]:
        return "left to the system"
    try:
        return as_read(d35e.read_attack(attack["raw"]), sheet, attack["id"])
    except HandBack as reason:
        return str(reason)


def test_every_attack_of_the_bestiary(new_game):
    creatures = json.loads(shared_text("data/d35e-monsters.json"))["creatures"]
    results = sweep(new_game, map(records.creature_from_record, creatures))
    counts = Counter()
    for creature, outcomes in zip(creatures, results, strict=True):
        for attack, read in zip(creature["attacks"], outcomes, strict=True):
            if not attack["actionType"].endswith("ak"):
                kind = "no attack roll"
            else:
                kind = "damage" if attack["parts"] and attack["parts"][0][0] else "no damage"
            if isinstance(read, dict):
                assert read == expected_of_monster(creature, attack), creature["name"]
            counts[kind, "resolved" if isinstance(read, dict) else read] += 1
    assert counts == {
        ("damage", "resolved"): 1284,
        ("no damage", "left to the system"): 3,
        ("no damage", "the system cannot roll it"): 1,
        ("no attack roll", "left to the system"): 344,
    }


def test_every_weapon_in_three_sizes(new_game):
    weapons = json.loads(shared_text("data/d35e-weapons.json"))["weapons"]
    uses, gear = [], []
    for weapon in weapons:
        made = records.weapon_from_record(weapon)
        attacks = items.thrown_and_melee(made) if "thr" in weapon["properties"] else [made]
        uses += [(weapon, bool(in_melee)) for in_melee in range(len(attacks))]
        gear += attacks
    sizes = ("sm", "med", "lg")
    results = sweep(new_game, (actors.npc(size, *gear, size=size, strength=16) for size in sizes))
    for size, outcomes in zip(sizes, results, strict=True):
        others = []
        for (weapon, in_melee), read in zip(uses, outcomes, strict=True):
            if isinstance(read, dict):
                assert read == expected_of_weapon(weapon, size, in_melee), weapon["name"]
            else:
                others.append((weapon["name"], read))
        assert (len(uses), others) == (94, [("Net", "left to the system")] * 2)
