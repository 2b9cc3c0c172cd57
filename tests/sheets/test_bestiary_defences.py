"""Every creature of two bestiaries against a mundane, a magic and five energy weapons.

The expected figures come from the printed rules, read here by plain string tests that share
nothing with Heft's grammar.
"""

import json
import re

from heft.rules.body import SIZE_NAMES
from heft.rules.damage import Hit, Part
from heft.rules.defences import Defences, Weapon, combined
from heft.rules.landing import land
from heft.sheets import defences as read
from heft.sheets.vocabulary import creature_types
from tests.shared_data import shared_text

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
    [size] = (key for key, name in SIZE_NAMES.items() if name == creature["size"])
    types = creature_types(creature["type"], *creature["subtypes"])
    return combined(
        Defences(types=types, size=size, con=creature["con"]),
        read.read_reduction(creature.get("dr", "")),
        read.read_resistance(creature.get("resist", "")),
        read.read_immunity(creature.get("immune", "")),
        read.read_vulnerability(creature.get("weaknesses", "")),
        read.read_regeneration(creature.get("regeneration", "")),
        *(read.read_feature(name) for name in re.split("[,;] ", creature.get("defensive", ""))),
    )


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
