"""Actors and items, in the shapes that Pathfinder 1e stores."""

import copy
import itertools

SIZE_AC = {
    "fine": 8,
    "dim": 4,
    "tiny": 2,
    "sm": 1,
    "med": 0,
    "lg": -1,
    "huge": -2,
    "grg": -4,
    "col": -8,
}

_ids = itertools.count(1)


def _new_id():
    return f"pf1{next(_ids):013d}"


def item(name, type, **system):
    return {"name": name, "type": type, "system": system}


def creature(
    *items,
    type="character",
    strength=10,
    dex=10,
    con=10,
    bab=0,
    hp=30,
    temp=0,
    nonlethal=0,
    ac=None,
    size="med",
    weight="",
    height="",
    speed=30,
    quadruped=None,
    alignment="tn",
    **traits,
):
    """Keywords for `world.add_actor(name, **creature(...))`.

    `ac` is the total before items and conditions; what Dexterity and size leave is natural armour.
    `traits` are stored as given (`di=["fire"]`, `stature="long"`),
    but `dr` and `eres` may be lists of `resist(...)`.
    """
    natural_armor = 0 if ac is None else ac - 10 - SIZE_AC[size] - ((dex or 10) - 10) // 2
    for key in ("dr", "eres"):
        if isinstance(traits.get(key), list):
            traits[key] = {"value": traits[key], "custom": ""}
    system = {
        "abilities": {"str": {"value": strength}, "dex": {"value": dex}, "con": {"value": con}},
        "attributes": {
            "bab": {"value": bab},
            "hp": {"base": hp, "offset": 0, "temp": temp, "nonlethal": nonlethal},
            "naturalAC": natural_armor,
            "quadruped": quadruped,
            "speed": {"land": {"base": speed}},
        },
        "details": {"height": height, "weight": weight, "alignment": alignment},
        "traits": {"size": size, **traits},
    }
    return exported({"type": type, "system": system, "items": items})


def exported(sheet):
    """The same keywords from an exported sheet, of version 10 or 11."""
    items = [{"_id": _new_id(), "system": {}, **one} for one in sheet.get("items", [])]
    return copy.deepcopy({"type": sheet["type"], "system": sheet["system"], "items": items})


def resist(amount, first="", second="", both=False):
    """For `dr`, `resist(5)` or `resist(5, "magic")`; for `eres`, `resist(10, "fire")`."""
    return {"amount": amount, "types": [first, second], "operator": not both}


def part(formula, *types):
    return {"formula": formula, "types": list(types)}


def action(
    dice="1d8",
    types=("slashing",),
    *,
    kind="mwak",
    threat=20,
    multiplier=2,
    ability="str",
    ability_times=None,
    formula=None,
    extra=(),
    on_critical=(),
    count=None,
    primary=True,
    reach=False,
    **fields,
):
    """`dice` are for a Medium wielder, or None for no damage; `formula` replaces them whole.

    `extra` parts are never multiplied, and `on_critical` parts come only with a critical.
    `count` fixes the number of attacks; without it they follow the base attack bonus.
    `fields` are stored as given: `name`, `touch`, `nonlethal`, `conditionals`, `ammo`...
    """
    if dice and not formula:
        formula = "sizeRoll({}, {}, @size)".format(*dice.split("d"))
    melee = {"units": "reach" if reach else "melee"}
    routine = (
        {"type": "custom", "formula": {"count": str(count - 1)}} if count else {"type": "standard"}
    )
    return {
        "_id": _new_id(),
        "name": "Attack",
        "actionType": kind,
        "activation": {"type": "attack"},
        "ability": {
            "attack": "_default",
            "damage": ability,
            "damageMult": ability_times,
            "max": None,
            "critRange": threat,
            "critMult": multiplier,
        },
        "damage": {
            "parts": [part(formula, *types)] if formula else [],
            "nonCritParts": list(extra),
            "critParts": list(on_critical),
        },
        "extraAttacks": routine,
        "naturalAttack": {"primary": primary, "secondary": {"damageMult": 0.5}},
        "range": melee if kind.startswith("m") else {"units": "ft", "value": "60"},
        "touch": False,
        "nonlethal": False,
        **fields,
    }


def weapon(
    name,
    dice="1d8",
    types=("slashing",),
    *,
    held="1h",
    enh=None,
    broken=False,
    system=None,
    **options,
):
    """`options` go to its one `action`, and `system` is added to the item's own."""
    own = {"subType": "martial", "proficient": True, "held": held, "enh": enh, "broken": broken}
    own |= system or {}
    return item(name, "weapon", actions=[action(dice, types, **options)], **own)


def natural(name, dice="1d6", types=("bludgeoning", "piercing", "slashing"), *, count=1, **options):
    return item(
        name, "attack", subType="natural", actions=[action(dice, types, count=count, **options)]
    )


def longsword(**options):
    return weapon("Longsword", "1d8", **{"threat": 19, **options})


def greataxe(**options):
    return weapon("Greataxe", "1d12", **{"held": "2h", "multiplier": 3, **options})


def greatclub(**options):
    return weapon("Greatclub", "1d10", ["bludgeoning"], **{"held": "2h", **options})


def sap(**options):
    return weapon("Sap", "1d6", ["bludgeoning"], system={"properties": {"nnl": True}}, **options)


def longbow(**options):
    """It needs `arrows` only when given `ammo={"type": "arrow"}`."""
    formula = "sizeRoll(1, 8, @size) + min(@abilities.str.mod, 0)[Strength]"
    return weapon(
        "Longbow",
        types=["piercing"],
        kind="rwak",
        multiplier=3,
        ability="",
        formula=formula,
        **options,
    )


def javelin(**options):
    return weapon("Javelin", "1d6", ["piercing"], kind="twak", count=1, **options)


def net():
    return weapon("Net", None, kind="twak", threat=None, multiplier=None, touch=True, count=1)


def trip():
    return item("Trip", "attack", subType="misc", actions=[action(None, kind="mcman", count=1)])


def spell_action(formula="4d6", types=("fire",), **options):
    """A ranged touch attack, unless `options` say otherwise."""
    ray = {"kind": "rsak", "ability": "", "touch": True, "count": 1}
    return action(types=types, formula=formula, **ray | options)


def ray(name="Scorching Ray", formula="4d6", types=("fire",), **options):
    cast = spell_action(formula, types, **options)
    return item(name, "spell", spellbook="primary", atWill=True, actions=[cast])


def with_caster_level(sheet, level):
    book = {"inUse": True, "class": "", "cl": {"formula": str(level)}}
    sheet["system"]["attributes"]["spells"] = {"spellbooks": {"primary": book}}
    return sheet


def with_spell_resistance(sheet, formula):
    sheet["system"]["attributes"]["sr"] = {"formula": str(formula)}
    return sheet


def ammunition(name, kind, quantity=1):
    return item(name, "loot", subType="ammo", extraType=kind, quantity=quantity)


def arrows(quantity):
    return ammunition("Arrow", "arrow", quantity)


FLAMING = {"extra": [part("1d6", "fire")]}
FLAMING_BURST = {**FLAMING, "on_critical": [part("1d10", "fire")]}
VITAL_STRIKE = {"extra": [part("sizeRoll(1, 8, @size)", "slashing")], "count": 1}


def conditional(name, formula, *types, target="damage", critical="nonCrit", default=True):
    """For an action's `conditionals=[...]`. `target` may also be `attack`, `size` or `critMult`."""
    modifier = {"_id": _new_id(), "formula": formula, "target": target, "type": "untyped"}
    if target == "damage":
        modifier |= {"subTarget": "allDamage", "critical": critical, "damageType": list(types)}
    if target == "attack":
        modifier |= {"subTarget": "allAttack", "critical": "normal"}
    return {"_id": _new_id(), "name": name, "default": default, "modifiers": [modifier]}


def feat(name, **system):
    return item(name, "feat", **{"subType": "feat", **system})


def race(name, **system):
    return item(name, "race", **system)


def precision_feature(name, formula, **system):
    """A feature whose one action rolls precision damage, and no attack."""
    use = {
        "_id": _new_id(),
        "name": "Use",
        "activation": {"type": "nonaction"},
        "damage": {"parts": [part(formula, "precision")]},
    }
    return feat(name, actions=[use], **system)


def sneak_attack(**system):
    """It has dice only once its `class` is set."""
    dice = "(ceil(@class.level / 2))d6"
    return precision_feature("Sneak Attack", dice, subType="classFeat", **system)


def rogue(level):
    """The class, with its attack bonus, and its Sneak Attack: `creature(*rogue(5))`."""
    return [
        item("Rogue", "class", subType="base", tag="rogue", level=level, bab="med", hp=0),
        sneak_attack(**{"class": "rogue"}),
    ]


def buff(name, *, active=True, bonus_type="untyped", **changes):
    """`buff("Enlarge Person", size=1, str=2)`: each keyword is a change's target."""
    stored = [
        {"_id": _new_id(), "target": target, "formula": str(formula), "type": bonus_type}
        for target, formula in changes.items()
    ]
    return item(name, "buff", subType="temp", active=active, changes=stored)


def fighter(*items, **options):
    """Longsword +10/+5 for 1d8+4, 19-20; AC 18, 50 hit points, 200 lb. Items replace the sword."""
    figures = {
        "strength": 18,
        "dex": 12,
        "bab": 6,
        "hp": 50,
        "ac": 18,
        "weight": "200 lb",
        "height": "6 ft",
    }
    return creature(
        *(items or [longsword()]), **{"creatureTypes": ["humanoid"], **figures, **options}
    )


def ogre(*items, **options):
    """Greatclub +7 for 2d8+7; Large, AC 17, 30 hit points, 650 lb. Given items replace the club."""
    figures = {
        "strength": 21,
        "dex": 8,
        "bab": 3,
        "hp": 30,
        "ac": 17,
        "weight": "650 lb",
        "height": "10 ft",
    }
    kind = {
        "type": "npc",
        "size": "lg",
        "creatureTypes": ["humanoid"],
        "creatureSubtypes": ["giant"],
    }
    return creature(*(items or [greatclub()]), **{**kind, **figures, **options})
