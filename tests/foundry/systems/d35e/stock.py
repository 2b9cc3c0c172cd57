"""Compendium entries: the real system's own, or for the imitation ones that behave alike."""

from tests.foundry.systems.d35e import actors, items

_ALIKE = {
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
