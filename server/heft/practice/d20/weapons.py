"""A weapon or an attack spell at the d20 practice table, as a stat block prints it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from heft.rules.damage_types import WEAPON_TYPES
from heft.rules.defences import Weapon
from heft.rules.spells import Save, SaveKind, Spell
from heft.sheets.formula import Formula, read_formula, weapon_dice
from heft.sheets.vocabulary import damage_types, qualities

WeaponKind = Literal["melee", "natural", "ranged"]
QUALITIES = (
    *("magic", "epic", "silver", "cold iron", "adamantine"),
    *("good", "evil", "lawful", "chaotic", "ghost touch"),
)
OTHER_TRAITS = ("nonlethal", "touch", "seeking", "lance", "brace")
SAVES: dict[str, SaveKind] = {f"{kind} save": kind for kind in get_args(SaveKind)}
UNRESISTED = "no SR"
SPELL_TRAITS = ("spell", *SAVES, UNRESISTED)
PRONE_PENALTY = -4  # on melee attacks

# A plus sign parts two pieces only after a word, or before dice that have a word of their own.
_BETWEEN_PIECES = re.compile(
    r"\bplus\b|\band\b|[,;]|(?<=[a-z]{2}) ?\+|\+(?= ?[0-9]*d[0-9]+ (?!plus\b|and\b)[a-z]{2})",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{2}")


class DamageText(NamedTuple):
    """The pieces of "1d8+4 plus 1d6 fire and grab".

    own: the formula of the weapon's own types, which `own_type` may name.
    typed_parts: each other formula, with its type in words.
    riders: what has no figure, such as grab or poison.
    """

    own: str
    own_type: str = ""
    typed_parts: tuple[tuple[str, str], ...] = ()
    riders: tuple[str, ...] = ()


def _formula_and_words(piece: str) -> tuple[str, str]:
    word = _WORD.search(piece)
    start = word.start() if word else len(piece)
    return piece[:start].strip(), piece[start:].strip()


@lru_cache(maxsize=256)
def split_damage(text: str) -> DamageText:
    (own, own_type), *rest = map(_formula_and_words, _BETWEEN_PIECES.split(text))
    return DamageText(
        "+".join([own, *(formula for formula, words in rest if formula and not words)]),
        own_type,
        tuple((formula, words) for formula, words in rest if formula and words),
        tuple(words.casefold() for formula, words in rest if words and not formula),
    )


@dataclass(frozen=True, kw_only=True)
class D20Weapon:
    """The first dice of `damage` are the weapon's own. `traits` are its damage types, any of
    `QUALITIES`, `OTHER_TRAITS` and `SPELL_TRAITS`, and an enhancement bonus such as "+2"."""

    name: str
    kind: WeaponKind = "melee"
    to_hit: tuple[int, ...]
    damage: str
    threat: int = 20
    multiplier: int = 2
    traits: tuple[str, ...] = ()

    @property
    def pieces(self) -> DamageText:
        return split_damage(self.damage)

    @property
    def formula(self) -> Formula:
        return Formula(*weapon_dice(read_formula(self.pieces.own)))

    @property
    def types(self) -> tuple[str, ...]:
        """A type in the damage, as in "1d6 cold", replaces those among the traits."""
        listed = tuple(trait for trait in self.traits if trait in WEAPON_TYPES)
        return damage_types(self.pieces.own_type) or listed

    @property
    def spell(self) -> Spell | None:
        if "spell" not in self.traits:
            return None
        save = next((Save(SAVES[trait]) for trait in self.traits if trait in SAVES), None)
        return Spell(save, UNRESISTED not in self.traits, living_only="negative" in self.types)

    @property
    def counts_as(self) -> Weapon:
        enhancement = max((int(trait) for trait in self.traits if trait[0] == "+"), default=0)
        return Weapon(enhancement, qualities(*self.traits), natural=self.kind == "natural")
