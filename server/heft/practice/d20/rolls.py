"""Rolls a weapon's attacks, and gives them as the rules take them."""

from collections.abc import Sequence
from dataclasses import dataclass

from heft.practice.d20.weapons import D20Weapon
from heft.protocol.messages import Declared
from heft.referee.dice import Throw
from heft.rules.d20 import Attack, D20Roll, Damage, Extra
from heft.rules.dice import Dice
from heft.rules.spells import as_spell
from heft.sheets.d20 import Swing, Use
from heft.sheets.formula import read_formula
from heft.sheets.vocabulary import damage_types


@dataclass(frozen=True)
class AttackChoice:
    """One attack that the GM has asked for. `die` is the d20's face, if they typed one.

    `bonus` has the +2 for `flanking` in it, as the roll of a game system would.
    """

    weapon: D20Weapon
    bonus: int
    declared: Declared
    die: int | None
    flanking: bool = False


def _roll_attack(throw: Throw, choice: AttackChoice) -> Attack:
    def d20(natural: int) -> D20Roll:
        return D20Roll(natural, natural + choice.bonus)

    def total(dice: Dice) -> int:
        return sum(throw(dice.sides) for _ in range(dice.count))

    def typed(text: str, words: str) -> Extra:
        formula = read_formula(text)
        return Extra(sum(map(total, formula.dice)) + formula.flat, words, damage_types(words))

    weapon, natural = choice.weapon, choice.die or throw(20)
    (own, *extras), flat = weapon.formula.dice, weapon.formula.flat
    threatens = natural >= weapon.threat
    confirmation = d20(throw(20)) if threatens else None
    rolls = [total(own) + flat for _ in range(weapon.multiplier if threatens else 1)]
    damage = Damage(
        dice=(own,),
        bonus=flat,
        types=weapon.types,
        extras=(
            *(Extra(total(dice)) for dice in extras),
            *(typed(*part) for part in weapon.pieces.typed_parts),
        ),
        nonlethal="nonlethal" in weapon.traits,
        rolled=rolls[0],
        rolled_critical=sum(rolls) if threatens else None,
    )
    ranged = weapon.kind == "ranged"
    attack = Attack(
        roll=d20(natural),
        damage=damage,
        threat=weapon.threat,
        multiplier=weapon.multiplier,
        confirmation=confirmation,
        kind="ranged" if ranged else "melee",
        ranged=ranged,
        touch="touch" in weapon.traits,
        weapon=weapon.counts_as,
        flanking=choice.flanking,
        seeking="seeking" in weapon.traits,
    )
    return as_spell(attack) if weapon.spell else attack


def roll_weapon(throw: Throw, choices: Sequence[AttackChoice], charge: bool) -> Use:
    """The choices must all be of one weapon."""
    weapon = choices[0].weapon
    swings = (Swing(row, "", _roll_attack(throw, choice)) for row, choice in enumerate(choices))
    return Use(
        weapon.name,
        tuple(swings),
        charge,
        grab="grab" in weapon.pieces.riders,
        lance="lance" in weapon.traits,
        brace="brace" in weapon.traits,
        spell=weapon.spell,
    )
