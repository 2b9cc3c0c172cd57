"""A Pathfinder creature's defences against damage, from its sheet's fields, features and buffs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from heft.rules.defences import NO_DEFENCES, Defences, Pool, combined
from heft.sheets import defences as text
from heft.sheets.items import RawItem, plain_name
from heft.sheets.raw import Amount, Name, Names, Number, Raw
from heft.sheets.systems.pf1.compendium import BUFFS, english_name
from heft.sheets.systems.pf1.traits import RawBuff
from heft.sheets.vocabulary import creature_types
from heft.sheets.wards import PROTECTION_FROM_ARROWS, STONESKIN, ward

# The system's ids of materials that count as another against damage reduction.
TREATED_AS = {
    "mithral": "silver",
    "silversheen": "silver",
    "sunsilver": "silver",
    "nexavaranSteel": "cold iron",
}
_AMORPHOUS = Defences(immune=("critical", "precision"))


class _Row(Raw):
    """`amount` is text if it is a formula that has no value. `either`: "or", and not "and"."""

    amount: Amount | Name
    types: Annotated[tuple[Name, ...], Field(max_length=10)] = ()
    either: bool = True


_Entries = Annotated[tuple[Name | _Row, ...], Field(max_length=100)]


class RawDefences(Raw):
    """`creature_types` has types and subtypes. Each list may hold both ids and free text."""

    creature_types: Names = ()
    dr: _Entries = ()
    resistances: _Entries = ()
    immunities: Names = ()
    condition_immunities: Names = ()
    vulnerabilities: Names = ()
    hardness: Number = 0
    regeneration: Name = ""


def read_defences(
    sheet: RawDefences, features: Sequence[RawItem], buffs: Sequence[RawBuff], incorporeal: bool
) -> Defences:
    """All of a creature's defences. `incorporeal`: it has that condition."""
    found = [one for one in _each(sheet, features, buffs) if one is not NO_DEFENCES]
    types = creature_types(*sheet.creature_types, *(["incorporeal"] if incorporeal else []))
    own = Defences(types=types, hardness=max(0, sheet.hardness))
    return combined(own, *found) if found else own


def _each(
    sheet: RawDefences, features: Sequence[RawItem], buffs: Sequence[RawBuff]
) -> Iterator[Defences]:
    yield from map(_reduction, sheet.dr)
    for entry in sheet.resistances:
        yield from _resistances(entry)
    if sheet.immunities:
        yield text.read_immunity(*sheet.immunities)
    if sheet.condition_immunities:
        # Imported monsters list "critical hits" and "undead traits" here. What cannot be read in
        # this list is a condition, and no reason to ask.
        listed = text.read_immunity(*sheet.condition_immunities)
        doubtful = tuple(question for question in listed.unread if question.kinds)
        yield Defences(immune=listed.immune, types=listed.types, unread=doubtful)
    if sheet.vulnerabilities:
        yield text.read_vulnerability(*sheet.vulnerabilities)
    if sheet.regeneration:
        yield text.read_regeneration(sheet.regeneration)
    for name in _whole_names(features):
        plain = plain_name(name)
        if plain == "amorphous":
            yield _AMORPHOUS
        elif plain != "regeneration" or not sheet.regeneration:
            yield text.read_feature(name.rpartition(":")[2])
    yield from map(_of_buff, buffs)


def _of_buff(buff: RawBuff) -> Defences:
    """The system's buffs cannot grant a defence, so their names are all that tells of one."""
    name = english_name(buff)
    plain = plain_name(name)
    if plain == "stoneskin":
        return ward(STONESKIN, Pool(buff.id, buff.charges))
    if BUFFS.find(buff) == "protection_from_arrows":
        return ward(PROTECTION_FROM_ARROWS, Pool(buff.id, buff.charges))
    # These names give no amount, and at most hint at the energy, so the GM is asked.
    if plain.startswith("resistenergy"):
        return text.read_resistance(name.replace(",", ""))
    if plain.startswith("protectionfromenergy"):
        return text.read_immunity(name.replace(",", ""))
    return NO_DEFENCES


def _reduction(entry: str | _Row) -> Defences:
    if isinstance(entry, str):
        return text.read_reduction(entry)
    types = [TREATED_AS.get(name, name) for name in entry.types]
    return text.reduction_row(entry.amount, types, entry.either)


def _resistances(entry: str | _Row) -> list[Defences]:
    if isinstance(entry, str):
        return [text.read_resistance(entry)]
    # A row with two energies is the sheet's way to give one figure for both.
    return [text.resistance_row(entry.amount, energy) for energy in entry.types]


def _whole_names(features: Sequence[RawItem]) -> Iterator[str]:
    """The importer cuts "Regeneration 2 (good weapons, silver weapons)" in two at the comma."""
    names = [english_name(feature) for feature in features]
    for name, following in pairwise((*names, "")):
        cut = name.count("(") > name.count(")") and following.count(")") > following.count("(")
        yield f"{name}, {following}" if cut else name
