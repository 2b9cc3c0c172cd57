"""Actors as the system stores them, for `world.add_actor(**fields)`."""

from heft.sheets.d20 import SIZE_AC
from tests.foundry.systems.d35e.items import feat, full_attack, hit_dice, item, natural

BESTIARY_IDS = {
    "Babau": "j9lYRymIh7juCTC2",
    "Dire Bear": "vudy6igeI03GDNwZ",
    "Ogre": "8pi0OYGiIDg7jGdE",
    "Troll": "uPfk0MyAlFFqOVCI",
    "Wolf": "24cE9cIp58lbB66c",
}
CONDITIONS = "prone grappled pinned helpless dead dying stable staggered unconscious banished"


def npc(
    name,
    *items,
    size="med",
    strength=10,
    dex=10,
    bab=0,
    hp=30,
    temp=0,
    ac=None,
    speed=30,
    creature_type="humanoid",
    subtypes="",
    alignment="",
    quadruped=False,
    fortification=0,
    concealment=0,
    sneak_dice=0,
    caster_level=0,
    spell_resistance=0,
    regen=None,
    incorporeal=False,
    dr=(),
    resistances=(),
    source_id=None,
):
    """A creature with no height or weight, whose stored totals are those that the system works out.

    A class item gives it `bab`, `hp` and `sneak_dice`, and natural armour brings its AC up to `ac`.
    A `dr` row is [amount, what overcomes it]; a `resistances` row is a dict from `resistance`.
    """
    if any(each["system"].get("changes") for each in items):
        raise ValueError("Totals are stored, so add an item that changes them with play.give")
    scores = dict.fromkeys(["con", "int", "wis", "cha"], 10) | {"str": strength, "dex": dex}
    dex_mod = (dex - 10) // 2
    touch = 10 + SIZE_AC[size] + dex_mod
    ac = max(ac or touch, touch)
    totals = {"normal": ac, "touch": touch, "flatFooted": ac - max(0, dex_mod)}
    attributes = {
        "ac": {kind: {"total": total} for kind, total in totals.items()},
        "naturalAC": ac - touch,
        "hp": {"value": hp, "max": hp, "temp": temp, "nonlethal": 0},
        "bab": {"total": bab, "nonepic": min(bab, 20)},
        "attack": {"general": 0, "melee": 0, "ranged": 0},
        "damage": {"general": 0, "weapon": 0, "spell": 0},
        "speed": {"land": {"base": speed, "total": speed}},
        "fortification": {"value": fortification, "total": fortification},
        "concealment": {"value": concealment, "total": concealment},
        "conditions": dict.fromkeys(CONDITIONS.split(), False),
        "creatureType": creature_type,
        "quadruped": quadruped,
        "sneakAttackDiceTotal": sneak_dice,
        "energyDrain": 0,
    }
    if caster_level:
        level = {"formula": str(caster_level), "total": caster_level}
        attributes["spells"] = {"spellbooks": {"primary": {"cl": level}}}
    if spell_resistance:
        attributes["sr"] = {"formula": str(spell_resistance), "total": spell_resistance}
    fields = {
        "name": name,
        "type": "npc",
        "system": {
            "abilities": {
                key: {"value": score, "total": score, "mod": (score - 10) // 2}
                for key, score in scores.items()
            },
            "attributes": attributes,
            "traits": {
                "size": size,
                "actualSize": size,
                "incorporeal": incorporeal,
                "regen": regen,
            },
            "details": {"type": subtypes, "alignment": alignment},
            "energyResistance": list(resistances),
        },
        "items": [
            *items,
            hit_dice(bab, hp, sneak_dice),
            *([feat("Damage Reduction", damageReduction=list(dr))] if dr else []),
        ],
    }
    if source_id:
        fields["_stats"] = {"compendiumSource": f"Compendium.D35E.bestiary.Actor.{source_id}"}
    return fields


def character(name, *items, height="", weight="", race=None, **figures):
    """A player character, with height and weight as typed. Other figures are those of `npc`."""
    fields = npc(name, *items, *([item(race, "race")] if race else []), **figures)
    fields["system"]["details"] |= {"height": height, "weight": weight}
    return fields | {"type": "character"}


def resistance(energy, value=0, **marks):
    """`marks` are immunity, vulnerable, half, and lethal (to a creature that regenerates)."""
    return {"uid": f"energy-{energy}", "value": value, **marks}


def dire_bear():
    claw = natural("Claw", "2d4")
    bite = natural("Bite", "2d8", "damage-piercing-or-bludgeoning", primary=False)
    return npc(
        "Dire Bear",
        claw,
        bite,
        full_attack((claw, 2), (bite, 1)),
        size="lg",
        strength=31,
        dex=13,
        bab=9,
        hp=105,
        ac=17,
        speed=40,
        creature_type="animal",
        source_id=BESTIARY_IDS["Dire Bear"],
    )


def troll():
    return npc(
        "Troll",
        natural("Claw", "1d6"),
        natural("Bite", "1d6", "damage-piercing-or-bludgeoning", primary=False),
        size="lg",
        strength=23,
        dex=14,
        bab=4,
        hp=63,
        ac=16,
        creature_type="giant",
        regen=5,
        resistances=[resistance("fire", lethal=True), resistance("acid", lethal=True)],
        source_id=BESTIARY_IDS["Troll"],
    )
