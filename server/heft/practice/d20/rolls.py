"""Rolls a weapon's attacks, and gives them as the rules take them."""

from collections.abc import Sequence
from dataclasses import dataclass

from heft.practice.d20.figures import D20Weapon
from heft.protocol.messages import Declared
from heft.referee.record import Throw
from heft.rules.d20 import Attack, D20Roll, Damage, Extra
from heft.rules.dice import Dice
from heft.sheets.d20 import Swing, Use


@dataclass(frozen=True)
class AttackChoice:
    """One attack that the GM has asked for. `die` is the d20's face, if they typed one."""

    weapon: D20Weapon
    bonus: int
    declared: Declared
    die: int | None


def _roll_attack(throw: Throw, choice: AttackChoice) -> Attack:
    def d20(natural: int) -> D20Roll:
        return D20Roll(natural, natural + choice.bonus)

    def total(dice: Dice) -> int:
        return sum(throw(dice.sides) for _ in range(dice.count))

    weapon, natural = choice.weapon, choice.die or throw(20)
    (own, *extras), flat = weapon.formula.dice, weapon.formula.flat
    threatens = natural >= weapon.threat
    confirmation = d20(throw(20)) if threatens else None
    rolls = [total(own) + flat for _ in range(weapon.multiplier if threatens else 1)]
    damage = Damage(
        dice=(own,),
        bonus=flat,
        types=weapon.types,
        extras=tuple(Extra(total(dice)) for dice in extras),
        nonlethal="nonlethal" in weapon.traits,
        rolled=rolls[0],
        rolled_critical=sum(rolls) if threatens else None,
    )
    ranged = weapon.kind == "ranged"
    return Attack(
        roll=d20(natural),
        damage=damage,
        threat=weapon.threat,
        multiplier=weapon.multiplier,
        confirmation=confirmation,
        kind="ranged" if ranged else "melee",
        ranged=ranged,
    )


def roll_weapon(throw: Throw, choices: Sequence[AttackChoice], charge: bool) -> Use:
    """The choices must all be of one weapon."""
    weapon = choices[0].weapon
    swings = (Swing(row, "", _roll_attack(throw, choice)) for row, choice in enumerate(choices))
    # This comes back unread with each hit, for damage reduction.
    bypass = {"material": dict.fromkeys(weapon.traits, True)}
    return Use(weapon.name, tuple(swings), charge, bypass)
