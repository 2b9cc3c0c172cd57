"""Rolls a weapon as a d20 game system would, before Heft has any say."""

from dataclasses import dataclass
from typing import Any

from heft.practice.d20.figures import Weapon
from heft.referee.record import Throw
from heft.rules.dice import Dice

Raw = dict[str, Any]


@dataclass(frozen=True)
class Swing:
    """One attack, in Foundry's shapes. A damage roll is its `total` and its `terms`.

    `critical` are the weapon's further rolls for a threat, and `extras` its other dice."""

    attack: Raw
    confirmation: Raw | None
    damage: Raw
    critical: list[Raw]
    extras: list[Raw]


def raw_dice(dice: Dice) -> Raw:
    return {"number": dice.count, "faces": dice.sides}


def _damage(throw: Throw, dice: Dice, flat: int = 0) -> Raw:
    rolled = sum(throw(dice.sides) for _ in range(dice.count))
    terms: list[Raw] = [{"total": rolled, "deterministic": False, "dice": [raw_dice(dice)]}]
    if flat:
        terms += [{"operator": "-" if flat < 0 else "+"}]
        terms += [{"total": abs(flat), "deterministic": True}]
    return {"total": rolled + flat, "terms": terms}


def swing(throw: Throw, weapon: Weapon, bonus: int, typed: int | None) -> Swing:
    def d20(natural: int) -> Raw:
        return {"natural": natural, "total": natural + bonus}

    natural, formula = typed or throw(20), weapon.formula
    own, *extras = formula.dice
    again = weapon.multiplier - 1 if natural >= weapon.threat else 0
    return Swing(
        attack=d20(natural),
        confirmation=d20(throw(20)) if again else None,
        damage=_damage(throw, own, formula.flat),
        critical=[_damage(throw, own, formula.flat) for _ in range(again)],
        extras=[_damage(throw, dice) for dice in extras],
    )
