"""Reads a creature that is typed as a stat block prints it, for scripts and the practice table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from heft.rules.body import Size
from heft.rules.d20 import Target
from heft.rules.defences import Defences, combined
from heft.rules.settings import Edition
from heft.rules.situational import Bonus, fighting_defensively
from heft.rules.traits import TRUE_SEEING_FEET, Traits
from heft.sheets import defences
from heft.sheets.d20 import completed
from heft.sheets.items import Catalogue, RawItem, plain_name
from heft.sheets.quantity import Unreadable
from heft.sheets.traits import BUFF_NAMES, STATUSES, abilities_named, read_traits
from heft.sheets.vocabulary import creature_types

CREATURE_TYPES = (
    "aberration",
    "animal",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "giant",
    "humanoid",
    "magical beast",
    "monstrous humanoid",
    "ooze",
    "outsider",
    "plant",
    "undead",
    "vermin",
)
# A stat block's AC holds none of these, so the rules count each one.
CONDITIONS = (
    "flat-footed",
    "helpless",
    "pinned",
    "grappled",
    "stunned",
    "cowering",
    "blind",
    "prone",
    "invisible",
    "invisible until it attacks",
    "blur",
    "displacement",
    "blink",
    "fighting defensively",
    "total defence",
    "dodging",
)
BLINDSIGHT_FEET = 60  # where the stat block gives no range

_BUFFS = Catalogue(BUFF_NAMES)
_BY_PLAIN_NAME = {
    **{plain_name(name): name for name in CONDITIONS},
    "blurred": "blur",
    "displaced": "displacement",
    "blinking": "blink",
    "greaterinvisibility": "invisible",
    "invisibility": "invisible until it attacks",
    "totaldefense": "total defence",
    "dodge": "dodging",
    "asleep": "helpless",
    "bound": "helpless",
}
_GUARD = fighting_defensively(tumble_ranks=0)
_DODGE_BONUSES = {
    "fighting defensively": Bonus("fighting defensively", _GUARD, type="dodge"),
    "dodging": Bonus("Dodge", 1, "dodged", "dodge"),
}


def read_condition(text: str) -> str:
    """One of `CONDITIONS`, from any of its usual names: "Paralyzed" gives "helpless"."""
    name = plain_name(text)
    name = plain_name(STATUSES.get(name, name))
    if name not in _BY_PLAIN_NAME:
        raise Unreadable(text, f"is no condition that Heft counts: use {', '.join(CONDITIONS)}")
    return _BY_PLAIN_NAME[name]


def checked_type(text: str) -> str:
    """The text as it is, if it names a creature type. Subtypes may follow in brackets."""
    if not creature_types(text) and plain_name(text) not in map(plain_name, CREATURE_TYPES):
        raise Unreadable(text, f"is no creature type: use {', '.join(CREATURE_TYPES)}")
    return text


def _range_of(sense: str, feats: Iterable[str], usual: int) -> int:
    """The feet in "Blindsight 30 ft.", or 0 if no feat names that sense."""
    named = (re.search(r"[0-9]{1,4}", feat) for feat in feats if plain_name(feat) == sense)
    return max((int(feet[0]) if feet else usual for feet in named), default=0)


def traits_of(conditions: Sequence[str], feats: Sequence[str]) -> Traits:
    """The traits for some of `CONDITIONS`, and for `feats`, which hold features and senses too."""
    buffs = _BUFFS.keys_of(RawItem(name=name) for name in conditions)
    if "invisible" in conditions:
        buffs |= {"greater_invisibility"}
    if "invisible until it attacks" in conditions:
        buffs |= {"invisibility"}
    return replace(
        read_traits(conditions, abilities_named(feats), buffs),
        blindsight=_range_of("blindsight", feats, BLINDSIGHT_FEET),
        true_seeing=_range_of("trueseeing", feats, TRUE_SEEING_FEET),
    )


def feature_defences(name: str) -> Defences:
    if plain_name(name) == "amorphous":
        return Defences(immune=("critical", "precision"))
    return defences.read_feature(name)


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """What a stat block says of a creature beside its AC. `kinds` are its type and subtypes."""

    size: Size | None = None
    kinds: Sequence[str] = ()
    dex_mod: int = 0
    con: int | None = 10
    dr: str = ""
    resist: str = ""
    immune: str = ""
    vulnerable: str = ""
    regeneration: str = ""
    hardness: int = 0
    conditions: Sequence[str] = ()
    feats: Sequence[str] = ()

    def defences(self) -> Defences:
        return combined(
            Defences(types=creature_types(*self.kinds), hardness=self.hardness),
            defences.read_reduction(self.dr),
            defences.read_resistance(self.resist),
            defences.read_immunity(self.immune),
            defences.read_vulnerability(self.vulnerable),
            defences.read_regeneration(self.regeneration),
            *map(feature_defences, self.feats),
        )

    def target(self, edition: Edition, armoured: Target) -> Target:
        """The creature as a target. `armoured` has its ACs, and whatever else is known already."""
        conditions = self.conditions
        target = replace(
            armoured,
            traits=traits_of(conditions, self.feats),
            defences=self.defences(),
            prone="prone" in conditions,
            total_defence=2 * _GUARD if "total defence" in conditions else 0,
            bonuses=tuple(bonus for name, bonus in _DODGE_BONUSES.items() if name in conditions),
        )
        return completed(edition, target, self.size, self.dex_mod, self.con)
