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


def _goblin():
    return sheets.creature(type="npc", size="sm", con=12, hp=6, ac=16, dex=15)


def _invisibility():
    return sheets.item("Invisibility, Greater", "buff", subType="spell", conditions=["invisible"])


def _inflict_light_wounds():
    save = {"type": "will", "description": "Will half"}
    return sheets.ray(formula="1d8 + min(@cl, 5)", types=["negative"], kind="msak", save=save)


def _lance():
    options = {"held": "2h", "multiplier": 3, "system": {"baseTypes": ["Lance"]}}
    return _not_proficient(sheets.weapon("Lance", "1d8", ["piercing"], **options))


def _orc():
    falchion = sheets.weapon("Falchion", "2d4", held="2h", threat=18)
    warrior = sheets.item("Warrior", "class", subType="npc", level=1, hp=6, bab="high")
    armor = sheets.item("Studded Leather Armor", "equipment", armor={"value": 3, "dex": 5})
    race = sheets.race("Orc", creatureTypes=["humanoid"], creatureSubtypes=["orc"])
    return sheets.creature(falchion, warrior, armor, race, type="npc", strength=17, hp=0)


def _scorching_ray():
    more = {"count": "min(2, floor((@cl - 3) / 4))", "label": "Ray #{0}"}
    return sheets.ray(attackName="Ray #1", extraAttacks={"type": "custom", "formula": more})


def _skeleton():
    # It has no creature type.
    defences = {"dr": [sheets.resist(5, "bludgeoning")], "di": ["cold", "nonlethal"]}
    undead = _racial_hit_dice("Undead")
    undead["system"]["hp"] = 4
    return sheets.creature(undead, type="npc", con=None, hp=0, ac=16, **defences)


def _swarm_traits():
    return sheets.feat("Swarm traits", subType="misc")


def _wasp_swarm():
    # It lacks the swarm subtype.
    items = _swarm_traits(), _racial_hit_dice("Vermin")
    return sheets.creature(*items, type="npc", size="dim", di=["Weapon Damage", "Critical Hits"])


ENTRIES = {
    "Alchemist's Fire": ("items", _alchemists_fire),
    "Firearm Bullet": (
        "weapons-and-ammo",
        lambda: sheets.ammunition("Firearm Bullet", "gunBullet"),
    ),
    "Goblin": ("basic-monsters", _goblin),
    "Greataxe": ("weapons-and-ammo", lambda: _not_proficient(sheets.greataxe())),
    "Greatsword": (
        "weapons-and-ammo",
        lambda: _not_proficient(sheets.weapon("Greatsword", "2d6", held="2h", threat=19)),
    ),
    "Human Skeleton": ("basic-monsters", _skeleton),
    "Incorporeal": (
        "monster-abilities",
        lambda: sheets.feat("Incorporeal", subType="misc", creatureSubtypes=["incorporeal"]),
    ),
    "Inflict Light Wounds": ("spells", _inflict_light_wounds),
    "Invisibility, Greater": ("buffs", _invisibility),
    "Lance": ("weapons-and-ammo", _lance),
    # It has an attack roll, which the spell does not need.
    "Magic Missile": ("spells", lambda: sheets.ray(formula="1d4+1", types=["force"], touch=False)),
    "Musket": ("weapons-and-ammo", _musket),
    "Ooze": ("racial-hd", lambda: _racial_hit_dice("Ooze")),
    "Orc": ("basic-monsters", _orc),
    "Penetrating Strike": ("feats", lambda: sheets.feat("Penetrating Strike")),
    "Power Attack": ("feats", lambda: sheets.feat("Power Attack")),
    # A feat that rolls precision dice by itself, just as Sneak Attack does.
    "Precise Strike": ("feats", lambda: sheets.precision_feature("Precise Strike", "1d6")),
    "Scorching Ray": ("spells", _scorching_ray),
    "See Invisibility": (
        "buffs",
        lambda: sheets.item("See Invisibility", "buff", changeFlags={"seeInvisibility": True}),
    ),
    "Silver Firearm Bullet": (
        "weapons-and-ammo",
        lambda: sheets.ammunition("Silver Firearm Bullet", "gunBullet"),
    ),
    "Sneak Attack": ("class-abilities", sheets.sneak_attack),
    "Spirited Charge": ("feats", lambda: sheets.feat("Spirited Charge")),
    "Swarm traits": ("monster-abilities", _swarm_traits),
    "Undead": ("racial-hd", lambda: _racial_hit_dice("Undead")),
    "Wasp Swarm": ("basic-monsters", _wasp_swarm),
}
# The ids of the entries that Heft knows by their source.
SOURCES = {
    "Invisibility, Greater": "a7hnzLkLPrqRti14",
    "Power Attack": "FUW5mIXHNBBIQ1Sq",
    "Precise Strike": "NdrNsfFKYGy3VXDF",
    "Silver Firearm Bullet": "7Bxjw0baCyDmSWjv",
    "Sneak Attack": "6pjr8jMFSKqXkBKk",
    "Spirited Charge": "jKVhOxHu6VmUgFdp",
    "Swarm traits": "C038e1sCQAzYqC6A",
}


def entry(world, name, called=None, **system):
    """An item for an `items` list, or an actor for `add_actor(**…)`. `system` is laid over it.

    `called` is its name in a translated world.
    """
    pack, likeness = ENTRIES[name]
    data = world.stock(pack, name) if world.is_real else likeness()
    if name in SOURCES and not world.is_real:
        data["_stats"] = {"compendiumSource": f"Compendium.pf1.{pack}.Item.{SOURCES[name]}"}
    return data | {"name": called or name, "system": data["system"] | system}
