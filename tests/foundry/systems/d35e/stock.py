"""Compendium entries: the real system's own, or for the imitation ones that behave alike."""

from tests.foundry.systems.d35e import actors, items


def _monster(name, hp, ac, *gear, **figures):
    return {("bestiary", name): lambda: actors.npc(name, *gear, hp=hp, ac=ac, **figures)}


def _feat(pack, name, **system):
    return {(pack, name): lambda: items.feat(name, **system)}


def _buff(name, *changes, **system):
    return {("commonbuffs", name): lambda: items.buff(name, *changes, **system)}


def _box(when, field, amount):
    """A combat change that has a tick box in the attack dialog or the defence dialog."""
    return {"combatChanges": [[f"{when}Optional", "", "", field, str(amount)]]}


def _spell(name, *parts, **more):
    return {("spells", name): lambda: items.spell(name, *parts, **more)}


INVISIBLES_BOX = "Invisibility Bonus (sighted targets only)"
_UNDEAD = {"creature_type": "undead", "fortification": 100}
_SWARM = {"dex": 15, "creature_type": "animal", "subtypes": "Swarm"}
_TROLLS_ARMS = items.natural("Claw", "1d6"), items.natural("Rend", "2d6", actionType="other")
_FROST = [actors.resistance("cold", immunity=True), actors.resistance("fire", vulnerable=True)]
_CHILL_TOUCH = {"action": "msak", "save": "Fortitude partial", "crit_range": "21", "crit_mult": 1}
_RAYS = "min(3, floor((@cl + 1) / 4))"
_ALIKE = {
    **_monster("Bat Swarm", 13, 16, size="dim", **_SWARM),
    **_monster("Rat Swarm", 18, 14, size="tiny", **_SWARM),
    **_monster("Frost Giant", 133, 17, size="lg", dex=9, subtypes="Cold", resistances=_FROST),
    **_monster("Human Warrior Skeleton", 6, 13, dex=13, dr=[["5", "bludgeoning"]], **_UNDEAD),
    **_monster("Troll", 63, 16, *_TROLLS_ARMS, size="lg", strength=23, dex=14, bab=4, regen=5),
    **_monster("Vampire Spawn", 29, 15, dex=14, dr=[["5", "silver"]], **_UNDEAD),
    **_monster("Wraith", 32, 15, dex=16, subtypes="Incorporeal", incorporeal=True, **_UNDEAD),
    **_feat("feats", "Combat Expertise"),
    **_feat("feats", "Dodge", **_box("defense", "featAC", 1)),
    **_feat("feats", "Spirited Charge"),
    **_feat("class-abilities", "Uncanny Dodge", changeFlags={"uncannyDodge": True}),
    **_spell("Chill Touch", ["1d6", None, "energy-negative"], **_CHILL_TOUCH),
    **_spell("Enervation", ["1d4", "Negative Levels", ""], touch=False),
    **_spell("Fireball", ["(min(10, @cl))d6", None, "energy-fire"], action="spellsave"),
    **_spell("Scorching Ray", ["4d6", None, "energy-fire"], attackCountFormula=_RAYS),
    **_buff("Displacement", ["50", "misc", "concealment", "untyped"]),
    **_buff(
        "Invisible",
        combatChangeCustomDisplayName=INVISIBLES_BOX,
        **_box("attack", "featAttackBonus", 2),
    ),
    **_buff("Protection from Evil", **_box("defense", "featAC", 2)),
    **_buff("Shield Other", ["1", "ac", "ac", "deflection"]),
    ("spell-items", "Flame Blade"): lambda: items.attack(
        "Flame Blade", ["1d8", None, "energy-fire"], crit_range="18", damage_ability="", touch=True
    ),
    ("materials", "Alchemical Silver"): lambda: items.material("AlchemicalSilver"),
    ("weapons-and-ammo", "Arrow"): lambda: items.item("Arrow", "loot", subType="ammo"),
    ("weapons-and-ammo", "Lance"): lambda: items.item(
        "Lance",
        "weapon",
        weaponSubtype="2h",
        weaponData={"damageRoll": "1d8", "damageType": "P", "critRange": "20", "critMult": "3"},
    ),
    ("bestiary", "Ogre"): lambda: actors.npc(
        "Ogre",
        items.weapon("Greatclub", "1d10", "B", subtype="2h"),
        size="lg",
        strength=21,
        dex=8,
        bab=3,
        hp=29,
        ac=16,
        creature_type="giant",
        alignment="Usually chaotic evil",
        source_id=actors.BESTIARY_IDS["Ogre"],
    ),
    ("weapons-and-ammo", "Longsword"): lambda: items.item(
        "Longsword",
        "weapon",
        weaponSubtype="1h",
        weaponData={"damageRoll": "1d8", "damageType": "S", "critRange": "19", "critMult": "2"},
    ),
    # As in the system, this one changes no size and the next sets one outright.
    ("commonbuffs", "Enlarge Person"): lambda: items.buff(
        "Enlarge Person", ["2", "ability", "str", "size"], ["-2", "ability", "dex", "size"]
    ),
    ("commonbuffs", "Reduce Person"): lambda: items.buff("Reduce Person", sizeOverride="sm"),
}


def entry(world, pack, name):
    return world.stock(pack, name) if world.is_real else _ALIKE[pack, name]()


def buff(world, name, **system):
    """A stock buff, switched on."""
    data = entry(world, "commonbuffs", name)
    return data | {"system": data["system"] | {"active": True} | system}


def spell(world, name, **system):
    """A stock spell, cast at will."""
    data = entry(world, "spells", name)
    return data | {"system": data["system"] | {"atWill": True} | system}
