"""What a Pathfinder weapon and its ammunition count as, and which weapon it is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from heft.rules.defences import Weapon, fired
from heft.sheets.items import RawItem, plain_name
from heft.sheets.raw import Name, Names, Raw
from heft.sheets.systems.pf1.compendium import WEAPON_FOCUS, english_name
from heft.sheets.systems.pf1.defences import TREATED_AS
from heft.sheets.vocabulary import qualities, squashed

MAX_ENHANCEMENT = 100

_QUALITY = re.compile(
    r"\b(?:silver(?:ed)?|mithral|cold[ -]?iron|adamantine|(?:un)?holy|axiomatic|anarchic"
    r"|ghost[ -]?touch)\b"
)
_BONUS = re.compile(r"(?:^|[\s(])\+(\d)\b")
_LINK = re.compile(r"@\w+\[([^\]]*)\](?:\{([^}]*)\})?")
# Older sheets give thrown weapons the action type of a bow.
_THROWN = re.compile(r"axe|chakram|club|dagger|dart|hammer|javelin|knife|rock|spear|trident")

_Alignments = Annotated[dict[Name, bool | None], Field(max_length=20)]


class _ItemBypass(Raw):
    subType: Name | None = None
    alignments: _Alignments = Field(default_factory=dict)


class RawBypass(Raw):
    """The action's fields that overcome damage reduction, under the system's own names."""

    enhancementBonus: Annotated[float, Field(ge=-MAX_ENHANCEMENT, le=MAX_ENHANCEMENT)] = 0
    normalMaterial: Name | None = None
    addonMaterial: Names = ()
    alignments: _Alignments = Field(default_factory=dict)
    item: _ItemBypass

    @property
    def natural(self) -> bool:
        return self.item.subType == "natural"

    def names(self) -> list[str]:
        """Its materials and alignments. An action's alignment that is left blank is its item's."""
        chosen = {key: on for key, on in self.alignments.items() if on is not None}
        aligned = [key for key, on in (self.item.alignments | chosen).items() if on]
        return [self.normalMaterial or "", *self.addonMaterial, *aligned]


class _ItemWithRemarks(RawItem):
    """`remarks` are its tags, flags and notes, where people put what has no field."""

    remarks: Annotated[tuple[Name, ...], Field(max_length=40)] = ()

    def says(self, word: str) -> bool:
        """Whether its name or a remark has this word."""
        return any(word in _words(text) for text in (self.name, self.original, *self.remarks))


class RawAmmunition(_ItemWithRemarks):
    """`material` is from a flag, and `enhancement` is a module's formula."""

    material: Name = ""
    enhancement: Name = ""


class RawWeaponItem(_ItemWithRemarks):
    """The item behind an action. `action_materials` are those that the action sets for itself."""

    base_types: Names = ()
    brace: bool = False
    action_materials: Names = ()

    @property
    def kinds(self) -> list[str]:
        """Its base types, or else its names."""
        names = self.base_types or (english_name(self), self.name)
        return [squashed(name) for name in names]

    @property
    def is_lance(self) -> bool:
        names = (english_name(self), *self.base_types)
        return any(re.search(r"(?<!fire )\blance\b", name, re.IGNORECASE) for name in names)

    @property
    def is_holy_water(self) -> bool:
        """It burns with an energy that has no type on the sheet, and harms the incorporeal."""
        return plain_name(english_name(self)) in ("holywater", "unholywater")

    @property
    def is_claw(self) -> bool:
        return any(re.search("claw|talon", kind) for kind in self.kinds)


class RawFeat(RawItem):
    """`weapon` is the choice that a module keeps for Weapon Focus."""

    weapon: Name = ""


def has_focus(feats: Sequence[RawFeat], item: RawWeaponItem) -> bool:
    """False only if each Weapon Focus names its weapon, and none names this one."""
    choices = [_choice(feat) for feat in feats if _is_weapon_focus(feat)]
    names = {*item.kinds, squashed(item.name), squashed(item.original)} - {""}
    return not choices or any(one in name or name in one for one in choices for name in names)


def _is_weapon_focus(feat: RawFeat) -> bool:
    return feat.source == WEAPON_FOCUS or plain_name(english_name(feat)).startswith("weaponfocus")


def _choice(feat: RawFeat) -> str:
    """The weapon that a Weapon Focus names, or blank. "(Combat)" is the feat's own tag."""
    _, *named = re.split(r"[(\[:,–—]| - ", feat.name, maxsplit=1)
    return squashed(feat.weapon or "".join(named)).replace("combat", "")


def counts_as(
    bypass: RawBypass, item: RawWeaponItem, shoots: bool, ammunition: RawAmmunition | None = None
) -> Weapon:
    """What a weapon counts as against defences. `shoots`: its action is of a bow's type."""
    # A "silver dragon's bite" is not silver, and nor is a "sword of the silver flame".
    name = "" if bypass.natural else re.split(r" of ", english_name(item), flags=re.IGNORECASE)[0]
    weapon = _weapon(int(bypass.enhancementBonus), name, (*bypass.names(), *item.remarks))
    if item.says("ghosttouch"):
        weapon = weapon.also("ghost_touch")
    if item.is_holy_water:
        return weapon.also("magic")
    if bypass.natural:
        return replace(weapon, natural=True)
    if not shoots or (ammunition is None and any(map(_THROWN.search, item.kinds))):
        return weapon
    # Ammunition has no field for a material, so people give the bow an action for each kind.
    return fired(weapon, _missile(ammunition).also(*_qualities(item.action_materials)))


def _missile(ammunition: RawAmmunition | None) -> Weapon:
    if ammunition is None:
        return Weapon()
    stated = re.fullmatch(r"\+?(\d{1,2})", ammunition.enhancement.strip())
    name = f"{english_name(ammunition)} {ammunition.name}"
    return _weapon(
        int(stated[1]) if stated else 0, name, (ammunition.material, *ammunition.remarks)
    )


@lru_cache(maxsize=1024)
def _weapon(enhancement: int, name: str, stated: tuple[str, ...]) -> Weapon:
    """The name counts too, since an imported "+1 cold iron longsword" may have no field set."""
    in_name = _BONUS.search(name)
    found = _qualities((*stated, *_QUALITY.findall(name.casefold())))
    return Weapon(max(0, enhancement or (int(in_name[1]) if in_name else 0)), found)


def _qualities(names: Sequence[str]) -> tuple[str, ...]:
    return qualities(*(TREATED_AS.get(name, name) for name in names), mithral_is_silver=True)


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    """Its words and its pairs of words, joined. A link counts by its label, or else its target."""
    plain = re.findall(r"[^\W_]+", _LINK.sub(lambda link: link[2] or link[1], text).casefold())
    return frozenset((*plain, *map("".join, pairwise(plain))))
