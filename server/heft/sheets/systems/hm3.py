"""HârnMaster 3: the `hm3` system's raw facts, read into the rules' inputs."""

import math
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from heft.rules.breakage import Side
from heft.rules.strength import StrikeKind
from heft.sheets.measures import Unreadable, read_weight, unless_blank
from heft.sheets.raw import Amount, Name, Number, Raw

TITLE = "HârnMaster 3"

MAX_HTML = 5000
MAX_DICE = 100
# The system's own limits on the target of any test.
LOWEST_TARGET, HIGHEST_TARGET = 5, 95
BODY_SKILLS = frozenset(
    {"bite", "claw", "horn", "trample", "squeeze", "kick", "hoof", "talon", "beak", "tusk", "tail"}
)

_LABEL = re.compile(r"(?:body )?weight ?(?:\((?P<unit>[a-z. ]+)\))? ?:?", re.IGNORECASE)
_Html = Annotated[str, Field(max_length=MAX_HTML)]
_Total = Annotated[int, Field(ge=3, le=18)]


class _Weapon(Raw):
    id: Name
    name: Name
    skill: Name = ""
    quality: Amount = 0
    impact: Amount = 0


class _Sheet(Raw):
    type: Literal["character", "creature"]
    strength: Amount
    abilities: Annotated[tuple[Amount, ...], Field(max_length=50)]
    stumble_target: Amount
    description: _Html = ""
    biography: _Html = ""
    weapons: Annotated[tuple[_Weapon, ...], Field(max_length=200)] = ()


class Block(Raw):
    """A block that stopped the strike. `breakage` is the system's setting, `rolls` are its 3d6
    (the attacker's first) unless it skipped them, and `broke` is its own verdict."""

    weapon: Name
    breakage: bool
    rolls: tuple[_Total, _Total] | None = None
    broke: Side | None = None


class Blow(Raw):
    """One strike. `dice` are the combat table's d6 as rolled: none for a miss.

    `own_card`: the game system has posted a roll of its own, which stands if Heft's is undone.
    """

    flow: Literal["dodge", "block", "ignore", "countered", "counterstrike", "manual"]
    weapon: Name
    missile: bool = False
    aspect: Name = ""
    impact: Number = 0
    dice: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=MAX_DICE)] = ()
    block: Block | None = None
    own_card: bool = True


@dataclass(frozen=True)
class HarnWeapon:
    """A weapon. `impact` is that of its best aspect. With no `id`, the sheet no longer has it."""

    name: str
    id: str | None = None
    kind: StrikeKind = "weapon"
    quality: int = 0
    impact: int = 0


@dataclass(frozen=True)
class HarnSheet:
    """What the rule needs of a HârnMaster sheet.

    filled: some ability is not 0.
    weight_field: the text that `pounds` came from. `notes` tell of weights that could not be read.
    """

    beast: bool
    filled: bool
    strength: int
    stumble_target: int
    pounds: float | None
    weight_field: str | None
    notes: tuple[str, ...]
    weapons: tuple[HarnWeapon, ...]

    def weapon(self, name: str) -> HarnWeapon:
        """The first weapon of this name, which is how the game system finds one."""
        return next((weapon for weapon in self.weapons if weapon.name == name), HarnWeapon(name))


class _Rows(HTMLParser):
    """The text of each table cell, row by row. A cell that was cut short is left out."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[]]
        self._text = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self._text = ""
        elif tag in ("br", "p", "div"):
            self._text += " "

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self.rows[-1].append(" ".join(self._text.split()))


def _weight_cells(html: str) -> list[str]:
    """Each filled cell that follows one reading "Weight". A unit in the label goes with it."""
    return [
        f"{cell} {label['unit']}" if label["unit"] and cell[-1].isdigit() else cell
        for row in _Rows(html).rows
        for before, cell in pairwise(row)
        if (label := _LABEL.fullmatch(before)) and unless_blank(cell)
    ]


def _weigh(sheet: _Sheet) -> tuple[float | None, str | None, tuple[str, ...]]:
    # Some published monsters are characters, with a blank first table.
    fields = ["description", "biography"]
    notes: list[str] = []
    for field in reversed(fields) if sheet.type == "creature" else fields:
        for cell in _weight_cells(getattr(sheet, field)):
            try:
                return read_weight(cell), field, tuple(notes)
            except Unreadable as error:
                notes.append(f"The weight in the {field} was not used. {error}")
    return None, None, tuple(notes)


def _read_weapon(weapon: _Weapon, beast: bool) -> HarnWeapon:
    skill = weapon.skill.strip().casefold()
    quality = max(0, math.floor(weapon.quality))
    # Bestiaries name many skills, but give no part of a beast's body a quality.
    body = "unarmed" in skill or skill.removesuffix("s") in BODY_SKILLS or (beast and not quality)
    kind: StrikeKind = "unarmed" if body else "weapon"
    return HarnWeapon(weapon.name, weapon.id, kind, quality, max(0, math.floor(weapon.impact)))


def read_sheet(raw: dict[str, Any]) -> HarnSheet:
    sheet = _Sheet.model_validate(raw)
    beast = sheet.type == "creature"
    pounds, field, notes = _weigh(sheet)
    return HarnSheet(
        beast=beast,
        filled=any(sheet.abilities),
        strength=max(0, math.floor(sheet.strength)),
        stumble_target=min(max(math.floor(sheet.stumble_target), LOWEST_TARGET), HIGHEST_TARGET),
        pounds=pounds,
        weight_field=field,
        notes=notes,
        weapons=tuple(_read_weapon(weapon, beast) for weapon in sheet.weapons),
    )


def read_attack(raw: dict[str, Any]) -> Blow:
    return Blow.model_validate(raw)
