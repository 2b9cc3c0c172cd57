"""Every creature of two bestiaries against two mundane, a magic and five energy weapons.

The expected figures come from the printed rules, read here by plain string tests that share
nothing with Heft's grammar.
"""

import json
import re

from heft.rules.body import SIZE_NAMES
from heft.rules.damage import Hit, Part
from heft.rules.defences import Weapon
from heft.rules.landing import land
from heft.sheets.systems import pf1
from tests.shared_data import shared_text
from tests.sheets import d35e

STEEL, ENERGY = 41, 37  # more than any creature stops, and odd
# Each weapon's type, enhancement bonus, material and energy.
WEAPONS = [
    ("slashing", 0, "", ""),
    ("piercing", 0, "cold iron", ""),
    ("bludgeoning", 1, "silver", ""),
    *(("slashing", 1, "", energy) for energy in ("fire", "cold", "acid", "electricity", "sonic")),
]


def heft_says(edition, defences, kind, bonus, material, energy):
    parts = (Part(STEEL, (kind,)), *([Part(ENERGY, (energy,))] if energy else []))
    weapon = Weapon(bonus, (material.replace(" ", "_"),) if material else ())
    return land(edition, [Hit(parts, ())], weapon, defences)


def sweep(edition, creatures, defences_of, printed):
    """The names of those that the GM is asked about. All the rest must be right."""
    asked, wrong = set(), []
    for creature in creatures:
        defences = defences_of(creature)
        for weapon in WEAPONS:
            landing = heft_says(edition, defences, *weapon)
            if landing.questions:
                asked.add(creature["name"])
            elif landing.total != printed(creature, *weapon):
                wrong.append((creature["name"], weapon, landing.total, printed(creature, *weapon)))
    assert not wrong
    return asked


def pathfinder_defences(creature):
    """Through the system's reader, with each line of the stat block in its free-text field."""

    def listed(line):
        return [creature[line]] if line in creature else []

    sheet = {
        "size": list(SIZE_NAMES.values()).index(creature["size"]),
        "own_size": "med",
        **dict.fromkeys(("ac", "touch_ac", "flat_footed_ac", "max_hp"), 10),
        "health": {"hp": 10},
        "con": creature["con"],
        "creature_types": [creature["type"], *creature["subtypes"]],
        "dr": listed("dr"),
        "resistances": listed("resist"),
        "immunities": listed("immune"),
        "vulnerabilities": listed("weaknesses"),
        "regeneration": creature.get("regeneration", ""),
        "features": re.split("[,;] ", creature.get("defensive", "")),
    }
    return pf1.read_sheet(sheet).target.defences


def pathfinder_printed(creature, kind, bonus, material, energy):
    immune, special = creature.get("immune", ""), creature.get("defensive", "")
    subtypes = creature["subtypes"]
    ghostly = "incorporeal" in subtypes or "incorporeal" in special
    if ghostly and not bonus:
        return 0
    steel, element = STEEL, ENERGY if energy else 0
    swarm = "swarm" in subtypes or "swarm traits" in immune + special
    if "weapon damage" in immune or kind in immune:
        steel = 0
    if creature["name"] == "Black Pudding" and kind != "bludgeoning":
        steel = 0  # by the text of its Split
    if swarm and creature["size"] in ("Fine", "Diminutive"):
        steel = 0
    if swarm and creature["size"] == "Tiny" and kind != "bludgeoning":
        steel //= 2
    if "half damage from weapons" in special:
        steel //= 2
    if energy and (energy in immune or energy in subtypes):
        element = 0
    weak = re.search(
        rf"(^|vulnerab\w+ (to )?(\w+ and )?){energy}($|,| and)", creature.get("weaknesses", "")
    )
    if weak or {"fire": "cold", "cold": "fire"}.get(energy) in subtypes:
        element += element // 2
    if ghostly:
        steel, element = steel // 2, element // 2
    if "dr" in creature:
        amount, by = creature["dr"].split("/")
        has = {kind, material, "magic" if bonus else ""}
        if not (all if " and " in by else any)(one in has for one in re.split(" and | or ", by)):
            steel = max(0, steel - int(amount))
    if energy and (resisted := re.search(rf"{energy} (\d+)", creature.get("resist", ""))):
        element = max(0, element - int(resisted[1]))
    hardness = re.search(r"hardness (\d+)", special)
    return max(0, steel + element - (int(hardness[1]) if hardness else 0))


def test_the_pathfinder_bestiaries():
    creatures = json.loads(shared_text("data/pf1-bestiary.json"))
    asked = sweep("pathfinder", creatures, pathfinder_defences, pathfinder_printed)
    assert len(asked) <= len(creatures) / 50, sorted(asked)


def d35e_defences(creature):
    return d35e.sheet(
        size=creature["size"],
        creature_type=creature["type"],
        dr=[{"amount": int(amount), "type": by} for amount, by in creature.get("dr", [])],
        incorporeal=creature.get("incorporeal", False),
        regeneration=creature.get("regen", 0),
    ).target.defences


def d35e_printed(creature, kind, bonus, material, energy):
    if creature.get("incorporeal") and not bonus:
        return 0
    has = {kind, material.replace(" ", ""), "magic" if bonus else ""}
    unbeaten = [int(amount) for amount, by in creature.get("dr", []) if by not in has]
    return max(0, STEEL - max(unbeaten, default=0)) + (ENERGY if energy else 0)


def test_the_35_bestiary():
    creatures = json.loads(shared_text("data/d35e-monsters.json"))["creatures"]
    asked = sweep("3.5", creatures, d35e_defences, d35e_printed)
    regenerating = {creature["name"] for creature in creatures if creature.get("regen")}
    assert len(asked - regenerating) <= len(creatures) / 50, sorted(asked)
    for creature in creatures:
        landing = heft_says("3.5", d35e_defences(creature), *WEAPONS[0])
        bruised = creature.get("regen") and creature["type"] not in ("undead", "construct")
        assert landing.nonlethal == (landing.total if bruised else 0), creature["name"]
