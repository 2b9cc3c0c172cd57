"""Attacks as a sheet lists them, before any die is rolled."""

from dataclasses import dataclass

from heft.rules.d20 import Kind, Share
from heft.rules.defences import MUNDANE, Weapon
from heft.rules.dice import Dice


@dataclass(frozen=True)
class PlannedPart:
    """Damage of types of its own that joins every hit unmultiplied, such as a flaming sword's."""

    types: tuple[str, ...]
    dice: tuple[Dice, ...] = ()
    flat: int = 0


@dataclass(frozen=True)
class PlannedAttack:
    """`extra` and `extra_dice` join every hit unmultiplied, and are of the weapon's own `types`.

    The fields from `weapon` on are as in an `Attack`.
    """

    name: str
    to_hit: int
    dice: tuple[Dice, ...]
    bonus: int = 0
    extra: int = 0
    extra_dice: tuple[Dice, ...] = ()
    threat: int = 20
    multiplier: int = 2
    kind: Kind = "melee"
    touch: bool = False
    commit: Share = 0
    unidentified: bool = False  # its name and its critical are the GM's secret
    types: tuple[str, ...] = ()
    parts: tuple[PlannedPart, ...] = ()
    weapon: Weapon = MUNDANE
    sneak: Dice | None = None
    flanking: bool = False
    distance: int | None = None
    times: int = 1
    seeking: bool = False
    by_dexterity: bool = False
    rake: bool = False


@dataclass(frozen=True)
class PlannedRoutine:
    name: str
    attacks: tuple[PlannedAttack, ...]
