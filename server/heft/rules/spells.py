"""A spell with an attack roll: what its attack is, and what may still stop it after a hit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from heft.rules.d20 import Attack
from heft.rules.damage_types import MATERIALS
from heft.rules.defences import Defences, Weapon
from heft.rules.planned import PlannedAttack

SaveKind = Literal["fortitude", "reflex", "will"]

SpellResistance = int | str
"""A creature's figure, or the text on its sheet if that is no plain figure. 0 if it has none."""

Obstacle = Literal["not_living", "magic_immunity", "spell_resistance", "save"]
"""What may stop a spell that has hit. Heft rolls none of them, so the GM decides."""


@dataclass(frozen=True)
class Save:
    """A spell's saving throw. `text` is its printed line, such as "Will half; see text"."""

    kind: SaveKind | None = None
    dc: int | None = None
    text: str = ""


@dataclass(frozen=True)
class Spell:
    """One casting.

    resistible: false only if it is certain to allow no spell resistance.
    living_only: it is meant for living creatures, as necromancy that harms them is.
    """

    save: Save | None = None
    resistible: bool = True
    caster_level: int | None = None
    living_only: bool = False


def as_spell(attack: Attack) -> Attack:
    """The attack as a spell's: it threatens on 20 for ×2, and has nothing that is a weapon's."""
    qualities = tuple(key for key in attack.weapon.qualities if key not in MATERIALS)
    return replace(
        attack,
        threat=20,
        multiplier=2,
        weapon=Weapon(qualities=qualities, spell=True),
        times=1,
        seeking=False,
    )


def fired_at_once(attacks: Iterable[Attack | PlannedAttack]) -> bool:
    """Whether these are a casting's rays, so that none ends an invisibility before the others."""
    return all(attack.weapon.spell and attack.kind == "ranged" for attack in attacks)


def obstacles(
    spell: Spell, defences: Defences, resistance: SpellResistance = 0
) -> tuple[Obstacle, ...]:
    """In the order that they are met.

    Immunity to magic counts whatever the spell resistance line says: acid splash allows none, and
    heals a clay golem.
    """
    found: dict[Obstacle, bool] = {
        "not_living": spell.living_only and defences.lifeless,
        "magic_immunity": defences.immune_to("magic"),
        "spell_resistance": spell.resistible and bool(resistance),
        "save": spell.save is not None,
    }
    return tuple(obstacle for obstacle, applies in found.items() if applies)
