"""The raw facts of a creature's sheet, as the module's adapter sends them."""

from typing import Annotated, Literal

from pydantic import Field

from heft.rules.body import Size
from heft.sheets.d20_raw import RawSheet
from heft.sheets.items import Items, RawItem
from heft.sheets.raw import Amount, Name, Number, Raw
from heft.sheets.systems.d35e.parts import Count
from heft.sheets.systems.d35e.routines import FullAttack, ListedWeapon


class DefenceRow(Raw):
    """A row of damage reduction or of energy resistance. A pool's has no `amount` for a formula."""

    type: Name
    amount: Amount | None = None
    marks: frozenset[Literal["or", "immunity", "vulnerable", "half", "lethal"]] = frozenset()


DefenceRows = Annotated[tuple[DefenceRow, ...], Field(max_length=100)]


class RawPool(Raw):
    id: Name
    item: RawItem | None = None
    left: Amount
    rows: DefenceRows


class ItemChange(Raw):
    """A number that an item adds. It has no `amount` if its formula could not be worked out."""

    item: RawItem
    amount: Number | None
    optional: bool = False


ItemChanges = Annotated[tuple[ItemChange, ...], Field(max_length=100)]


class Facts(RawSheet):
    """A creature's sheet.

    dr, energy: the system's combined rows, which count none of the free text.
    ac_changes: the rows of the defence dialog. An `optional` one has a box there.
    deflections: the deflection bonuses that are in the AC totals.
    dodge_bonus: the dodge bonuses of its items, which are in the totals unless Dexterity is lost.
    concealments: the items' shares of `concealment`, which is their sum with the sheet's own.
    dexterity_flags: what its items do to the Dexterity in its AC totals.
    """

    size: Size
    shape: Name = ""  # the name of its active shapechange buff
    shapechanged: bool = False  # all that a sheet stored by an earlier release says of that
    buffs: Items = ()
    reach: Name | float = ""
    reach_weapon: bool = False
    strikes_near: bool = True
    creature_type: Name = ""
    subtypes: Name = ""
    alignment: Name = ""
    incorporeal: bool = False

    dr: DefenceRows = ()
    energy: DefenceRows = ()
    pools: Annotated[tuple[RawPool, ...], Field(max_length=100)] = ()
    dr_text: Name = ""
    resistances: Name = ""
    immunities: Name = ""
    vulnerabilities: Name = ""
    hardness: Amount = 0
    regeneration: Amount = 0
    fortification: Amount = 0
    power_resistance: Amount = 0  # only in a world where it is not spell resistance

    concealment: Amount = 0
    concealments: ItemChanges = ()
    ac_changes: ItemChanges = ()
    deflections: Annotated[tuple[Number, ...], Field(max_length=100)] = ()
    dodge_bonus: Number = 0
    dexterity_flags: frozenset[Literal["loseDexToAC", "uncannyDodge"]] = frozenset()
    max_dex: Amount | None = None
    tumble: Amount = 0

    blindsight: Amount = 0
    true_seeing: Amount = 0
    senses: Name = ""
    levels: dict[Name, Number] = Field(default_factory=dict, max_length=20)
    sneak_dice: Count = 0
    weapons: Annotated[tuple[ListedWeapon, ...], Field(max_length=100)] = ()
    full_attacks: Annotated[tuple[FullAttack, ...], Field(max_length=100)] = ()
