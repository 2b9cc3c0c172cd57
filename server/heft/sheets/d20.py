"""What the reader of any d20 system gives the referee: a sheet, and a use of a weapon or spell."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from heft.rules.anatomy import with_anatomy
from heft.rules.body import Size
from heft.rules.d20 import Attack, Extra, Target
from heft.rules.defences import Defences, combined
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedRoutine
from heft.rules.settings import Edition
from heft.rules.situational import Bonus
from heft.rules.spells import Spell, SpellResistance
from heft.rules.traits import Traits
from heft.sheets.wards import PROTECTION_FROM_ARROWS, ward
from heft.sheets.weights import Build

SIZE_AC: dict[Size, int] = {
    "fine": 8,
    "dim": 4,
    "tiny": 2,
    "sm": 1,
    "med": 0,
    "lg": -1,
    "huge": -2,
    "grg": -4,
    "col": -8,
}


@dataclass(frozen=True)
class Sheet:
    """`target` holds the sheet's AC totals as they stand, Heft's own penalty included.

    threatens: it has a body that threatens the squares in its reach, when it is fit to.
    too_near: the feet within which it threatens nothing, if it wields only a reach weapon.
    situational: its AC bonuses that count only at times, and that no total holds.
    counts_as: what it is to another's situational bonuses, such as "giant" or "evil".
    total_defence: the bonus that it would have from that; 0 if the game system counts it itself.
    dead: its token is marked so, whatever its hit points.
    evil, good: whether it is, if the sheet says.
    buffs: the names of those that are switched on.
    """

    build: Build
    target: Target
    health: Health
    max_hp: int
    dex_mod: int
    bab: int
    speed: int
    grappling: bool
    reach: int
    threatens: bool
    sneak: Dice | None = None
    routines: tuple[PlannedRoutine, ...] = ()
    unmodelled: str | None = None
    """Why attacks on this creature are handed back, in words to follow its name: "is a swarm"."""
    situational: tuple[Bonus, ...] = ()
    counts_as: frozenset[str] = frozenset()
    total_defence: int = 0
    dead: bool = False
    evil: bool | None = None
    good: bool | None = None
    buffs: tuple[str, ...] = ()
    too_near: int = 0
    spell_resistance: SpellResistance = 0

    @property
    def traits(self) -> Traits:
        return self.target.traits

    @property
    def defences(self) -> Defences:
        return self.target.defences


@dataclass(frozen=True)
class Swing:
    """`row` is its place on the system's card. `repeats` are extra dice that the system rolled
    again for a critical, which count only when Base Damage is off."""

    row: int
    label: str
    attack: Attack
    repeats: tuple[Extra, ...] = ()


@dataclass(frozen=True)
class Use:
    """One roll of a weapon, or one casting of a spell.

    spell: set for a casting. `weapon` is then the spell's name, and each swing is `as_spell`.
    routine: an id that all the rolls of one full attack share, if the system posts them apart.
    focused: false if the attacker is known to lack Weapon Focus with this weapon.
    lance, brace: the weapon can earn a damage multiplier, and its roll does not hold one already.
    grab, claw: a hit earns a grab, or counts towards a rend.
    fighting_defensively, combat_expertise: dodge bonuses that this attack buys until the
        attacker's next turn, and that its sheet will not show.
    """

    weapon: str
    swings: tuple[Swing, ...]
    charge: bool = False
    routine: str = ""
    focused: bool = True
    lance: bool = False
    brace: bool = False
    grab: bool = False
    claw: bool = False
    fighting_defensively: int = 0
    combat_expertise: int = 0
    spell: Spell | None = None


def read_spell_resistance(stated: str | float | None) -> SpellResistance:
    """A sheet's figure, or its text if that is not a figure. A dash or "none" is 0."""
    if not isinstance(stated, str):
        return max(0, int(stated or 0))
    text = stated.strip()
    if text.casefold() in ("", "-", "–", "—", "no", "none"):
        return 0
    return int(text) if text.isdecimal() else text


def completed(
    edition: Edition, target: Target, size: Size | None, dex_mod: int, con: int | None
) -> Target:
    """A target with all that follows from its size, ability scores, type and feats."""
    fights_on = target.traits.has("ferocity") or target.traits.has("diehard")
    defences = replace(
        target.defences, size=size, con=con, fights_on=fights_on or target.defences.fights_on
    )
    if "ooze" in defences.types and "split" in defences.types:
        # A blade divides a black pudding or an ochre jelly, and does it no harm.
        defences = combined(defences, Defences(immune=("piercing", "slashing")))
    if target.traits.has("protection_from_arrows") and not any(
        one.ranged_only for one in defences.reductions
    ):
        # A reader has added it already if its buff has points.
        defences = combined(defences, ward(PROTECTION_FROM_ARROWS))
    image_ac = 10 + SIZE_AC[size or "med"] + dex_mod
    target = replace(target, defences=defences, dex_mod=dex_mod, image_ac=image_ac)
    return with_anatomy(edition, target)


class D20Reader(Protocol):
    """What the module of a d20 system in `systems/` must have."""

    TITLE: str
    EDITION: Edition

    def read_sheet(self, raw: dict[str, Any]) -> Sheet: ...

    def read_attack(self, raw: dict[str, Any]) -> Use: ...
