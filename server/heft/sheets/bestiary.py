"""The tables of published weights, heights and legs, and how a creature is found in them."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from heft.rules.body import LOWEST_WEIGHT, Size, formula_weight
from heft.rules.settings import Edition
from heft.sheets.measures import read_density, read_size
from heft.sheets.quantity import MAX_LENGTH, Unreadable, tidy, with_digits


@dataclass(frozen=True)
class BestiaryRow:
    """One row of the table. Its figures belong to its size."""

    name: str
    size: Size
    pounds: float | None
    inches: float | None  # height, or length where that is greater
    material: str
    legs: int | None
    id: str  # in D35E's bestiary compendium
    aliases: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases


# What Foundry and GMs add to tell copies apart: "3", "#2", "B", "(2)", "IV", "(Copy)".
_COPY_MARK = re.compile(r"\d+|[a-z]|[ivx]{2,4}|copy|no")
# Templates that leave a creature's body as it is. A change of size is on its sheet.
_TEMPLATE = re.compile(
    r"\b(?:advanced|elite|celestial|fiendish|entropic|resolute|axiomatic|anarchic|summoned"
    r"|half (?:celestial|fiend))\b"
)


def _read(file_name: str) -> tuple[BestiaryRow, ...]:
    text = files("heft.sheets").joinpath(file_name).read_text(encoding="utf-8")
    return tuple(
        BestiaryRow(
            name=row["name"],
            size=read_size(row["size"]),
            pounds=float(row["pounds"]) if row["pounds"] else None,
            inches=float(row["inches"]) if row.get("inches") else None,
            material=row.get("material") or "flesh",
            legs=int(row["legs"]) if row["legs"] else None,
            id=row.get("id", ""),
            aliases=tuple(filter(None, row["aliases"].split(";"))),
        )
        for row in csv.DictReader(text.splitlines())
    )


@cache
def creatures(edition: Edition) -> tuple[BestiaryRow, ...]:
    """Every row of an edition's table, read on first use."""
    if edition == "3.5":
        return _read("bestiary.csv")
    return tuple(map(_completed, _read("pathfinder_bestiary.csv")))


def _completed(row: BestiaryRow) -> BestiaryRow:
    """A Pathfinder creature, with what only the 3.5 table says of it."""
    older = next(filter(None, (_exactly(name, _names("3.5")) for name in row.names)), None)
    if older is None:
        return row
    measured = older if not row.pounds and (older.pounds or older.inches) else row
    legs = older.legs if row.legs is None else row.legs
    return replace(measured, name=row.name, aliases=row.aliases, legs=legs, material=older.material)


def by_source(uuid: str | None) -> BestiaryRow | None:
    """The creature with this compendium uuid, such as "Compendium.D35E.bestiary.Actor.<id>"."""
    return _ids().get(uuid.rpartition(".")[2]) if uuid else None


def by_name(name: str | None, edition: Edition = "3.5") -> BestiaryRow | None:
    """The creature of this name, in any word order.

    Every word must match, but for a copy's mark and a template such as "fiendish".
    """
    if not name or len(name) > MAX_LENGTH:
        return None
    plain = _TEMPLATE.sub("", " ".join(_words(name)))
    return _exactly(name, _names(edition)) or _exactly(plain, _names(edition))


@cache
def choices(edition: Edition) -> tuple[BestiaryRow, ...]:
    """Every creature that a world of this edition finds by name, in the order of their names."""
    found = {by_name(row.name, edition) for row in _names(edition).values()}
    return tuple(sorted(filter(None, found), key=lambda row: row.name))


def read_creature(text: str, edition: Edition = "pathfinder") -> BestiaryRow:
    """The creature that the GM has named, from either table. Raises Unreadable."""
    if found := by_name(text, edition) or by_name(text, "pathfinder"):
        return found
    names = _names("pathfinder")
    keys = get_close_matches(_keys(_words(text))[0], names, cutoff=0.8)
    near = " or ".join(dict.fromkeys(f"“{names[key].name}”" for key in keys))
    hint = f"try {near}" if near else "pick one from the list"
    raise Unreadable(text, f"is not a published creature: {hint}")


def published_pounds(creature: BestiaryRow) -> float | None:
    """A creature's published weight, or else the formula's, or else the lowest of its size."""
    if creature.pounds or not creature.inches:
        return creature.pounds or LOWEST_WEIGHT.get(creature.size)
    return formula_weight(creature.inches, read_density(creature.material))


def _exactly(name: str, names: Mapping[str, BestiaryRow]) -> BestiaryRow | None:
    words = _words(name)
    while words:
        for key in _keys(words):
            if found := names.get(key):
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
    return {creature.id: creature for creature in creatures("3.5")}


@cache
def _names(edition: Edition) -> dict[str, BestiaryRow]:
    own = {
        key: creature
        for creature in creatures(edition)
        for name in creature.names
        for key in _keys(_words(name))
    }
    if edition == "3.5":
        return own
    # Pathfinder tables play 3.5's monsters too, and call their own by 3.5's other names.
    return {key: _exactly(older.name, own) or older for key, older in _names("3.5").items()} | own
