"""One of the system's damage rolls, and the weapon's dice in it."""

import math
import re
from typing import Annotated

from pydantic import Field

from heft.rules.damage_types import KNOWN
from heft.rules.dice import Dice
from heft.sheets.d20_raw import NO_MAXIMUM, NOT_ADDED, NOT_FIRST, RawDice
from heft.sheets.formula import MAX_DICE
from heft.sheets.raw import Amount, HandBack, Name, Number, Raw
from heft.sheets.vocabulary import damage_types

Count = Annotated[int, Field(ge=0, le=MAX_DICE)]

# The parts that the system adds by itself. Their labels name a source, and not a type.
_ADDED = re.compile(
    r"@(ablDamage|item\.enh|attributes\.damage|damageBonus|powerAttack)|featDamageBonus"
)


class _Dice(RawDice):
    results: Annotated[tuple[Number, ...], Field(max_length=MAX_DICE)]


class RawPart(Raw):
    """One damage roll. `base` is the sheet's formula; `formula` has its data filled in.

    `source` is the feat or conditional modifier that gave it, if its `label` is its type.
    """

    formula: Annotated[str, Field(max_length=1000)]
    total: Amount
    dice: Annotated[tuple[_Dice, ...], Field(max_length=20)] = ()
    base: Name = ""
    label: Name = ""
    type: Name | None = None
    source: Name = ""

    @property
    def thrown(self) -> list[_Dice]:
        """Its groups of dice, without the empty one that a burst weapon's ordinary roll has."""
        return [dice for dice in self.dice if dice.number]

    @property
    def is_precision(self) -> bool:
        return self.type == "damage-precision" or "featDamagePrecisionList" in self.base

    @property
    def name(self) -> str:
        """What gave it, such as "Power Attack". A row of the attack's own has no name."""
        labelled = "featDamagePrecisionList" in self.base or _ADDED.search(self.base)
        return self.source or (self.label if labelled else "")

    @property
    def types(self) -> tuple[str, ...]:
        """Its types as the first part. One that the system does not know is only in the label."""
        return damage_types(self.type or self.label)

    def types_beside(self, weapon: "RawPart") -> tuple[str, ...]:
        """Its types as a further part: none if it is just more of the weapon's own damage."""
        # The system labels a conditional modifier that has no type "Unknown".
        untyped = not self.type and (_ADDED.search(self.base) or self.label == "Unknown")
        if self.is_precision or untyped:
            return ()
        if self.types == weapon.types:
            return ()
        if self.type == "damage-nonlethal":
            # The system files that type as bludgeoning, which a merciful sword is not.
            return (*weapon.types, "nonlethal")
        # A number with a label of the player's own is a flat bonus.
        return self.types if self.dice or self.type or KNOWN.issuperset(self.types) else ()


Parts = Annotated[tuple[RawPart, ...], Field(min_length=1, max_length=100)]


def flat_of(part: RawPart) -> int:
    return math.floor(part.total) - sum(sum(dice.results) for dice in part.dice)


def _outline(formula: str) -> str:
    """The formula with each group of dice as D, and each bracket that holds none as N."""
    text = re.sub(r"d[0-9]+[a-z0-9<>=]*", "D", formula)
    while (inner := re.sub(r"[a-z]*\([^()D]*\)", "N", text)) != text:
        text = inner
    return re.sub(r"[N0-9]*D", "D", text)


def weapon_dice(part: RawPart) -> tuple[Dice, int, int]:
    """The weapon's dice, what they showed, and the flat tail of the same formula."""
    formula = re.sub(r"\s|\[[^\[\]]*\]", "", part.formula.lower()).removeprefix("1*")
    if not part.thrown:
        number = re.match(r"\(*([1-9][0-9]{0,3})[-+)]", formula)
        if not number:
            raise HandBack("This attack has no damage dice.", expected=True)
        return Dice(int(number[1]), 1), int(number[1]), flat_of(part) - int(number[1])
    outline, first = _outline(formula), part.dice[0]
    if re.search(r"[^+(][D(]|[D)][^-+)]", outline):
        raise HandBack(NOT_ADDED)
    if not outline.lstrip("(").startswith("D") or not first.number:
        raise HandBack(NOT_FIRST)
    if not first.keeps_its_maximum:
        raise HandBack(NO_MAXIMUM)
    return first.read(), sum(first.results), flat_of(part)
