"""A creature's defences against damage, and what a weapon counts as against them.

Every string here is a key of `damage_types`, unless its field says otherwise.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, TypeVar

from heft.rules.body import Size
from heft.rules.damage_types import ALIGNMENTS
from heft.rules.settings import Edition

_Item = TypeVar("_Item")

Bypass = tuple[tuple[str, ...], ...]
"""A blow gets through if it is all that any one group names. With no group, nothing does."""

UNREAD = "?"
"""Stands in a `Bypass` for a word that could not be read. No blow counts as it."""

# The enhancement bonus from which a weapon counts as each thing, against damage reduction.
_ENHANCEMENT_35 = {"magic": 1, "epic": 6}
_ENHANCEMENT: dict[Edition, dict[str, int]] = {
    "3.5": _ENHANCEMENT_35,
    "pathfinder": {
        **_ENHANCEMENT_35,
        **{"silver": 3, "cold_iron": 3, "adamantine": 4},
        **dict.fromkeys(ALIGNMENTS, 5),
    },
}
_OPPOSED_SUBTYPE = {"fire": "cold", "cold": "fire"}


@dataclass(frozen=True)
class Reduction:
    """Damage reduction. An `amount` of None stops everything. `pool` is a `Pool`'s id.

    `uncounted` names the spell that gives it, if that wears away and the sheet has no pool for it.
    """

    amount: int | None
    bypass: Bypass = ()
    pool: str = ""
    ranged_only: bool = False
    uncounted: str = ""


@dataclass(frozen=True)
class Resistance:
    """An `amount` of None is protection from energy: it takes all, while its `pool` lasts."""

    energy: str
    amount: int | None
    pool: str = ""


@dataclass(frozen=True)
class Pool:
    """Points of a spell that absorbs only so much, such as stoneskin. `id` is the table's own."""

    id: str
    points: int


@dataclass(frozen=True)
class Regeneration:
    """`bypass` deals it lethal damage in 3.5, and stops it for a round in Pathfinder."""

    amount: int | None = None
    bypass: Bypass = ()


About = Literal[
    "reduction",
    "bypass",
    "resistance",
    "immunity",
    "vulnerability",
    "hardness",
    "regeneration",
    "swarm",
    "spell",
    "damage_type",
]


@dataclass(frozen=True)
class Question:
    """What the GM is asked: mostly text that Heft could not read, as the sheet has it, beside
    what it could read of it."""

    about: About
    text: str
    amount: int | None = None
    bypass: Bypass = ()
    kinds: tuple[str, ...] = ()
    pool: str = ""

    @property
    def key(self) -> str:
        """What its answer is kept under, so that changed text is asked about again."""
        return f"{self.about}:{self.text}"

    @property
    def about_attacker(self) -> bool:
        """Whether the text is on the attacker's sheet, and not on the target's."""
        return self.about == "damage_type"


@dataclass(frozen=True)
class Defences:
    """All that decides what a blow does to a creature, and when that fells it.

    immune: may also hold `weapon`, `critical`, and `magic` (as a golem's text has it).
    halved: the energies, or `weapon`, that it takes half of.
    types: those of its types and subtypes that a rule asks about, `incorporeal`, `swarm` and
        `vampire` among them. With `tiny_swarm`, the GM has said that its creatures are Tiny.
    con: its Constitution score, or None if it has none.
    fights_on: it has Ferocity or Diehard.
    """

    reductions: tuple[Reduction, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    halved: tuple[str, ...] = ()
    hardness: int = 0
    regeneration: Regeneration | None = None
    pools: tuple[Pool, ...] = ()
    types: tuple[str, ...] = ()
    size: Size | None = None
    con: int | None = 10
    fights_on: bool = False
    unread: tuple[Question, ...] = ()

    @property
    def lifeless(self) -> bool:
        """Undead and constructs, which a sheet may show only by their lack of Constitution."""
        return self.con is None or "undead" in self.types or "construct" in self.types

    def immune_to(self, key: str) -> bool:
        if key in self.immune:
            return True
        if key in ("nonlethal", "bleed", "poison", "ability_drain", "energy_drain"):
            return self.lifeless
        return key in _OPPOSED_SUBTYPE and key in self.types

    def vulnerable_to(self, key: str) -> bool:
        return key in self.vulnerable or _OPPOSED_SUBTYPE.get(key) in self.types


NO_DEFENCES = Defences()


def combined(*several: Defences) -> Defences:
    """One creature's defences from several sources. `size` and `con` are the first one's."""
    regenerations = [one.regeneration for one in several if one.regeneration]
    return replace(
        several[0],
        reductions=_merged(one.reductions for one in several),
        resistances=_merged(one.resistances for one in several),
        immune=_merged(one.immune for one in several),
        vulnerable=_merged(one.vulnerable for one in several),
        halved=_merged(one.halved for one in several),
        hardness=max(one.hardness for one in several),
        regeneration=_one_regeneration(regenerations) if regenerations else None,
        pools=_merged(one.pools for one in several),
        types=_merged(one.types for one in several),
        fights_on=any(one.fights_on for one in several),
        unread=_merged(one.unread for one in several),
    )


def _merged(lists: Iterable[tuple[_Item, ...]]) -> tuple[_Item, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _one_regeneration(several: list[Regeneration]) -> Regeneration:
    amounts = [one.amount for one in several if one.amount is not None]
    return Regeneration(max(amounts, default=None), _merged(one.bypass for one in several))


@dataclass(frozen=True)
class Weapon:
    """What a blow counts as. For a missile, `enhancement` and the material are its own.

    qualities: keys of `QUALITIES`, and `incorporeal` if its wielder is.
    ignores_dr: a Pathfinder smite, or the GM's word.
    clustered: part of a ranged full attack with Clustered Shots.
    penetrating: 1 with Penetrating Strike, and 2 with the greater feat.
    """

    enhancement: int = 0
    qualities: tuple[str, ...] = ()
    natural: bool = False
    spell: bool = False
    ignores_dr: bool = False
    clustered: bool = False
    penetrating: int = 0
    ranged: bool = False

    @property
    def is_magic(self) -> bool:
        return (
            self.enhancement > 0 or self.spell or not {"magic", "epic"}.isdisjoint(self.qualities)
        )

    @property
    def touches_incorporeal(self) -> bool:
        """Whether it strikes an incorporeal creature as it would any other."""
        return "ghost_touch" in self.qualities or "incorporeal" in self.qualities

    def also(self, *qualities: str) -> "Weapon":
        if all(quality in self.qualities for quality in qualities):
            return self
        return replace(self, qualities=tuple(sorted({*self.qualities, *qualities})))

    def counts_as(self, edition: Edition) -> set[str]:
        """Its qualities, with those that its enhancement bonus stands in for in that edition."""
        earned = {key for key, least in _ENHANCEMENT[edition].items() if self.enhancement >= least}
        return {*self.qualities, *earned, *(["magic"] if self.is_magic else [])}


MUNDANE = Weapon()


def fired(bow: Weapon, missile: Weapon = MUNDANE) -> Weapon:
    """A missile as it leaves a bow, sling or gun, which lends it neither material nor bonus."""
    lent = [key for key in bow.qualities if key in (*ALIGNMENTS, "ghost_touch")]
    shot = replace(bow, enhancement=missile.enhancement, qualities=missile.qualities)
    return shot.also(*lent, *(["magic"] if bow.is_magic else []))


def wielded(weapon: Weapon, wielder: Defences) -> Weapon:
    """A weapon with what it gains from the subtypes and damage reduction of whoever uses it."""
    gained = [key for key in wielder.types if key in (*ALIGNMENTS, "incorporeal")]
    if weapon.natural:
        own = (one for one in wielder.reductions if not one.ranged_only)
        named = {key for one in own for group in one.bypass for key in group}
        gained += named & {"magic", "epic"}
    return weapon.also(*gained)


def gets_through(bypass: Bypass, blow: Collection[str]) -> bool:
    return any(all(key in blow for key in group) for group in bypass)
