"""A Pathfinder creature's conditions, feats, buffs and senses, and its sneak attack dice."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from heft.rules.dice import Dice
from heft.rules.sight import PARTIAL, TOTAL
from heft.rules.traits import TRUE_SEEING_FEET, Ability, Included, Traits
from heft.sheets.d20_raw import RawDice, RawSheet
from heft.sheets.items import RawItem
from heft.sheets.raw import Name, Number
from heft.sheets.systems.pf1.compendium import ABILITIES, BUFFS, FEATURES, english_name
from heft.sheets.traits import read_traits

MAX_IMAGES = 8
# The range of the stock Blindsight feature, which sets blindsense on the sheet instead.
BLINDSIGHT_FEET = 60
METRES_TO_FEET = 10 / 3

_IN_THE_TOTALS: frozenset[Included] = frozenset({"blind", "cowering", "pinned", "stunned"})
# With these the system sets Dexterity to 0. With `dead` it does not.
_NO_DEXTERITY = ("dying", "helpless", "paralyzed", "petrified", "sleep", "stable", "unconscious")
_LOSES_DEXTERITY = ("blind", "cowering", "flat_footed", "helpless", "pinned", "stunned")
_RANGE = r"[\s:(]*(\d{1,4})?\s*(m\b)?"
_SNEAK_ATTACK = re.compile(r"(?i)(?:^|: )sneak attack\W+([1-9]\d?)d([1-9]\d?)\b")
_SENSES: dict[Ability, str] = {
    "see_invisibility": "see invisib",
    "all_around_vision": "all.around vision",
}


class _Feature(RawItem):
    """`level` is that of the class which grants it."""

    level: Number = 0


class RawBuff(RawItem):
    """`images` is how many mirror images another module says that it has left.

    `id` comes only with `charges`.
    """

    changes_attack: bool = False
    images: Number = 0
    id: Name = ""
    charges: Number = 0


class _PrecisionDice(RawDice):
    """Precision damage that a feature rolls by itself. `feat`: the feature is a feat."""

    feature: RawItem = Field(default_factory=lambda: RawItem(name=""))
    feat: bool = False

    @property
    def is_sneak_attack(self) -> bool:
        """A homebrew class feature need not say "sneak"."""
        if known := FEATURES.find(self.feature):
            return known == "sneak_attack"
        return not self.feat or "sneak" in english_name(self.feature).casefold()


class RawTraits(RawSheet):
    """`features` are those that are not feats. Senses are in feet, but for the text of the others.

    loses_dexterity: the system has taken Dexterity out of its AC, for whatever reason.
    dodge_bonus: the dodge bonuses that went with it. `max_dex` is its armour's limit.
    totally_concealed: which kind the condition `concealed` is, which a module adds.
    """

    features: Annotated[tuple[_Feature, ...], Field(max_length=500)] = ()
    buffs: Annotated[tuple[RawBuff, ...], Field(max_length=500)] = ()
    loses_dexterity: bool = False
    dodge_bonus: Number = 0
    max_dex: Number | None = None
    totally_concealed: bool = False
    see_invisibility: bool = False
    true_seeing: Number = 0
    blindsight: Number = 0
    other_senses: Name = ""
    sneak: Annotated[tuple[_PrecisionDice, ...], Field(max_length=20)] = ()

    def traits(self) -> Traits:
        in_text = self._senses_in_text()
        abilities = ABILITIES.keys_of((*self.feats, *self.features)) | in_text.abilities
        if self.see_invisibility:
            abilities |= {"see_invisibility"}
        traits = read_traits(self.conditions, abilities, BUFFS.keys_of(self.buffs))
        if self.loses_dexterity and traits.conditions.isdisjoint(_LOSES_DEXTERITY):
            traits = traits.under("denied_dexterity")
        own_dex_mod = None
        if self.dexterity and self.has(*_NO_DEXTERITY):
            own_dex_mod = self.dexterity.modifier("pathfinder")
        rogue = (one.level for one in self.features if FEATURES.find(one) == "sneak_attack")
        return replace(
            traits,
            blindsight=self.blindsight or in_text.blindsight,
            true_seeing=self.true_seeing or in_text.true_seeing or traits.true_seeing,
            included=self._included(),
            withheld_dexterity=self._withheld(self.dex_mod if own_dex_mod is None else own_dex_mod),
            own_dex_mod=own_dex_mod,
            rogue_level=sum(rogue),
            uncanny_level=self._uncanny_level() if traits.has("improved_uncanny_dodge") else 0,
        )

    def sneak_dice(self) -> Dice | None:
        """Sneak attack dice from several classes stack."""
        groups = [dice for dice in self.sneak if dice.number and dice.is_sneak_attack]
        if not groups:
            return self._sneak_dice_in_a_name()
        faces = groups[0].faces
        return Dice(sum(dice.number for dice in groups if dice.faces == faces), faces)

    def _sneak_dice_in_a_name(self) -> Dice | None:
        """An imported monster has no action for them, but a feature such as "sneak attack +2d6"."""
        names = map(english_name, (*self.features, *self.feats))
        found = next(filter(None, map(_SNEAK_ATTACK.search, names)), None)
        return Dice(int(found[1]), int(found[2])) if found else None

    def miss_chance(self) -> int:
        if not self.has("concealed"):
            return 0
        # The module that has this condition sets it for blur and displacement too.
        if BUFFS.keys_of(self.buffs) & {"blur", "displacement"}:
            return 0
        return TOTAL if self.totally_concealed else PARTIAL

    def images(self) -> int:
        return min(MAX_IMAGES, max((0, *(buff.images for buff in self.buffs))))

    def _included(self) -> frozenset[Included]:
        included = _IN_THE_TOTALS
        if self.has(*_NO_DEXTERITY):
            included |= {"no_dexterity"}
        # The Invisibility buff of the pf-content module has the +2 to hit built in.
        to_hit = (buff for buff in self.buffs if buff.changes_attack)
        if BUFFS.keys_of(to_hit) & {"invisibility", "greater_invisibility"}:
            included |= {"attacker_invisible"}
        return included

    def _withheld(self, dex_mod: int) -> int:
        if not self.loses_dexterity:
            return 0
        dexterity = dex_mod if self.max_dex is None else min(dex_mod, self.max_dex)
        return max(0, dexterity) + self.dodge_bonus

    def _uncanny_level(self) -> int:
        """The levels of the classes that grant uncanny dodge stack."""
        levels: dict[Ability | None, int] = {}
        for feature in self.features:
            key = ABILITIES.find(feature)
            levels[key] = levels.get(key, 0) + feature.level
        return max(levels.get("uncanny_dodge", 0), levels.get("improved_uncanny_dodge", 0))

    def _senses_in_text(self) -> Traits:
        """Imported monsters have their senses only as text, or as the names of features."""
        named = (english_name(one) for one in self.features if FEATURES.find(one) == "blindsight")
        return _read_senses("; ".join((self.other_senses, *named)))


@lru_cache(maxsize=256)
def _read_senses(text: str) -> Traits:
    """Such as "blindsight 30 ft., see invisibility". A sense with no range has its usual one."""
    text = text.casefold()

    def feet(sense: str, usual: int) -> int:
        if not (found := re.search(sense + _RANGE, text)):
            return 0
        return round(int(found[1] or 0) * (METRES_TO_FEET if found[2] else 1)) or usual

    return Traits(
        abilities=frozenset(key for key, words in _SENSES.items() if re.search(words, text)),
        blindsight=feet("blindsight", BLINDSIGHT_FEET),
        true_seeing=feet("true ?seeing", TRUE_SEEING_FEET),
    )
