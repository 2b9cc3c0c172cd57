"""A creature's defences against damage, from the sheet's rows, its free text and its features."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from heft.rules.defences import NO_DEFENCES, Defences, Pool, combined
from heft.sheets import defences as read
from heft.sheets.items import plain_name
from heft.sheets.systems.d35e.facts import DefenceRow, Facts
from heft.sheets.systems.d35e.stock import BUFFS
from heft.sheets.vocabulary import creature_types, damage_types
from heft.sheets.wards import PROTECTION_FROM_ARROWS, ward

_IMMUNE_BY_NAME = {"amorphous": "critical", "magicimmunity": "magic", "immunitytopsionics": "magic"}


def defences_of(sheet: Facts) -> Defences:
    ghostly = ("incorporeal",) if sheet.incorporeal else ()
    own = Defences(
        types=creature_types(sheet.creature_type, sheet.subtypes, *ghostly),
        pools=tuple(Pool(one.id, math.floor(one.left)) for one in sheet.pools if one.left >= 1),
    )
    # The bestiary's vampire spawn is known only by its name.
    names = (sheet.source_name or sheet.actor_name, *(f.original or f.name for f in sheet.feats))
    found = (
        *_reductions(sheet),
        *(
            ward(PROTECTION_FROM_ARROWS, Pool(one.id, math.floor(one.left)))
            for one in sheet.pools
            if one.item and BUFFS.find(one.item) == "protection_from_arrows"
        ),
        *(one for row in sheet.energy for one in _against_energy(sheet, row)),
        _regeneration(sheet),
        read.read_reduction(sheet.dr_text),
        read.read_resistance(sheet.resistances),
        read.read_immunity(sheet.immunities),
        read.read_vulnerability(sheet.vulnerabilities),
        read.read_hardness(sheet.hardness) if sheet.hardness else NO_DEFENCES,
        *map(_feature, names),
    )
    stated = [one for one in found if one is not NO_DEFENCES and one != NO_DEFENCES]
    return combined(own, *stated) if stated else own


def _pool_of(sheet: Facts, row: DefenceRow, immunity: bool) -> str:
    """The pool that gives a combined row its amount, or its immunity.

    A buff whose pool was never filled works in the system as if it had none, and so it does here.
    """

    def gives(own: DefenceRow) -> bool:
        if immunity:
            return "immunity" in own.marks
        return own.amount is None or own.amount >= (row.amount or 0)

    pools = (pool for pool in sheet.pools if pool.left >= 1)
    return next((p.id for p in pools for own in p.rows if own.type == row.type and gives(own)), "")


def _reductions(sheet: Facts) -> Iterator[Defences]:
    """Its damage reduction. "Good and silver" is two rows, and "good or silver" marks them `or`."""
    rows = [row for row in sheet.dr if row.amount or "immunity" in row.marks]
    alternatives = [row.type for row in rows if "or" in row.marks]
    for row in rows:
        total = "immunity" in row.marks
        yield read.reduction_row(
            None if total else row.amount,
            alternatives if "or" in row.marks else [row.type],
            either=True,
            pool=_pool_of(sheet, row, total),
        )


def _against_energy(sheet: Facts, row: DefenceRow) -> Iterator[Defences]:
    if row.amount:
        yield read.resistance_row(row.amount, row.type, _pool_of(sheet, row, immunity=False))
    if "immunity" in row.marks:
        yield read.resistance_row(None, row.type, _pool_of(sheet, row, immunity=True))
    if "vulnerable" in row.marks:
        yield read.read_vulnerability(row.type)
    if "half" in row.marks:
        yield Defences(halved=damage_types(row.type))


def _regeneration(sheet: Facts) -> Defences:
    """Its regeneration. With no row marked lethal, as in the bestiary, the GM is asked what is."""
    if sheet.regeneration < 1:
        return NO_DEFENCES
    rows = (*sheet.dr, *sheet.energy)
    lethal = " or ".join(row.type.removeprefix("energy-") for row in rows if "lethal" in row.marks)
    points = math.floor(sheet.regeneration)
    return read.read_regeneration(f"{points} ({lethal})" if lethal else str(points))


def _feature(name: str) -> Defences:
    """What a feature's name, such as "Immunity to fire", says. An unknown name asks nothing."""
    if immune := _IMMUNE_BY_NAME.get(plain_name(name)):
        return Defences(immune=(immune,))
    if kind := re.fullmatch(r"immun(?:e|ity) to (.+?)( \(\w+\))?", name, re.IGNORECASE):
        return replace(read.read_immunity(kind[1]), unread=())
    return read.read_feature(name)
