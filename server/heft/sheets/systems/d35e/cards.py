"""The raw facts of a rolled card, as the module's adapter sends them."""

from typing import Annotated

from pydantic import Field

from heft.rules.d20 import D20Roll
from heft.sheets.d20_raw import RawD20
from heft.sheets.items import RawItem
from heft.sheets.raw import MAX_ATTACKS, Amount, Name, Names, Number, Raw
from heft.sheets.spells import SpellText
from heft.sheets.systems.d35e.arms import Ammunition, Arms, RawAttackBypass
from heft.sheets.systems.d35e.facts import ItemChanges
from heft.sheets.systems.d35e.parts import Count, Parts
from heft.sheets.systems.d35e.stock import BUFFS, STATUS_BUFFS

_Multiplier = Annotated[int, Field(ge=1, le=20)]


class RawRow(Raw):
    """One attack of the system's card. `buff_bonuses` are the buffs' shares of its attack roll."""

    label: Name = ""
    attack: RawD20
    threat: Number
    multiplier: _Multiplier
    confirmation: RawD20 | None = None
    buff_bonuses: ItemChanges = ()
    damage: Parts
    critical: Parts | None = None
    arrows: Annotated[tuple[Parts, ...], Field(max_length=MAX_ATTACKS)] = ()

    def d20s(self) -> tuple[D20Roll, D20Roll | None]:
        """The attack roll and its confirmation, less what an invisibility buff has put in them.

        The rules add that bonus where it is due.
        """
        unseen = sum(
            bonus.amount or 0
            for bonus in self.buff_bonuses
            if STATUS_BUFFS.find(bonus.item) == "invisible"
            or BUFFS.find(bonus.item) in ("invisibility", "greater_invisibility", "blink")
        )
        confirmation = self.confirmation.read().plus(-unseen) if self.confirmation else None
        return self.attack.read().plus(-unseen), confirmation


class RawSpell(Raw):
    """A spell or a power, or an item that was made from one, such as a wand.

    save_line, save_type: the printed line, and the system's id for it, such as "willhalf".
    resistible: its box for spell resistance or power resistance is ticked.
    duration, range, template: the system's ids, such as "inst", "touch" and "cone".
    alternative: it has alternative damage, which keeps the system's own button.
    augmented: the power points that were spent beyond its cost.
    """

    item: RawItem
    item_type: Name = "spell"
    text: SpellText = ""
    caster_level: Number | None = None
    save_line: Name = ""
    save_type: Name = ""
    dc: Number | None = None
    resistible: bool = False
    school: Name = ""
    descriptors: Name = ""
    target: Name = ""
    duration: Name = ""
    range: Name = ""
    area: Name = ""
    template: Name = ""
    alternative: bool = False
    metamagic: Names = ()
    augmented: Number = 0


class RawUse(Raw):
    """One card of a weapon or a spell.

    charge, flanking, defensive: the dialog's boxes.
    ability: the one that adds to its damage, such as `str`. `attack_ability` adds to its roll.
    expertise: the points taken with Combat Expertise.
    routine: an id that the swings of one full-attack item share.
    tumble, grab: the attacker's ranks in Tumble, and the text of its Improved Grab.
    """

    weapon: Name
    ranged: bool = False
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    flanking: bool = False
    defensive: bool = False
    lance: bool = False
    brace: bool = False
    expertise: Annotated[int, Field(ge=0, le=100)] = 0
    ability: Name = ""
    attack_ability: Name = ""
    sneak_dice: Count = 0
    routine: Name = ""
    rows: Annotated[tuple[RawRow, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: RawAttackBypass = Field(default_factory=RawAttackBypass)
    arms: Arms = Field(default_factory=Arms)
    ammunition: Ammunition | None = None
    tumble: Amount = 0
    grab: Annotated[str, Field(max_length=1000)] | None = None
    spell: RawSpell | None = None
