"""A weapon at the d20 practice table, as a stat block prints it."""

import re
from dataclasses import dataclass
from typing import Literal

from heft.rules.damage_types import WEAPON_TYPES
from heft.rules.defences import Weapon
from heft.sheets.formula import Formula, read_formula, weapon_dice
from heft.sheets.vocabulary import qualities

WeaponKind = Literal["melee", "natural", "ranged"]
QUALITIES = (
    *("magic", "epic", "silver", "cold iron", "adamantine"),
    *("good", "evil", "lawful", "chaotic", "ghost touch"),
)
OTHER_TRAITS = ("nonlethal", "seeking", "lance", "brace")

# Dice or a number with its type in words, such as "plus 1d6 fire".
_TYPED_PART = re.compile(
    r"(?:\bplus\b|\+)\s*([0-9]*d[0-9]+|[0-9]+)\s+(?!d[0-9]|plus\b)([^\W\d_][^+]*?)\s*(?=\bplus\b|\+|$)",
    re.IGNORECASE,
)


def split_damage(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The formula of the weapon's own types, and the formula and type of each other part."""
    own = re.sub(r"\bplus\b", "+", _TYPED_PART.sub("", text), flags=re.IGNORECASE)
    return own.strip(), _TYPED_PART.findall(text)


@dataclass(frozen=True, kw_only=True)
class D20Weapon:
    """The first dice of `damage` are the weapon's own. `traits` are its damage types, any of
    `QUALITIES` and `OTHER_TRAITS`, and an enhancement bonus such as "+2"."""

    name: str
    kind: WeaponKind = "melee"
    to_hit: tuple[int, ...]
    damage: str
    threat: int = 20
    multiplier: int = 2
    traits: tuple[str, ...] = ()

    @property
    def own_damage(self) -> str:
        return split_damage(self.damage)[0]

    @property
    def typed_parts(self) -> list[tuple[str, str]]:
        return split_damage(self.damage)[1]

    @property
    def formula(self) -> Formula:
        return Formula(*weapon_dice(read_formula(self.own_damage)))

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(trait for trait in self.traits if trait in WEAPON_TYPES)

    @property
    def counts_as(self) -> Weapon:
        enhancement = max((int(trait) for trait in self.traits if trait[0] == "+"), default=0)
        return Weapon(enhancement, qualities(*self.traits), natural=self.kind == "natural")
