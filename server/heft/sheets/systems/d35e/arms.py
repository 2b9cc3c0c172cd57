"""What an attack's weapon and ammunition are, and what they count as against defences."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from heft.rules.damage_types import MATERIALS
from heft.rules.defences import Weapon, fired
from heft.sheets.items import Catalogue, Items, RawItem
from heft.sheets.raw import Name, Number, Raw
from heft.sheets.vocabulary import qualities, words

SpecialWeapon = Literal["unarmed strike", "seeking", "merciful"]
_KINDS: Catalogue[SpecialWeapon] = Catalogue(
    {
        "unarmed strike": ("Unarmed Strike", "YVi1oyNxLKmocWjI", "4jHkdqExkZElo9xf"),
        "seeking": ("Seeking",),
        "merciful": ("Merciful",),
    }
)
# The monk level from which an unarmed strike counts as each.
KI_STRIKE = {"magic": 4, "lawful": 10, "adamantine": 16}
_NATURAL_WEAPON = re.compile(r"\b(arm|bite|claw|gore|pincer|slam|sting|tail|talon|tentacle)s?\b")

_Boxes = Annotated[dict[Name, bool | None], Field(max_length=20)]


def _ticked(boxes: dict[str, bool | None]) -> tuple[str, ...]:
    """The keys for boxes such as `good` and `isColdIronEquivalent`."""
    names = (name for name, ticked in boxes.items() if ticked)
    return qualities(*(name.removeprefix("is").removesuffix("Equivalent") for name in names))


class RawAttackBypass(Raw):
    """What an attack overcomes damage reduction with. A card's includes its ammunition."""

    enh: Number = 0
    incorporeal: bool = False
    material: _Boxes = Field(default_factory=dict)
    alignment: _Boxes = Field(default_factory=dict)


class Ammunition(Raw):
    item: RawItem
    enh: Number = 0
    material: _Boxes = Field(default_factory=dict)

    def read(self) -> Weapon:
        """Its enhancement and material. Stock arrows have no material, so their name is read."""
        name = words(self.item.original or self.item.name)
        named = qualities(*name, *map("".join, pairwise(name)))
        material = _ticked(self.material) or tuple(key for key in named if key in MATERIALS)
        return Weapon(max(0, self.enh), material)


class Arms(Raw):
    """An attack's weapon: its `item`, or else the attack's, and its `base`, such as "Longsword"."""

    item: RawItem = Field(default_factory=lambda: RawItem(name=""))
    base: Name = ""
    enh: Number = 0
    natural: bool = False
    enhancements: Items = ()
    monk_level: Number = 0

    @property
    def kinds(self) -> frozenset[SpecialWeapon]:
        return _KINDS.keys_of((self.item, RawItem(name=self.base), *self.enhancements))

    @property
    def is_claw(self) -> bool:
        return self.natural and not {"claw", "talon"}.isdisjoint(self._natural_weapons)

    @property
    def is_rake(self) -> bool:
        return bool(re.search(r"(?i)\brakes?\b", self.item.original or self.item.name))

    @property
    def _natural_weapons(self) -> list[str]:
        return _NATURAL_WEAPON.findall((self.item.original or self.item.name).casefold())

    def grabs(self, improved_grab: str | None) -> bool:
        """Whether this is an attack that the ability's text names. If it names none, any is."""
        if improved_grab is None or not self.natural:
            return False
        hit_with = re.search(r"\bhit\b[^.]*", improved_grab.casefold())
        named = set(_NATURAL_WEAPON.findall(hit_with[0])) if hit_with else set()
        return not named or not named.isdisjoint(self._natural_weapons)

    def read(
        self,
        bypass: RawAttackBypass,
        ammunition: Ammunition | None = None,
        spells: Iterable[int] = (),
    ) -> Weapon:
        """What it counts as. `spells` are the enhancement bonuses of magic fang and its like."""
        weapon = Weapon(max(0, bypass.enh, self.enh, *spells), natural=self.natural)
        weapon = weapon.also(*_ticked(bypass.material | bypass.alignment))
        if bypass.incorporeal:
            weapon = weapon.also("ghost_touch")
        if "unarmed strike" in self.kinds:
            weapon = weapon.also(*(key for key, n in KI_STRIKE.items() if self.monk_level >= n))
        return fired(weapon, ammunition.read()) if ammunition else weapon
