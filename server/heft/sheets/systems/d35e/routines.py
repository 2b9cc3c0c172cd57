"""A sheet's attacks before they are rolled, for the odds."""

import math
from typing import Annotated

from pydantic import Field

from heft.rules.planned import PlannedRoutine
from heft.sheets import planned
from heft.sheets.raw import MAX_ATTACKS, Amount, HandBack, Name, Number, Raw
from heft.sheets.systems.d35e.arms import Arms, RawAttackBypass
from heft.sheets.systems.d35e.parts import Parts, RawPart, flat_of, weapon_dice

# The ability multiplier that leaves a natural attack's share of Strength to the rules.
AUTOMATIC = -1
PRONE = -4


class ListedWeapon(Raw):
    """An attack item as the sheet lists it.

    alone: the creature has only one natural attack.
    first_bonus: damage that only the first attack gets.
    """

    id: Name
    name: Name
    natural: bool
    ranged: bool
    touch: bool
    to_hit: Annotated[tuple[Number, ...], Field(max_length=MAX_ATTACKS)]
    parts: Parts
    bonuses: Annotated[tuple[Amount, ...], Field(max_length=20)]
    ability_mod: Number
    ability_share: Amount
    primary: bool
    alone: bool
    threat: Number
    keen: bool
    multiplier: Number
    first_bonus: Amount = 0
    attack_ability: Name = ""
    nonlethal: bool = False
    arms: Arms = Field(default_factory=Arms)
    bypass: RawAttackBypass = Field(default_factory=RawAttackBypass)


class _Repeated(Raw):
    id: Name
    count: Number


class FullAttack(Raw):
    name: Name
    swings: Annotated[tuple[_Repeated, ...], Field(max_length=MAX_ATTACKS)]


def routines(
    listed: tuple[ListedWeapon, ...], full_attacks: tuple[FullAttack, ...], prone: bool
) -> tuple[PlannedRoutine, ...]:
    """The sheet's full attacks, then each weapon by itself."""
    weapons = {weapon.id: read for weapon in listed if (read := _planned(weapon, prone))}
    found: tuple[PlannedRoutine, ...] = ()
    for full in full_attacks:
        ids = (one.id for one in full.swings for _ in range(min(one.count, MAX_ATTACKS)))
        found += planned.routine(full.name, (weapons[one] for one in ids if one in weapons))
    if not found:
        return planned.routines(tuple(weapons.values()))
    return found + tuple(r for one in weapons.values() for r in planned.routine(one.name, [one]))


def _as_text(part: RawPart) -> str:
    return "+".join(str(group.read()) for group in part.thrown) + f"{flat_of(part):+d}"


def _planned(weapon: ListedWeapon, prone: bool) -> planned.RawWeapon | None:
    first, *further = weapon.parts
    others = [part for part in further if not part.types_beside(first)]
    try:
        dice, _, tail = weapon_dice(first)
    except HandBack:
        return None
    share = weapon.ability_share
    if share == AUTOMATIC:
        natural_share = (1.5 if weapon.alone else 1) if weapon.primary else 0.5
        share = natural_share if weapon.natural else 1
    ability = math.floor(weapon.ability_mod * (share if weapon.ability_mod > 0 else 1))
    flat = tail + ability + math.floor(sum(weapon.bonuses)) + sum(map(flat_of, others))
    extra = [*first.thrown[1:], *(group for part in others for group in part.thrown)]
    threat = 2 * weapon.threat - 21 if weapon.keen else weapon.threat
    return planned.RawWeapon(
        **weapon.model_dump(include={"name", "natural", "ranged", "touch"}),
        # No total holds this. The system's dialog ticks it by itself, whatever the weapon.
        to_hit=tuple(bonus + PRONE * prone for bonus in weapon.to_hit),
        dice=str(dice),
        damage="+".join([str(dice), *(str(group.read()) for group in extra)]) + f"{flat:+d}",
        threat=max(1, min(21, threat)),
        multiplier=max(1, min(20, weapon.multiplier)),
        first_bonus=math.floor(weapon.first_bonus),
        types=(*first.types, *(["nonlethal"] if weapon.nonlethal else [])),
        typed_parts=tuple(
            planned.RawTypedPart(formula=_as_text(part), types=types)
            for part in further[:20]
            if (types := part.types_beside(first))
        ),
        counts_as=weapon.arms.read(weapon.bypass),
        by_dexterity=weapon.attack_ability == "dex",
        rake=weapon.arms.is_rake,
    )
