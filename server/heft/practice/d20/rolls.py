"""Rolls a weapon as a d20 game system would, before Heft has any say."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from heft.practice.d20.figures import Weapon
from heft.referee.record import Throw
from heft.rules.dice import Dice

Raw = dict[str, Any]


class Rolled(NamedTuple):
    sides: int
    faces: tuple[int, ...]

    @property
    def dice(self) -> Raw:
        return {"number": len(self.faces), "faces": self.sides}


@dataclass(frozen=True)
class Swing:
    """One attack's dice. `again` are the weapon's further rolls for a threat."""

    attack: Raw
    confirmation: Raw | None
    own: Rolled
    again: list[Rolled]
    extras: list[Rolled]


def swing(throw: Throw, weapon: Weapon, bonus: int, typed: int | None) -> Swing:
    def d20(natural: int) -> Raw:
        return {"natural": natural, "total": natural + bonus}

    def roll(dice: Dice) -> Rolled:
        return Rolled(dice.sides, tuple(throw(dice.sides) for _ in range(dice.count)))

    natural = typed or throw(20)
    own, *extras = weapon.formula.dice
    passes = weapon.multiplier - 1 if natural >= weapon.threat else 0
    return Swing(
        attack=d20(natural),
        confirmation=d20(throw(20)) if passes else None,
        own=roll(own),
        again=[roll(own) for _ in range(passes)],
        extras=[roll(dice) for dice in extras],
    )
