"""Compendium entries: the real system's own, or on the imitation a likeness of what matters.

Each likeness keeps the trait that makes its entry awkward, which its comment gives.
"""

from tests.foundry.systems.pf1 import sheets


def _racial_hit_dice(name):
    # They grant no creature type. Only the tag tells.
    return sheets.item(name, "class", subType="racial", tag=name.lower(), level=1, hp=8, bab="med")


def _not_proficient(weapon, **system):
    return weapon | {"system": weapon["system"] | {"proficient": False, **system}}


def _alchemists_fire():
    template = {"type": "circle", "size": "5"}
    options = {"kind": "twak", "ability": "", "count": 1, "touch": True}
    return sheets.weapon(
        "Alchemist's Fire", types=["fire"], formula="1d6", measureTemplate=template, **options
    )


def _musket():
    # It does not attack touch AC.
    ammo = {"ammo": {"type": "gunBullet", "misfire": 2}}
    options = {"kind": "rwak", "ability": "", "multiplier": 4, "system": ammo}
    musket = sheets.weapon("Musket", "1d12", ["bludgeoning", "piercing"], **options)
    return _not_proficient(musket, subType="exotic")


def _orc():
    falchion = sheets.weapon("Falchion", "2d4", held="2h", threat=18)
    warrior = sheets.item("Warrior", "class", subType="npc", level=1, hp=6, bab="high")
    armor = sheets.item("Studded Leather Armor", "equipment", armor={"value": 3, "dex": 5})
    race = sheets.race("Orc", creatureTypes=["humanoid"], creatureSubtypes=["orc"])
    return sheets.creature(falchion, warrior, armor, race, type="npc", strength=17, hp=0)


def _wasp_swarm():
    # It lacks the swarm subtype.
    traits = sheets.feat("Swarm traits", subType="misc")
    immune = ["Weapon Damage", "Critical Hits"]
    return sheets.creature(traits, _racial_hit_dice("Vermin"), type="npc", size="dim", di=immune)


ENTRIES = {
    "Alchemist's Fire": ("items", _alchemists_fire),
    "Firearm Bullet": (
        "weapons-and-ammo",
        lambda: sheets.ammunition("Firearm Bullet", "gunBullet"),
    ),
    "Greataxe": ("weapons-and-ammo", lambda: _not_proficient(sheets.greataxe())),
    "Incorporeal": (
        "monster-abilities",
        lambda: sheets.feat("Incorporeal", subType="misc", creatureSubtypes=["incorporeal"]),
    ),
    "Musket": ("weapons-and-ammo", _musket),
    "Ooze": ("racial-hd", lambda: _racial_hit_dice("Ooze")),
    "Orc": ("basic-monsters", _orc),
    # A feat that rolls precision dice by itself, just as Sneak Attack does.
    "Precise Strike": ("feats", lambda: sheets.precision_feature("Precise Strike", "1d6")),
    "Sneak Attack": ("class-abilities", sheets.sneak_attack),
    "Undead": ("racial-hd", lambda: _racial_hit_dice("Undead")),
    "Wasp Swarm": ("basic-monsters", _wasp_swarm),
}


def entry(world, name, **system):
    """An item for an `items` list, or an actor for `add_actor(**…)`. `system` is laid over it."""
    pack, likeness = ENTRIES[name]
    data = world.stock(pack, name) if world.is_real else likeness()
    return data | {"name": name, "system": data["system"] | system}
