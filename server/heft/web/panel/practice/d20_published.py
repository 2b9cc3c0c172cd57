"""Fills a d20 creature's form in from the table of published stat blocks."""

import csv
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from heft.rules.defences import NO_DEFENCES
from heft.sheets import bestiary
from heft.sheets.d20 import SIZE_AC
from heft.sheets.measures import read_size
from heft.sheets.quantity import tidy
from heft.sheets.stat_block import feature_defences
from heft.sheets.traits import abilities_named
from heft.web.panel.practice.creature_form import MAX_NAME, MAX_WEAPONS
from heft.web.panel.practice.d20_weapons import read_attack_line, weapon_fields

MAX_SIMILAR = 5
# The form's field for each column that goes into it as it is printed.
_FIELDS = {
    "name": "name",
    "size": "size",
    "type": "type",
    "subtypes": "subtypes",
    "ac": "ac",
    "touch": "touch_ac",
    "flat_footed": "flat_footed_ac",
    "hp": "max_hp",
    "dr": "reduction",
    "resist": "resist",
    "immune": "immune",
    "weaknesses": "vulnerable",
    "regeneration": "regeneration",
}

StatBlockRow = dict[str, str]


@dataclass(frozen=True)
class Pick:
    """What became of the name that was `asked` for, among all the `names`.

    fields: the form's text, which has so many rows of `weapons`. Empty if nothing was found.
    left_out: the printed attacks that the form cannot hold.
    similar: names to try instead.
    """

    asked: str
    names: list[str]
    fields: dict[str, str] = field(default_factory=dict)
    weapons: int = 1
    left_out: tuple[str, ...] = ()
    similar: tuple[str, ...] = ()


@cache
def _table() -> dict[str, StatBlockRow]:
    text = files("heft.sheets").joinpath("pathfinder_stat_blocks.csv").read_text(encoding="utf-8")
    return {row["name"]: row for row in csv.DictReader(text.splitlines())}


def is_printed(form_field: str, text: str) -> bool:
    """Whether some published creature has just this text for that field of the form."""
    columns = (column for column, name in _FIELDS.items() if name == form_field)
    return any(row[column] == text for column in columns for row in _table().values())


def pick(asked: str) -> Pick:
    table, asked = _table(), asked.strip()[:MAX_NAME]
    known = bestiary.by_name(asked, "pathfinder")
    row = table.get(asked) or (table.get(known.name) if known else None)
    if row is None:
        return Pick(asked, list(table), similar=_similar(asked) if asked else ())
    weapons, faults = read_attack_line(row["melee"])
    left_out = *faults, *(one.name for one in weapons[MAX_WEAPONS:])
    fields = _fields(row)
    for number, weapon in enumerate(weapons[:MAX_WEAPONS]):
        fields |= weapon_fields(number, weapon)
    return Pick(row["name"], list(table), fields, min(len(weapons), MAX_WEAPONS) or 1, left_out)


def _similar(asked: str) -> tuple[str, ...]:
    """Names that hold each of its words, the shortest first, or else are spelt much like it."""
    names, words = {tidy(name): name for name in _table()}, re.findall(r"\w+", tidy(asked))
    holding = [name for name in names if words and all(word in name for word in words)]
    found = sorted(holding, key=len) or get_close_matches(tidy(asked), names, MAX_SIMILAR)
    return tuple(names[name] for name in found[:MAX_SIMILAR])


def _fields(row: StatBlockRow) -> dict[str, str]:
    features = (text.strip() for text in re.split("[,;]", row["defensive"]))
    counted = (
        one for one in features if abilities_named([one]) or feature_defences(one) != NO_DEFENCES
    )
    fields = {name: row[column] for column, name in _FIELDS.items()}
    fields |= {
        "con": row["con"] or "—",
        "dex_mod": f"{_dexterity(row):+}",
        "feats": ", ".join(counted),
    }
    return {name: text for name, text in fields.items() if text}


def _dexterity(row: StatBlockRow) -> int:
    """Being flat-footed costs a Dexterity bonus, and touch AC shows a penalty."""
    ac, touch, flat_footed = (int(row[column]) for column in ("ac", "touch", "flat_footed"))
    penalty = max(-5, min(0, touch - 10 - SIZE_AC[read_size(row["size"])]))
    return ac - flat_footed if ac > flat_footed else penalty
