"""The table of published weights, heights and legs, and how a creature is found in it."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from heft.rules.body import Size
from heft.sheets.measures import read_size
from heft.sheets.quantity import MAX_LENGTH, tidy, with_digits


@dataclass(frozen=True)
class BestiaryRow:
    """One row of the table. Its figures belong to its size."""

    name: str
    size: Size
    pounds: float | None
    inches: float | None  # height, or length where that is greater
    material: str
    legs: int
    id: str  # in D35E's bestiary compendium
    aliases: tuple[str, ...]


# What Foundry and GMs add to tell copies apart: "3", "#2", "B", "(2)", "IV", "(Copy)".
_COPY_MARK = re.compile(r"\d+|[a-z]|[ivx]{2,4}|copy|no")


@cache
def creatures() -> tuple[BestiaryRow, ...]:
    """Every row, read on first use."""
    text = files("heft.sheets").joinpath("bestiary.csv").read_text(encoding="utf-8")
    return tuple(
        BestiaryRow(
            name=row["name"],
            size=read_size(row["size"]),
            pounds=float(row["pounds"]) if row["pounds"] else None,
            inches=float(row["inches"]) if row["inches"] else None,
            material=row["material"] or "flesh",
            legs=int(row["legs"]),
            id=row["id"],
            aliases=tuple(filter(None, row["aliases"].split(";"))),
        )
        for row in csv.DictReader(text.splitlines())
    )


def by_source(uuid: str | None) -> BestiaryRow | None:
    """The creature with this compendium uuid, such as "Compendium.D35E.bestiary.Actor.<id>"."""
    return _ids().get(uuid.rpartition(".")[2]) if uuid else None


def by_name(name: str | None) -> BestiaryRow | None:
    """The creature of this name, in any word order. Every word but a copy's mark must match."""
    if not name or len(name) > MAX_LENGTH:
        return None
    words = _words(name)
    while words:
        for key in _keys(words):
            if found := _names().get(key):
                return found
        if not _COPY_MARK.fullmatch(words.pop()):
            break
    return None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", with_digits(tidy(name).replace("'", "")))


def _keys(words: list[str]) -> tuple[str, str]:
    """One key ignores word order ("Bear, Dire"), the other their spacing ("Direwolf")."""
    return " ".join(sorted(words)), "".join(words)


@cache
def _ids() -> dict[str, BestiaryRow]:
    return {creature.id: creature for creature in creatures()}


@cache
def _names() -> dict[str, BestiaryRow]:
    return {
        key: creature
        for creature in creatures()
        for name in (creature.name, *creature.aliases)
        for key in _keys(_words(name))
    }
