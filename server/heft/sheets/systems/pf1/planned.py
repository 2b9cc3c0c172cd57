"""The weapons on a Pathfinder sheet, for the odds."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from heft.sheets.formula import read_formula
from heft.sheets.measures import Unreadable
from heft.sheets.planned import RawTypedPart, RawWeapon
from heft.sheets.systems.pf1.weapon import RawBypass, RawWeaponItem, counts_as
from heft.sheets.vocabulary import damage_types


class RawListedWeapon(RawWeapon):
    """Here `damage` is the system's own sum, which has each of the `further_parts` in it."""

    further_parts: Annotated[tuple[RawTypedPart, ...], Field(max_length=20)] = ()
    bypass: RawBypass | None = None
    item: RawWeaponItem | None = None
    shoots: bool = False

    def read(self) -> RawWeapon:
        if not (self.bypass and self.item):
            return self
        own = {*damage_types(*self.types), "precision"}
        typed = tuple(one for one in self.further_parts if not own >= {*damage_types(*one.types)})
        try:
            damage = _without(self.damage, typed) if typed else self.damage
        except Unreadable:
            return self
        weapon = counts_as(self.bypass, self.item, self.shoots)
        return self.model_copy(update={"damage": damage, "typed_parts": typed, "counts_as": weapon})


def _without(formula: str, parts: tuple[RawTypedPart, ...]) -> str:
    """A sum of dice with these parts taken out of it. Raises Unreadable."""
    dice: Counter[int] = Counter()
    flat = 0
    for sign, text in ((1, formula), *((-1, part.formula) for part in parts)):
        read = read_formula(text)
        flat += sign * read.flat
        for group in read.dice:
            dice[group.sides] += sign * group.count
    return " + ".join((*(f"{count}d{sides}" for sides, count in (+dice).items()), str(flat)))
