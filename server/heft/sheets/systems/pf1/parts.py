"""One Pathfinder attack's damage rolls, read into the weapon's damage and the extra dice."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from heft.rules.d20 import Damage, Extra
from heft.rules.damage_types import KNOWN, QUALITIES
from heft.sheets.d20_raw import NOT_FIRST
from heft.sheets.raw import Amount, HandBack, Name, Names, Raw
from heft.sheets.terms import RawTerm, Terms, split
from heft.sheets.vocabulary import damage_types

MAX_HELPINGS = 9


class RawRoll(Raw):
    """One damage roll.

    name: that of the conditional or the action that it comes from.
    helpings: how often it repeats the weapon's damage, if it is a module's multiplier.
    """

    name: Name = ""
    types: Names = ()
    when: Literal["normal", "nonCrit", "crit"] = "normal"
    total: Amount
    terms: Terms
    helpings: Annotated[int, Field(ge=0, le=MAX_HELPINGS)] = 0

    @property
    def flavors(self) -> list[str]:
        return [term.flavor for term in self.terms if isinstance(term, RawTerm)]

    @property
    def own_name(self) -> str:
        """The label in its formula, which says most, or else its source's name."""
        return next(filter(None, self.flavors), self.name)

    @property
    def has_dice(self) -> bool:
        return not all(term.deterministic for term in self.terms if isinstance(term, RawTerm))

    @property
    def keys(self) -> tuple[str, ...]:
        """Its damage types as keys, with any that could not be read as text."""
        keys = damage_types(*self.types)
        if self.has_dice or KNOWN.issuperset(keys):
            return keys
        # Roll Bonuses gives ammunition's enhancement bonus its own label as a type.
        labels = self.flavors
        return tuple(k for k in keys if k in KNOWN or not any(f.startswith(k) for f in labels))


Rolls = Annotated[tuple[RawRoll, ...], Field(max_length=100)]


def _extra(amount: int, label: str, keys: Sequence[str], flavors: Sequence[str]) -> Extra:
    sneak = any("sneak" in flavor.casefold() for flavor in flavors)
    types = tuple(key for key in keys if key != "precision")
    return Extra(amount, label, types, precision=sneak or "precision" in keys, sneak=sneak)


def _part(roll: RawRoll, weapon: RawRoll) -> Extra:
    """A roll of its own. It goes by its name, with its type unless that is the weapon's."""
    kind = "" if set(roll.keys) <= set(weapon.keys) else " and ".join(roll.types)
    name = roll.own_name
    if name and kind and "precision" not in roll.keys and kind.casefold() not in name.casefold():
        name = f"{name} ({kind})"
    label = name or ("precision" if "precision" in roll.keys else kind) or "extra dice"
    return _extra(math.floor(roll.total), label, roll.keys, [roll.name, *roll.flavors, *roll.types])


def _term(label: str, amount: int) -> Extra:
    """Dice in the weapon's own roll. Their label is their type if it names one: 1d6[fire]."""
    keys = damage_types(label)
    is_type = KNOWN.issuperset(keys) and set(keys).isdisjoint(QUALITIES)
    return _extra(amount, label, keys if is_type else (), [label])


def _on_a_critical(extra: Extra, suffix: str = " on a critical") -> Extra:
    return replace(extra, label=extra.label + suffix, critical_only=True)


def _is_flat(roll: RawRoll, weapon: RawRoll) -> bool:
    """A bonus or penalty that a conditional rolls as a part of its own."""
    if roll.has_dice:
        return False
    return (set(roll.keys) <= set(weapon.keys) and roll.when == "normal") or roll.total < 0


def read_damage(
    rolls: Sequence[RawRoll], critical: Sequence[RawRoll], formula: str, nonlethal: bool
) -> tuple[Damage, tuple[Extra, ...]]:
    """The damage, and the extra dice that the system rolled again for a critical.

    `formula` is that of the weapon's own part. A multiplier's rolls are left out.
    """
    if not rolls:
        raise HandBack("This attack deals no damage.", expected=True)
    first, others = rolls[0], [roll for roll in rolls[1:] if not roll.helpings]
    parts = split(first.terms, first.total)
    if parts.dice[0].sides == 1 and parts.extras and formula.strip()[:1].isdigit():
        raise HandBack(NOT_FIRST)
    extras = [_term(label, amount) for label, amount in parts.extras]
    extras += [_part(roll, first) for roll in others if not _is_flat(roll, first)]
    extras += [_on_a_critical(_part(roll, first)) for roll in critical if roll.when == "crit"]
    flats = [(roll.own_name, math.floor(roll.total)) for roll in others if _is_flat(roll, first)]
    bonus = parts.flat + sum(amount for _name, amount in flats)

    # Each further pass of a critical rolls every normal part again, the weapon's first.
    per_pass = max(1, sum(roll.when == "normal" for roll in rolls))
    again = [roll for roll in critical if roll.when == "normal"]
    passes = [split(roll.terms, roll.total) for roll in again[::per_pass]]
    further = [roll for index, roll in enumerate(again) if index % per_pass]
    repeats = [_on_a_critical(_part(roll, first)) for roll in further if not _is_flat(roll, first)]
    repeats += [_on_a_critical(_term(*dice), "") for one in passes for dice in one.extras]
    added = sum(one.rolled + one.flat for one in passes)
    added += sum(math.floor(roll.total) for roll in further if _is_flat(roll, first))
    damage = Damage(
        dice=parts.dice,
        bonus=bonus,
        types=tuple(key for key in first.keys if key not in ("precision", "nonlethal")),
        extras=tuple(extras),
        nonlethal=nonlethal or "nonlethal" in first.keys,
        rolled=parts.rolled + bonus,
        rolled_critical=parts.rolled + bonus + added if passes else None,
        named_bonuses=(*parts.named, *(one for one in flats if all(one))),
    )
    return damage, tuple(repeats)


def over_an_area(damage: Damage) -> Damage:
    """A splash weapon's damage, which a swarm takes as it does an area effect."""
    extras = (
        replace(one, types=(*one.types, "area")) if one.types else one for one in damage.extras
    )
    return replace(damage, types=(*damage.types, "area"), extras=tuple(extras))
