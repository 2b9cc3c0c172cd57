"""Items as the system stores them. Keywords beyond the named ones go into `system`."""

from uuid import uuid4

ICON = "icons/svg/item-bag.svg"
FLAMING = ["1d6", "Fire", "energy-fire"]
FLAMING_BURST = ["1d6+(((@critMult))-(1))d10", "Fire", "energy-fire"]


def item(name, type, **system):
    return {"_id": uuid4().hex[:16], "name": name, "type": type, "img": ICON, "system": system}


def attack(
    name,
    *parts,
    crit_range="20",
    crit_mult=2,
    attack_ability="str",
    damage_ability="str",
    damage_mult=1,
    touch=False,
    alternative=(),
    type="attack",
    **system,
):
    """A melee weapon attack unless told otherwise. A part is [formula, type text, type id]."""
    defaults = {
        "actionType": "mwak",
        "attackType": "weapon",
        "weaponSubtype": "light",
        "baseWeaponType": "",
        "originalWeaponProperties": {},
        "autoScaleOption": "default",
        "attackParts": [],
        "attackBonus": "",
        "critConfirmBonus": "",
        "enh": None,
        "proficient": True,
        "primaryAttack": True,
        "save": {"dc": 0, "type": ""},
        "alignment": dict.fromkeys(["good", "evil", "lawful", "chaotic"], False),
        "material": None,
        "damage": {"parts": list(parts), "alternativeParts": list(alternative)},
        "ability": {
            "attack": attack_ability,
            "damage": damage_ability,
            "damageMult": damage_mult,
            "critRange": crit_range,
            "critMult": crit_mult,
            "vsTouchAc": touch,
        },
    }
    marks = [
        "masterwork",
        "threatRangeExtended",
        "incorporeal",
        "nonLethal",
        "thrown",
        "magic",
        "epic",
    ]
    return item(name, type, **defaults | dict.fromkeys(marks, False) | system)


def weapon(name, dice, kind="S", *, subtype="1h", properties=(), tail="", uid="", extra=(), **more):
    """The attack that the system makes from a weapon with these Medium dice.

    `subtype` is light, 1h, 2h or ranged. For one that can be thrown, see `thrown_and_melee`.
    """
    thrown = "thr" in properties
    ranged = thrown or subtype == "ranged"
    parts = []
    if dice:
        formula = f"sizeRoll({dice.replace('d', ', ')}, @size, @critMult)"
        parts = [[f"{formula} + {tail}" if tail else formula, kind, uid]]
    made = {
        "actionType": "rwak" if ranged else "mwak",
        "attack_ability": "dex" if ranged else "str",
        "damage_ability": "str" if thrown or not ranged else None,
        "damage_mult": 1.5 if subtype == "2h" else 1,
        "weaponSubtype": subtype,
        "baseWeaponType": name,
        "originalWeaponProperties": dict.fromkeys(properties, True),
        "nonLethal": "nnl" in properties,
        "thrown": thrown,
        "noAmmoRequired": True,
    }
    return attack(name, *parts, *extra, **made | more)


def thrown_and_melee(made):
    """The two attacks that the system makes from a weapon that can be thrown."""
    ability = made["system"]["ability"] | {"attack": "str"}
    melee = made["system"] | {"actionType": "mwak", "thrown": False, "ability": ability}
    return made | {"name": f"{made['name']} (Thrown)"}, item(made["name"], "attack", **melee)


def longsword(**more):
    return weapon("Longsword", "1d8", **{"crit_range": "19"} | more)


def greatsword(**more):
    return weapon("Greatsword", "2d6", subtype="2h", **{"crit_range": "19"} | more)


def longbow(**more):
    return weapon("Longbow", "1d8", "P", subtype="ranged", **{"crit_mult": "3"} | more)


def natural(name, formula, uid="damage-piercing-or-slashing", *, primary=True, **more):
    made = {"attackType": "natural", "damage_mult": -1, "primaryAttack": primary}
    return attack(name, [formula, None, uid], **made | more)


def spell(name, *parts, action="rsak", save="", **more):
    """An instantaneous touch spell, cast at will. `save` is its printed line."""
    made = {
        "type": "spell",
        "actionType": action,
        "attackType": "",
        "attack_ability": "dex" if action == "rsak" else "str",
        "damage_ability": "",
        "touch": True,
        "save": {"dc": "0", "type": "", "description": save or "None"},
        "sr": True,
        "atWill": True,
        "spellDurationData": {"units": "inst"},
    }
    return attack(name, *parts, **made | more)


def full_attack(*swings, name="Full Attack"):
    """A routine of (attack item, count) pairs. The sheet always has five slots."""
    empty = ({"_id": "", "name": ""}, 0)
    slots = [*swings, *[empty] * (5 - len(swings))]
    attacks = {
        f"attack{n}": {
            "_id": n,
            "id": swing["_id"],
            "name": swing["name"],
            "count": count,
            "attackMode": "primary",
        }
        for n, (swing, count) in enumerate(slots, start=1)
    }
    return item(name, "full-attack", attacks=attacks)


def hit_dice(bab, hp, sneak_dice=0):
    """The class from which the system works out base attack bonus, hit points and sneak dice."""
    sneak = {"sneakAttackGroup": "rogue", "sneakAttackFormula": str(sneak_dice)}
    return item(
        "Hit Dice", "class", levels=max(1, bab), bab="high" if bab else "low", hp=hp, **sneak
    )


def material(kind):
    """For an attack's `material`: Adamantine, AlchemicalSilver or ColdIron."""
    return item(kind, "material", **{f"is{kind}Equivalent": True})


def feat(name, **system):
    return item(name, "feat", **system)


def multiattack():
    return feat("Multiattack", changeFlags={"multiAttack": True})


def sneak_attack():
    dice = "(@attributes.sneakAttackDiceTotal)d6"
    return feat(
        "Sneak Attack", combatChanges=[["attackOptional", "", "", "&featDamagePrecision", dice]]
    )


def weapon_feat(name, weapon_name, field, value, once=False):
    """A feat for one weapon. `field` is isKeen, featAttackBonus or featDamageBonus.

    The system's stock feats are `once`: they reach only the first attack, and no threat range.
    """
    condition = "'@item.baseWeaponType' === '@self.custom.weaponname'"
    return feat(
        f"{name} ({weapon_name})",
        combatChanges=[["attack", "", condition, field, str(value)]],
        combatChangesApplySpecialActionsOnce=once,
        customAttributes={"weapon": {"name": "Weapon Name", "value": weapon_name}},
    )


def buff(name, *changes, **system):
    """An active buff. A change is [formula, group, target, bonus type]."""
    return item(
        name, "buff", **{"active": True, "buffType": "temp", "changes": list(changes)} | system
    )


def haste():
    changes = [["1", "attack", "attack", "untyped"], ["1", "ac", "ac", "dodge"]]
    return buff("Haste", *changes, changeFlags={"hasted": True})


def stoneskin(pool, deleted=True):
    """Once empty it is deleted, or else switched off."""
    return buff(
        "Stoneskin",
        damageReduction=[["10", "adamantine"]],
        damagePool={
            "enabled": True,
            "current": pool,
            "total": pool,
            "deleteOnDamagePoolEmpty": deleted,
        },
    )
