"""A rolled attack."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.d20 import Attack, Damage, Extra
from heft.rules.defences import Weapon
from heft.rules.dice import Dice
from heft.sheets.d20 import (
    RawD20,
    Swing,
    Use,
)
from heft.sheets.raw import MAX_ATTACKS, Name, Number, Raw
from heft.sheets.systems.d35e.parts import Count, Parts, RawPart, weapon_dice

REACH_THE_INCORPOREAL = frozenset({"energy-force", "energy-negative", "energy-positive"})
_Multiplier = Annotated[int, Field(ge=1, le=20)]


class _Row(Raw):
    label: Name = ""
    attack: RawD20
    threat: Number
    multiplier: _Multiplier
    confirmation: RawD20 | None = None
    damage: Parts
    critical: Parts | None = None
    arrows: Annotated[tuple[Parts, ...], Field(max_length=MAX_ATTACKS)] = ()


class _Bypass(Raw):
    enh: Number = 0
    incorporeal: bool = False
    material: dict[Name, bool | None] = Field(default_factory=dict, max_length=20)
    alignment: dict[Name, bool | None] = Field(default_factory=dict, max_length=20)


class _Use(Raw):
    weapon: Name
    ranged: bool = False
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    sneak_dice: Count = 0
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: _Bypass = Field(default_factory=_Bypass)


def _is_precision(part: RawPart) -> bool:
    return part.type == "damage-precision" or "featDamagePrecisionList" in part.base


def _is_flat(part: RawPart, weapon: RawPart) -> bool:
    """Strength, enhancement and Power Attack: no dice, and no damage type of their own."""
    plain = not part.dice and not _is_precision(part) and part.type in (None, weapon.type)
    return plain or part.total < 0


def _extra(use: _Use, part: RawPart, weapon: RawPart, amount: int) -> Extra:
    if _is_precision(part):
        sneak_dice = [dice.read() for dice in part.thrown] == [Dice(use.sneak_dice, 6)]
        sneak = sneak_dice or "sneak" in part.label.casefold()
        return Extra(amount, "sneak attack" if sneak else "precision", precision=True, sneak=sneak)
    if part.type is None or part.type == weapon.type:
        return Extra(amount)
    energy = part.type.startswith("energy-")
    return Extra(
        amount, part.type.removeprefix("energy-") if energy else "extra dice", (part.type,)
    )


def _damage(use: _Use, parts: Parts) -> Damage:
    weapon, *others = parts
    dice, rolled, tail = weapon_dice(weapon)
    bonus = tail + math.floor(sum(part.total for part in others if _is_flat(part, weapon)))
    extras = [Extra(sum(group.results)) for group in weapon.thrown[1:]]
    extras += [
        _extra(use, part, weapon, math.floor(part.total))
        for part in others
        if not _is_flat(part, weapon) and (part.thrown or part.total)
    ]
    return Damage(
        dice=(dice,),
        bonus=bonus,
        types=(weapon.type,) if weapon.type else (),
        extras=tuple(extras),
        nonlethal=use.nonlethal or weapon.type == "damage-nonlethal",
        rolled=rolled + bonus,
    )


def _added_dice(use: _Use, ordinary: Parts, critical: Parts) -> Iterator[tuple[Extra, bool]]:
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


def _swing(use: _Use, index: int, row: _Row) -> Swing:
    damage, repeats = _damage(use, row.damage), []
    if row.critical:
        added = list(_added_dice(use, row.damage, row.critical))
        repeats = [extra for extra, repeated in added if repeated]
        bursts = (extra for extra, repeated in added if not repeated)
        critical = _damage(use, row.critical)
        # The system forgets to multiply some formulas. The rules then multiply the ordinary roll.
        rolled = critical.rolled if critical.maximum > damage.maximum else None
        damage = replace(damage, extras=(*damage.extras, *bursts), rolled_critical=rolled)
    attack = Attack(
        roll=row.attack.read(),
        damage=damage,
        further_arrows=tuple(_damage(use, arrow) for arrow in row.arrows),
        threat=row.threat,
        multiplier=row.multiplier,
        confirmation=row.confirmation.read() if row.confirmation else None,
        kind="ranged" if use.ranged else "melee",
        ranged=use.ranged,
        touch=use.touch,
    )
    ghostly = any(part.type in REACH_THE_INCORPOREAL for part in row.damage)
    qualities = ("ghost_touch",) if ghostly or use.bypass.incorporeal else ()
    attack = replace(attack, weapon=Weapon(use.bypass.enh, qualities))
    return Swing(index, row.label, attack, tuple(repeats))


def read_attack(raw: dict[str, Any]) -> Use:
    use = _Use.model_validate(raw)
    swings = tuple(_swing(use, index, row) for index, row in enumerate(use.rows))
    return Use(use.weapon, swings, use.charge and not use.ranged, use.bypass.model_dump())
