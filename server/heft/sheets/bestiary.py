"""The table of published weights, heights and legs, and how a creature is found in it."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from heft.rules.body import Size
from heft.sheets.measures import read_size
from heft.sheets.quantity import MAX_LENGTH, tidy


@dataclass(frozen=True)
class Creature:
    """One row of the table. Its figures belong to its size."""

    name: str
    size: Size
    pounds: float | None
    inches: float | None  # height, or length where that is greater
    material: str
    legs: int
    ids: tuple[str, ...]  # in D35E's bestiary compendium
    aliases: tuple[str, ...]


# What Foundry and GMs add to tell copies apart: "3", "#2", "B", "(2)", "IV", "(Copy)".
_COPY_MARK = re.compile(r"\d+|[a-z]|[ivx]{2,4}|copy|no")


@cache
def creatures() -> tuple[Creature, ...]:
    """Every row, read on first use."""
    text = files("heft.sheets").joinpath("bestiary.csv").read_text(encoding="utf-8")
    return tuple(
        Creature(
            name=row["name"],
            size=read_size(row["size"]),
            pounds=float(row["pounds"]) if row["pounds"] else None,
            inches=float(row["inches"]) if row["inches"] else None,
            material=row["material"] or "flesh",
            legs=int(row["legs"]),
            ids=tuple(row["ids"].split()),
            aliases=tuple(filter(None, row["aliases"].split(";"))),
        )
        for row in csv.DictReader(text.splitlines())
    )


def by_source(uuid: str | None) -> Creature | None:
    """The creature with this compendium uuid, such as "Compendium.D35E.bestiary.Actor.<id>"."""
    return _ids().get(uuid.rpartition(".")[2]) if uuid else None


def by_name(name: str | None) -> Creature | None:
    """The creature of this name, in any word order. Every word but a copy's mark must match."""
    if not name or len(name) > MAX_LENGTH:
        return None
    words = _words(name)
    while words:
        if found := _names().get(tuple(sorted(words))):
            return found
        if not _COPY_MARK.fullmatch(words.pop()):
            break
    return None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", tidy(name).replace("'", ""))


@cache
def _ids() -> dict[str, Creature]:
    return {id_: creature for creature in creatures() for id_ in creature.ids}


@cache
def _names() -> dict[tuple[str, ...], Creature]:
    return {
        tuple(sorted(_words(name))): creature
        for creature in creatures()
        for name in (creature.name, *creature.aliases)
    }
