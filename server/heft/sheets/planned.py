"""Reads the weapons on a sheet into routines, for the odds. Nothing here affects live play."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from heft.rules.defences import MUNDANE, Weapon
from heft.rules.dice import Dice
from heft.rules.planned import PlannedAttack, PlannedPart, PlannedRoutine
from heft.sheets.formula import read_formula, weapon_dice
from heft.sheets.measures import Unreadable
from heft.sheets.raw import MAX_ATTACKS, Name, Names, Number, Raw
from heft.sheets.vocabulary import damage_types


class RawTypedPart(Raw):
    formula: Name
    types: Names


class RawWeapon(Raw):
    """`dice` is the weapon's own, and `damage` all that is of its own `types`, as plain text.

    `typed_parts` are the rest of its damage, and `first_bonus` joins only its first attack. The
    system's reader fills in the fields from `counts_as` on, which are as in an `Attack`.
    """

    name: Name
    unidentified: bool = False
    natural: bool = False
    ranged: bool = False
    touch: bool = False
    to_hit: Annotated[tuple[Number, ...], Field(max_length=MAX_ATTACKS)]
    dice: Name
    damage: Name
    threat: Annotated[int, Field(ge=1, le=21)] = 20
    multiplier: Annotated[int, Field(ge=1, le=20)] = 2
    first_bonus: Number = 0
    types: Names = ()
    typed_parts: Annotated[tuple[RawTypedPart, ...], Field(max_length=20)] = ()
    counts_as: Weapon = MUNDANE
    by_dexterity: bool = False
    rake: bool = False


Weapons = Annotated[tuple[RawWeapon, ...], Field(max_length=100)]


def planned_attacks(weapon: RawWeapon) -> tuple[PlannedAttack, ...]:
    """Empty if a formula is not plain dice: the odds leave that weapon out."""
    try:
        own, whole = read_formula(weapon.dice), read_formula(weapon.damage)
        parts = tuple(map(_planned_part, weapon.typed_parts))
    except Unreadable:
        return ()
    dice, _ = weapon_dice(own)
    if not dice:
        return ()
    others: Counter[int] = Counter()
    for group in whole.dice:
        others[group.sides] += group.count
    for group in own.dice:
        others[group.sides] -= group.count
    return tuple(
        PlannedAttack(
            weapon.name,
            to_hit,
            dice,
            bonus=whole.flat - (0 if own.dice else own.flat) + (0 if index else weapon.first_bonus),
            extra_dice=tuple(Dice(count, sides) for sides, count in (+others).items()),
            threat=weapon.threat,
            multiplier=weapon.multiplier,
            kind="ranged" if weapon.ranged else "melee",
            touch=weapon.touch,
            unidentified=weapon.unidentified,
            types=damage_types(*weapon.types),
            parts=parts,
            weapon=weapon.counts_as,
            by_dexterity=weapon.by_dexterity,
            rake=weapon.rake,
        )
        for index, to_hit in enumerate(weapon.to_hit)
    )


def _planned_part(part: RawTypedPart) -> PlannedPart:
    formula = read_formula(part.formula)
    return PlannedPart(damage_types(*part.types), formula.dice, formula.flat)


def routine(name: str, weapons: Iterable[RawWeapon]) -> tuple[PlannedRoutine, ...]:
    """The weapons as one routine, or nothing if none of them can be read."""
    attacks = tuple(attack for weapon in weapons for attack in planned_attacks(weapon))
    return (PlannedRoutine(name, attacks[:MAX_ATTACKS]),) if attacks else ()


def routines(weapons: Weapons) -> tuple[PlannedRoutine, ...]:
    """All natural attacks together, then each weapon by itself."""
    natural = [weapon for weapon in weapons if weapon.natural and not weapon.ranged]
    found = routine(", ".join(weapon.name for weapon in natural), natural)
    for weapon in weapons:
        if weapon not in natural:
            found += routine(weapon.name, [weapon])
    return found
