"""Builds HârnMaster actors and items, as `world.add_actor(**character(...))` takes them."""

from html import escape

ABILITIES = (
    *("strength", "stamina", "dexterity", "agility", "intelligence", "aura", "will"),
    *("eyesight", "hearing", "smell", "voice", "comeliness", "morality"),
    # Only the fork has these, and it throws on an actor without them.
    *("speed", "touch"),
)
# An unhurt fighter attacks at 70, blocks at 60 and dodges at 50.
WEAPON_MASTERY, ATTACK_BONUS, DODGE_MASTERY = 60, 10, 50

GEAR = {"notes": "", "quantity": 1, "weight": 0, "isCarried": True, "isEquipped": True}
DEFAULTS = {
    "weapongear": {**GEAR, "attack": ATTACK_BONUS, "defense": 0, "attackModifier": 0},
    "missilegear": {**GEAR, "attackModifier": ATTACK_BONUS},
}


def _item(name, kind, system):
    return {"name": name, "type": kind, "system": {**DEFAULTS.get(kind, {}), **system}}


def weapon(name, *, blunt=-1, edged=-1, piercing=-1, quality=11, skill=None, **system):
    """A melee weapon. An impact of -1 means that it lacks that aspect."""
    impacts = {"blunt": blunt, "edged": edged, "piercing": piercing}
    identity = {"assocSkill": skill or name, "weaponQuality": quality}
    return _item(name, "weapongear", {**identity, **impacts, **system})


def fist():
    return weapon("Fist", blunt=0, quality=0, skill="Unarmed")


def missile(name, *, impact=6, quality=10, **system):
    """A missile weapon, which loses a point of impact with each range band."""
    bands = ("short", "medium", "long", "extreme")
    figures = {
        "assocSkill": name,
        "weaponQuality": quality,
        "weaponAspect": "Piercing",
        "range": {band: 30 * 2**step for step, band in enumerate(bands)},
        "impact": {band: impact - step for step, band in enumerate(bands)},
    }
    return _item(name, "missilegear", {**figures, **system})


def hit_location(name="Thorax", **system):
    """An unarmoured body part. `edged=3` gives it armour, and `isStumble=True` makes it a leg."""
    figures = {
        **dict.fromkeys(("blunt", "edged", "piercing", "fire"), 0),
        **dict.fromkeys(("isFumble", "isStumble"), False),
        "effectiveImpact": {"ei1": "M1", "ei5": "S2", "ei9": "S3", "ei13": "G4", "ei17": "G5"},
        "probWeight": {"high": 1, "mid": 1, "low": 1},
    }
    return _item(name, "armorlocation", {**figures, **system})


def strength_effect(amount, generation):
    """An active effect that adds to Strength, in that Foundry generation's shape."""
    change = {"key": "system.eph.strength", "value": str(amount)}
    if generation >= 14:
        return {"name": "Might", "system": {"changes": [{**change, "type": "add"}]}}
    return {"name": "Might", "changes": [{**change, "mode": 2}]}


def weight_table(cell):
    """The table in which a sheet keeps body weight as free text. None gives no table."""
    if cell is None:
        return ""
    rows = {"Height": "5' 9\"", "Weight": cell, "Frame": "Medium"}
    body = "\n".join(
        f'<tr>\n<td style="width: 30%;"><strong>{label}</strong></td>\n'
        f'<td style="width: 70%;">{escape(text, quote=False)}</td>\n</tr>'
        for label, text in rows.items()
    )
    return f"<table><tbody>{body}</tbody></table>".replace("\xa0", "&nbsp;")


def _actor(name, kind, scores, items, locations, system):
    skills = {item["system"]["assocSkill"]: WEAPON_MASTERY for item in items}
    skill_items = [
        _item(skill, "skill", {"type": "Combat", "masteryLevel": mastery})
        for skill, mastery in {**skills, "Dodge": DODGE_MASTERY}.items()
    ]
    abilities = {ability: {"base": scores.get(ability, 0)} for ability in ABILITIES}
    blank = {"fatigue": 0, "description": "", "biography": ""}
    return {
        "name": name,
        "type": kind,
        "system": {"abilities": abilities, **blank, **system},
        "items": [*items, *skill_items, *([hit_location()] if locations is None else locations)],
    }


def character(name, *weapons, strength=11, others=11, weight="150 lb", locations=None, **system):
    """A person. `others` is every ability but Strength; `locations=[]` cannot be injured."""
    scores = {**dict.fromkeys(ABILITIES, others), "strength": strength}
    system = {"description": weight_table(weight), **system}
    return _actor(name, "character", scores, weapons, locations, system)


def creature(name, *weapons, weight=None, **figures):
    """A beast, which keeps its weight in the biography. Takes what `character` takes."""
    sheet = character(name, *weapons, weight=None, biography=weight_table(weight), **figures)
    return {**sheet, "type": "creature"}


def with_every_ability(sheet):
    """A published actor, with 0 for any ability that only the fork has."""
    abilities = {ability: {"base": 0} for ability in ABILITIES} | sheet["system"]["abilities"]
    return sheet | {"system": sheet["system"] | {"abilities": abilities}}


def from_sample(record):
    """An actor from a sample record: name, type, abilities, `weight_cell` and weapons."""
    scores = {name: ability["base"] for name, ability in record["system"]["abilities"].items()}
    weapons = [_item(item["name"], item["type"], item["system"]) for item in record["items"]]
    tables = {field: weight_table(cell) for field, cell in record["weight_cell"].items()}
    return _actor(record["name"], record["type"], scores, weapons, None, tables)
