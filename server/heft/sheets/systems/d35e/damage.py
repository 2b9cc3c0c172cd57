"""The damage rolls of one attack, sorted into its own dice, flat bonuses and extra dice."""

import math
from collections.abc import Iterator
from dataclasses import replace

from heft.rules.d20 import Damage, Extra
from heft.rules.damage_types import ABILITIES, WEAPON_TYPES
from heft.rules.dice import Dice
from heft.sheets.systems.d35e.cards import RawUse
from heft.sheets.systems.d35e.parts import Parts, RawPart

_ABILITY_NAMES = {ability[:3]: ability.capitalize() for ability in ABILITIES}


def _is_flat(part: RawPart, weapon: RawPart) -> bool:
    """Whether it is a penalty, or a bonus such as Strength with no dice and no type of its own."""
    plain = not part.dice and not part.is_precision and not part.types_beside(weapon)
    return plain or part.total < 0


def _extra(use: RawUse, part: RawPart, weapon: RawPart, amount: int) -> Extra:
    if part.is_precision:
        sneak_dice = [dice.read() for dice in part.thrown] == [Dice(use.sneak_dice, 6)]
        sneak = sneak_dice or "sneak" in part.label.casefold()
        name = "sneak attack" if sneak else part.name or "precision"
        return Extra(amount, name, precision=True, sneak=sneak)
    types = part.types_beside(weapon)
    own = [key.replace("_", " ") for key in types if key not in WEAPON_TYPES]
    return Extra(amount, part.name or " ".join(own) or "extra dice", types)


def _bonus_name(use: RawUse, part: RawPart) -> str:
    """A flat bonus's name, such as "Strength" where the system says just "Ability"."""
    return _ABILITY_NAMES.get(use.ability, part.name) if "@ablDamage" in part.base else part.name


def read_damage(
    use: RawUse, parts: Parts, dice: tuple[Dice, ...], rolled: int, tail: int
) -> Damage:
    """One blow or ray. Its first part holds `dice`, which showed `rolled`, and a flat `tail`."""
    weapon, *others = parts
    flat = [part for part in others if _is_flat(part, weapon)]
    bonus = tail + math.floor(sum(part.total for part in flat))
    named = ((_bonus_name(use, part), math.floor(part.total)) for part in flat)
    extras = [Extra(sum(group.results)) for group in weapon.thrown[1:]]
    extras += [
        _extra(use, part, weapon, math.floor(part.total))
        for part in others
        if not _is_flat(part, weapon) and (part.thrown or part.total)
    ]
    # A merciful weapon's extra die is its ability at work, which makes the whole blow nonlethal.
    merciful = any("nonlethal" in e.types for e in extras) and "merciful" in use.arms.kinds
    return Damage(
        dice=dice,
        bonus=bonus,
        types=weapon.types,
        extras=tuple(extras),
        nonlethal=use.nonlethal or merciful or "nonlethal" in weapon.types,
        rolled=rolled + bonus,
        named_bonuses=tuple((name, amount) for name, amount in named if name and amount),
    )


def added_dice(use: RawUse, ordinary: Parts, critical: Parts) -> Iterator[tuple[Extra, bool]]:
    """The dice that the critical roll has more of, and whether the ordinary one had any of them.

    Parts are paired by formula: the critical list can be longer.
    """
    weapon, unpaired = ordinary[0], list(ordinary[1:])
    pairs = [(weapon, weapon.dice[1:], critical[0].dice[1:])]
    for part in critical[1:]:
        if twin := next((one for one in unpaired if one.base == part.base), None):
            unpaired.remove(twin)
            pairs.append((twin, twin.dice, part.dice))
    for part, fewer, more in pairs:
        for before, after in zip(fewer, more, strict=False):
            if after.number > before.number:
                extra = _extra(use, part, weapon, sum(after.results[before.number :]))
                yield replace(extra, critical_only=True), before.number > 0
