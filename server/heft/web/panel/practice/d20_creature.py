"""A d20 creature's form: stat-block text in, and the same text out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from heft.practice.d20.figures import D20Figure
from heft.practice.d20.weapons import WeaponKind
from heft.rules.body import SIZE_NAMES, SIZES
from heft.rules.defences import Defences
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.sheets import defences
from heft.sheets.formula import read_formula
from heft.sheets.quantity import Unreadable, tidy
from heft.sheets.stat_block import CONDITIONS, CREATURE_TYPES
from heft.sheets.vocabulary import squashed
from heft.web.panel.forms import FormReader, one_of, read_whole, whole
from heft.web.panel.practice.creature_form import checked_length, read_name
from heft.web.panel.practice.d20_published import is_printed
from heft.web.panel.practice.d20_weapons import read_to_hit, read_weapons, weapon_fields

MAX_FEATS = 30
FEET = r"ft|feet|foot|'"
POOLS = {"hp": whole(-9999, 9999, "hp"), "temp": whole(0, 9999), "nonlethal": whole(0, 9999)}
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
_ARMOUR = whole(-20, 200)
_AC_NAMES = {"touch": "touch_ac", "flatfooted": "flat_footed_ac"}


def checked_defence(field: str, text: str) -> str:
    """The text as it was typed, if all of it can be read.

    What a bestiary prints is no slip, so it is kept, and the GM is asked about it as in play.
    """
    reader, example = DEFENCES[field]
    unread = reader(checked_length(text)).unread
    if unread and not is_printed(field, text):
        raise Unreadable(unread[0].text or text, f"cannot be read: write it like {example}")
    return text


def _without_brackets(text: str) -> str:
    return re.sub(r" ?\([^()]*\)", "", tidy(text)).strip()


def read_hit_points(text: str) -> int:
    """Such as "47", "hp 47 (5d10+20)", or "5d10+20 (47 hp)" as 3.5 prints it."""
    in_brackets = re.fullmatch(r"[0-9d+ -]+\(([0-9,]+) ?hp\)", tidy(text))
    figure = in_brackets[1] if in_brackets else _without_brackets(text).removeprefix("hp")
    return read_whole(figure.strip() or text, 1, 9999, "hp")


def read_armour(text: str) -> dict[str, int]:
    """The ACs in "16" or "AC 16, touch 8, flat-footed 16 (+7 natural)", by field."""
    first, *rest = re.split(r" ?[,;] ?", _without_brackets(text).removeprefix("ac").strip())
    acs = {"ac": _ARMOUR(first or text)}
    for other in rest:
        found = re.fullmatch(r"(touch|flat[- ]?footed) (.+)", other)
        if not found:
            raise Unreadable(text, "is not an AC: write it like 16, touch 8, flat-footed 16")
        acs[_AC_NAMES[squashed(found[1])]] = _ARMOUR(found[2])
    return acs


def read_base_attack(text: str) -> int:
    """The first of "+6/+1"."""
    return read_to_hit(text, least=0, most=99)[0]


def read_speed(text: str) -> int:
    """The first of "30 ft. (6 squares), fly 60 ft. (good)"."""
    first = re.split(r"[,;] ", _without_brackets(text))[0]
    return read_whole(re.sub(r"^(speed|fly|swim) ", "", first) or text, 0, 500, FEET)


def read_con(text: str) -> int:
    """0 for a creature without the score, which a stat block prints as a dash."""
    return 0 if tidy(text) in ("-", "--", "none") else read_whole(text, 1, 200)


def read_spell_resistance(text: str) -> int:
    """Such as "18" or "SR 18"."""
    return read_whole(tidy(text).removeprefix("sr").strip() or text, 0, 999)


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
    acs = form.required("ac", read_armour, {"ac": 0})
    ac = acs["ac"]
    max_hp = form.required("max_hp", read_hit_points, 0)
    fields = common | {
        "size": form.optional("size", one_of(SIZES), "med"),
        "type": form.optional("type", one_of(CREATURE_TYPES), "humanoid"),
        "touch_ac": form.optional("touch_ac", _ARMOUR, ac),
        "flat_footed_ac": form.optional("flat_footed_ac", _ARMOUR, ac),
        **acs,
        "max_hp": max_hp,
        "health": _read_health(form, max_hp, old),
        "dex_mod": form.optional("dex_mod", whole(-5, 50), 0),
        "bab": form.optional("bab", read_base_attack, 0),
        "speed": form.optional("speed", read_speed, 30),
        "feats": form.optional("feats", read_feats, _NO_WORDS),
        "con": form.optional("con", read_con, 10) or None,
        "subtypes": form.optional("subtypes", checked_length, ""),
        "conditions": tuple(name for key, name in TICKED_CONDITIONS.items() if key in form.fields),
        **{field: form.optional(field, partial(checked_defence, field), "") for field in DEFENCES},
        "hardness": form.optional("hardness", whole(0, 999), 0),
        "spell_resistance": form.optional("spell_resistance", read_spell_resistance, 0),
        "thresholds": None,
        "sneak": form.optional("sneak", read_sneak, None),
        "weapons": read_weapons(form),
    }
    return old.model_copy(update=fields) if old else D20Figure(**fields)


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
        "spell_resistance": str(figure.spell_resistance or ""),
        "sneak": str(figure.sneak or ""),
    }
    for row, weapon in enumerate(figure.weapons):
        fields |= weapon_fields(row, weapon)
    # What is left out stays folded away.
    return {field: text for field, text in fields.items() if text}
