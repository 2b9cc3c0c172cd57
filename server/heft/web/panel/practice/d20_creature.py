"""A d20 creature's form: stat-block text in, and the same text out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from heft.practice.d20.figures import D20Figure
from heft.practice.d20.weapons import OTHER_TRAITS, QUALITIES, D20Weapon, WeaponKind, split_damage
from heft.rules.body import SIZE_NAMES, SIZES
from heft.rules.damage_types import KNOWN, WEAPON_TYPES
from heft.rules.defences import Defences
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.sheets import defences
from heft.sheets.formula import read_formula, weapon_dice
from heft.sheets.quantity import Unreadable, tidy
from heft.sheets.stat_block import CONDITIONS, CREATURE_TYPES
from heft.sheets.vocabulary import damage_types
from heft.web.panel.forms import FormReader, one_of, read_whole, whole
from heft.web.panel.practice.creature_form import read_name, weapon_rows

MAX_SWINGS = 8
MAX_GROUPS = 6
MAX_DICE = 20
MAX_FEATS = 30
FEET = r"ft|feet|foot|'"
POOLS = {"hp": whole(-9999, 9999, "hp"), "temp": whole(0, 9999), "nonlethal": whole(0, 9999)}
MAX_TEXT = 200
MAX_ENHANCEMENT = 20
# A fall makes a creature prone, and the table's own button stands it up.
TICKED_CONDITIONS = {f"is-{name}".replace(" ", "-"): name for name in CONDITIONS if name != "prone"}
CHOICES = {
    "sizes": SIZE_NAMES,
    "types": CREATURE_TYPES,
    "kinds": get_args(WeaponKind),
    "conditions": TICKED_CONDITIONS,
}
# Each defence that is kept as text: its reader, and an example of it.
DEFENCES: dict[str, tuple[Callable[[str], Defences], str]] = {
    "reduction": (defences.read_reduction, "10/good or silver; 2/—"),
    "resist": (defences.read_resistance, "acid 5, cold 10"),
    "immune": (defences.read_immunity, "fire, critical hits"),
    "vulnerable": (defences.read_vulnerability, "cold"),
    "regeneration": (defences.read_regeneration, "5 (acid or fire)"),
}
_NO_WORDS: tuple[str, ...] = ()
_WORDS = {
    **{word.replace(" ", ""): word for word in (*WEAPON_TYPES, *QUALITIES, *OTHER_TRAITS)},
    **{word[0]: word for word in WEAPON_TYPES},
    "silvered": "silver",
    "magical": "magic",
}


def read_to_hit(text: str) -> tuple[int, ...]:
    parts = re.split(r" ?[/,] ?|(?<=\d) (?=[-+]\d)", tidy(text))
    if len(parts) > MAX_SWINGS:
        raise Unreadable(text, f"is more than {MAX_SWINGS} attacks")
    try:
        return tuple(read_whole(part, -99, 999) for part in parts)
    except Unreadable as error:
        raise Unreadable(text, "is not an attack bonus: write it like +7 or +11/+6") from error


def checked_damage(text: str) -> str:
    own, typed_parts = split_damage(checked_length(text))
    dice, _ = weapon_dice(read_formula(own))
    if not dice:
        raise Unreadable(text, "deals no damage: write it like 1d8+4")
    dice += tuple(group for formula, _ in typed_parts for group in read_formula(formula).dice)
    if max(len(dice), len(typed_parts)) > MAX_GROUPS or any(one.count > MAX_DICE for one in dice):
        raise Unreadable(text, f"is past the table's limit of {MAX_GROUPS} sets of {MAX_DICE} dice")
    for _, words in typed_parts:
        if not KNOWN.issuperset(damage_types(words)):
            raise Unreadable(words, "is no damage type: write it like 1d8+4 plus 1d6 fire")
    return text


def checked_length(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Unreadable(text, f"is longer than {MAX_TEXT} characters")
    return text


def read_critical(text: str) -> tuple[int, int]:
    """The lowest roll that threatens, and the multiplier."""
    found = re.fullmatch(
        r"(?:([0-9]+) ?- ?20|20)? ?[/,]? ?(?:[x×*] ?([0-9]+))?", tidy(text).strip("/")
    )
    if found and found[0]:
        threat, multiplier = int(found[1] or 20), int(found[2] or 2)
        if 2 <= threat <= 20 and 2 <= multiplier <= 10:
            return threat, multiplier
    raise Unreadable(text, "is not a critical: write it like 19–20, ×3 or 18–20/×2")


def read_traits(text: str) -> tuple[str, ...]:
    plain = re.sub(r"(cold|ghost|non)[- ](iron|touch|lethal)", r"\1\2", tidy(text))
    words = re.findall(r"\+[0-9]{1,2}\b|[^ ,/;&+]+", plain)
    known = _WORDS | {f"+{n}": f"+{n}" for n in range(1, MAX_ENHANCEMENT + 1)}
    named = [word for word in words if word not in ("and", "or")]
    if not named or not known.keys() >= set(named):
        choices = ", ".join(dict.fromkeys(_WORDS.values()))
        raise Unreadable(text, f"has a word that the table does not know: use {choices}, or +1")
    return tuple(dict.fromkeys(known[word] for word in named))


def checked_defence(field: str, text: str) -> str:
    """The text as it was typed, if all of it can be read."""
    reader, example = DEFENCES[field]
    if unread := reader(checked_length(text)).unread:
        raise Unreadable(unread[0].text or text, f"cannot be read: write it like {example}")
    return text


def read_con(text: str) -> int:
    """0 for a creature without the score, which a stat block prints as a dash."""
    return 0 if tidy(text) in ("-", "--", "none") else read_whole(text, 1, 200)


def read_sneak(text: str) -> Dice:
    formula = read_formula(text)
    if [dice.sides for dice in formula.dice] != [6] or formula.flat:
        raise Unreadable(text, "is not a number of d6: write it like 3d6")
    return formula.dice[0]


def read_feats(text: str) -> tuple[str, ...]:
    feats = tuple(read_name(feat.strip()) for feat in re.split("[,;]", text) if feat.strip())
    if len(feats) > MAX_FEATS:
        raise Unreadable(text, f"is more than {MAX_FEATS} feats")
    return feats


def _read_weapon(form: FormReader, row: int) -> D20Weapon:
    threat, multiplier = form.optional(f"critical-{row}", read_critical, (20, 2))
    return D20Weapon(
        name=form.required(f"weapon-{row}", read_name, ""),
        kind=form.optional(f"kind-{row}", one_of(get_args(WeaponKind)), "melee"),
        to_hit=form.required(f"to_hit-{row}", read_to_hit, tuple[int, ...]()),
        damage=form.required(f"damage-{row}", checked_damage, ""),
        threat=threat,
        multiplier=multiplier,
        traits=form.optional(f"traits-{row}", read_traits, _NO_WORDS),
    )


def _read_health(form: FormReader, max_hp: int, old: D20Figure | None) -> Health:
    """A pool that the GM has not edited keeps its present value, which a hit may have changed."""
    pools = {}
    for pool, reader in POOLS.items():
        if old and form.text(pool) == form.text(f"shown-{pool}"):
            pools[pool] = getattr(old.health, pool)
            if pool == "hp":
                pools[pool] += max_hp - old.max_hp
        else:
            pools[pool] = form.optional(pool, reader, max_hp if pool == "hp" else 0)
    if pools["hp"] > max_hp > 0:
        form.errors["hp"] = f"This is more than the maximum of {max_hp}."
    return Health(**pools)


def read_figure(form: FormReader, common: dict[str, Any], old: D20Figure | None) -> D20Figure:
    armour = whole(-20, 200)
    ac = form.required("ac", armour, 0)
    max_hp = form.required("max_hp", whole(1, 9999, "hp"), 0)
    rows = weapon_rows(form, "to_hit", "damage", "critical", "traits")
    fields = common | {
        "size": form.optional("size", one_of(SIZES), "med"),
        "type": form.optional("type", one_of(CREATURE_TYPES), "humanoid"),
        "ac": ac,
        "touch_ac": form.optional("touch_ac", armour, ac),
        "flat_footed_ac": form.optional("flat_footed_ac", armour, ac),
        "max_hp": max_hp,
        "health": _read_health(form, max_hp, old),
        "dex_mod": form.optional("dex_mod", whole(-5, 50), 0),
        "bab": form.optional("bab", whole(0, 99), 0),
        "speed": form.optional("speed", whole(0, 500, FEET), 30),
        "feats": form.optional("feats", read_feats, _NO_WORDS),
        "con": form.optional("con", read_con, 10) or None,
        "subtypes": form.optional("subtypes", checked_length, ""),
        "conditions": tuple(name for key, name in TICKED_CONDITIONS.items() if key in form.fields),
        **{field: form.optional(field, partial(checked_defence, field), "") for field in DEFENCES},
        "hardness": form.optional("hardness", whole(0, 999), 0),
        "thresholds": None,
        "sneak": form.optional("sneak", read_sneak, None),
        "weapons": tuple(_read_weapon(form, row) for row in rows),
    }
    return old.model_copy(update=fields) if old else D20Figure(**fields)


def _critical(weapon: D20Weapon) -> str:
    threat = f"{weapon.threat}–20/" if weapon.threat < 20 else ""
    return f"{threat}×{weapon.multiplier}"


def as_fields(figure: D20Figure | None) -> dict[str, str]:
    if figure is None:
        return {"size": "med", "type": "humanoid"}
    plain = "size", "type", "ac", "touch_ac", "flat_footed_ac", "max_hp", "speed", "subtypes"
    fields = {field: str(getattr(figure, field)) for field in (*plain, *DEFENCES)}
    fields |= {key: "on" for key, name in TICKED_CONDITIONS.items() if name in figure.conditions}
    for pool in POOLS:
        fields[pool] = fields[f"shown-{pool}"] = str(getattr(figure.health, pool))
    fields |= {
        "dex_mod": f"{figure.dex_mod:+}",
        "bab": f"{figure.bab:+}",
        "feats": ", ".join(figure.feats),
        "con": str(figure.con or "—"),
        "hardness": str(figure.hardness or ""),
        "sneak": str(figure.sneak or ""),
    }
    for row, weapon in enumerate(figure.weapons):
        fields |= {
            f"weapon-{row}": weapon.name,
            f"kind-{row}": weapon.kind,
            f"to_hit-{row}": "/".join(f"{bonus:+}" for bonus in weapon.to_hit),
            f"damage-{row}": weapon.damage,
            f"critical-{row}": _critical(weapon),
            f"traits-{row}": ", ".join(weapon.traits),
        }
    # What is left out stays folded away.
    return {field: text for field, text in fields.items() if text}
