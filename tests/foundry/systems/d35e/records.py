"""Actors and attacks from the records of the outside bestiary and weapon data, mistakes and all."""

from tests.foundry.systems.d35e.actors import BESTIARY_IDS, npc
from tests.foundry.systems.d35e.items import attack, feat, full_attack, multiattack, weapon

STORED_AS_NAMED = ["actionType", "attackType", "primaryAttack", "attackBonus", "attackParts", "enh"]


def attack_from_record(record):
    return attack(
        record["name"],
        *record.get("parts", []),
        crit_range=record.get("critRange", "20"),
        crit_mult=record.get("critMult", 2),
        attack_ability=record.get("attackAbility", "str"),
        damage_ability=record.get("damageAbility", "str"),
        damage_mult=record.get("damageMult", 1),
        touch=record.get("vsTouchAc", False),
        **{key: record[key] for key in STORED_AS_NAMED if key in record},
    )


def creature_from_record(record, source_id=None):
    """Routines are named "Full Attack", "Full Attack 2" and so on."""
    attacks = [attack_from_record(each) for each in record["attacks"]]
    first_named = {each["name"]: each for each in reversed(attacks)}
    routines = [
        full_attack(
            *[(first_named[name], count) for name, count in swings if name in first_named],
            name="Full Attack" if n == 1 else f"Full Attack {n}",
        )
        for n, swings in enumerate(record.get("full_attacks", []), start=1)
    ]
    return npc(
        record["name"],
        *attacks,
        *routines,
        *[
            multiattack() if name == "Multiattack" else feat(name)
            for name in record.get("feats", [])
        ],
        size=record["size"],
        strength=10 + 2 * record["str_mod"],
        dex=10 + 2 * record["dex_mod"],
        bab=record["bab"],
        hp=record["hp"],
        ac=record["ac"][0],
        speed=record["speed"].get("land", 0),
        creature_type=record["type"],
        quadruped=record["quadruped"],
        fortification=record.get("fortification", 0),
        regen=record.get("regen"),
        incorporeal=record.get("incorporeal", False),
        dr=record.get("dr", []),
        source_id=source_id or BESTIARY_IDS.get(record["name"]),
    )


def weapon_from_record(record, **more):
    return weapon(
        record["name"],
        record["damageRoll"],
        record["damageType"],
        subtype=record["weaponSubtype"],
        properties=record["properties"],
        tail=record["damageFormula"],
        uid=record["damageTypeId"],
        crit_range=record["critRange"],
        crit_mult=record["critMult"],
        **more,
    )
