"""A Pathfinder creature's conditions, feats, buffs and senses, and its sneak attack dice."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from heft.rules.dice import Dice
from heft.rules.sight import PARTIAL, TOTAL
from heft.rules.traits import TRUE_SEEING_FEET, Ability, Included, Traits
from heft.sheets.d20 import RawDice, RawSheet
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
_RANGED_SENSE = re.compile(r"(blindsight|true ?seeing)[\s:(]*(\d{1,4})?\s*(m\b)?")
_SENSE_ABILITIES: dict[Ability, re.Pattern[str]] = {
    "see_invisibility": re.compile(r"see invisib"),
    "all_around_vision": re.compile(r"all.around vision"),
}


class _Feature(RawItem):
    """`level` is that of the class which grants it."""

    level: Number = 0


class _Buff(RawItem):
    """`images` is how many mirror images another module says that it has left."""

    changes_attack: bool = False
    images: Number = 0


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
    totally_concealed: which kind the condition `concealed` is, which a module adds.
    """

    features: Annotated[tuple[_Feature, ...], Field(max_length=500)] = ()
    buffs: Annotated[tuple[_Buff, ...], Field(max_length=500)] = ()
    loses_dexterity: bool = False
    totally_concealed: bool = False
    see_invisibility: bool = False
    true_seeing: Number = 0
    blindsight: Number = 0
    other_senses: Name = ""
    sneak: Annotated[tuple[_PrecisionDice, ...], Field(max_length=20)] = ()

    def traits(self) -> Traits:
        abilities = ABILITIES.keys_of((*self.feats, *self.features))
        traits = read_traits(self.conditions, abilities, BUFFS.keys_of(self.buffs))
        if self.loses_dexterity and traits.conditions.isdisjoint(_LOSES_DEXTERITY):
            traits = traits.under("denied_dexterity")
        rogue = (one.level for one in self.features if FEATURES.find(one) == "sneak_attack")
        return replace(
            self._with_senses(traits),
            included=self._included(),
            rogue_level=sum(rogue),
            uncanny_level=self._uncanny_level() if traits.has("improved_uncanny_dodge") else 0,
        )

    def sneak_dice(self) -> Dice | None:
        """Sneak attack dice from several classes stack."""
        groups = [dice for dice in self.sneak if dice.number and dice.is_sneak_attack]
        if not groups:
            return None
        faces = groups[0].faces
        return Dice(sum(dice.number for dice in groups if dice.faces == faces), faces)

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

    def _uncanny_level(self) -> int:
        """The levels of the classes that grant uncanny dodge stack."""
        levels: dict[Ability | None, int] = {}
        for feature in self.features:
            key = ABILITIES.find(feature)
            levels[key] = levels.get(key, 0) + feature.level
        return max(levels.get("uncanny_dodge", 0), levels.get("improved_uncanny_dodge", 0))

    def _with_senses(self, traits: Traits) -> Traits:
        """Imported monsters have their senses only as text, or as the names of features."""
        named = (english_name(one) for one in self.features if FEATURES.find(one) == "blindsight")
        text = "; ".join((self.other_senses, *named)).casefold()
        stated = {"blindsight": self.blindsight, "trueseeing": self.true_seeing}
        usual = {"blindsight": BLINDSIGHT_FEET, "trueseeing": TRUE_SEEING_FEET}
        for name, number, in_metres in _RANGED_SENSE.findall(text):
            sense = name.replace(" ", "")
            feet = round(int(number or 0) * (METRES_TO_FEET if in_metres else 1))
            stated[sense] = stated[sense] or feet or usual[sense]
        more = {key for key, words in _SENSE_ABILITIES.items() if words.search(text)}
        if self.see_invisibility:
            more.add("see_invisibility")
        has_feature = "blindsight" in FEATURES.keys_of(self.features)
        return replace(
            traits,
            abilities=traits.abilities | more,
            blindsight=stated["blindsight"] or (BLINDSIGHT_FEET if has_feature else 0),
            true_seeing=stated["trueseeing"] or traits.true_seeing,
        )
