"""What the roller's browser stamps on a Pathfinder card, for a weapon or a spell."""

from typing import Annotated

from pydantic import Field

from heft.sheets.d20_raw import RawD20
from heft.sheets.raw import MAX_ATTACKS, Name, Number, Raw
from heft.sheets.spells import SpellText
from heft.sheets.systems.pf1.parts import MAX_HELPINGS, Rolls
from heft.sheets.systems.pf1.weapon import RawAmmunition, RawBypass, RawFeat, RawWeaponItem

# Whether an image was struck, by the result that Nevela's Automation Suite gave its own roll.
_STRUCK_IMAGE = {"realTarget": False, "imageHit": True, "nearMissImageDestroyed": True}


class RawChatAttack(Raw):
    """One attack of the card. Manyshot's arrow has no `attack` of its own."""

    label: Name = ""
    attack: RawD20 | None
    threat: Number | None = None
    confirmation: RawD20 | None = None
    damage: Rolls
    critical: Rolls = ()
    ammunition: RawAmmunition | None = None
    image: Name = ""

    @property
    def times(self) -> int:
        """The damage multiplier that a module has rolled already."""
        return 1 + min(MAX_HELPINGS, sum(roll.helpings for roll in self.damage[1:]))

    @property
    def struck_image(self) -> bool | None:
        return _STRUCK_IMAGE.get(self.image)


class RawCasting(Raw):
    """`text` is its description and notes. `target` and `save_line` are its printed lines.

    school, duration: ids, such as "nec" and "round".
    allows_resistance: a spell's own box. Other items have none.
    ability_type: a feature's: "ex", "su" or "sp".
    failed: the system's roll for arcane spell failure has lost the spell.
    needs_concentration: the card has a button for a check that is still to be rolled.
    """

    text: SpellText = ""
    allows_resistance: bool | None = None
    ability_type: Name = ""
    school: Name = ""
    target: Name = ""
    caster_level: Number = 0
    save_type: Name = ""
    save_line: Name = ""
    dc: Number = 0
    duration: Name = ""
    failed: bool = False
    needs_concentration: bool = False
    maximized: bool = False


class RawActionUse(Raw):
    """The GM's browser adds `item` and the attacker's `feats`, unless the item is gone."""

    weapon: Name
    item_type: Name
    action_type: Name
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    flanking: bool = False
    routine: Name = ""
    multiplier: Annotated[int, Field(ge=0, le=20)] | None = None
    multiplier_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    broken: bool = False
    armor_as_dr: bool = False
    splash: bool = False
    formula: Name = ""
    rows: Annotated[tuple[RawChatAttack, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: RawBypass | None = None
    item: RawWeaponItem | None = None
    feats: Annotated[tuple[RawFeat, ...], Field(max_length=500)] = ()
    spell: RawCasting | None = None

    def critical(self, row: RawChatAttack) -> tuple[int, int]:
        """The lowest threatening roll and the multiplier. A multiplier of 1 never threatens."""
        if row.threat is None or (self.multiplier or 1) < 2:
            return 20, 1
        if self.broken:
            return 20, 2
        return row.threat, (self.multiplier or 1) + self.multiplier_bonus
