"""A creature's AC: the totals as the printed rules have them, and what its defence dialog adds."""

from collections.abc import Iterator

from heft.rules.grapple import PATHFINDER_DEX_MOD
from heft.rules.situational import Bonus
from heft.sheets.systems.d35e.facts import Facts
from heft.sheets.systems.d35e.stock import AC_BOXES


def with_printed_totals(sheet: Facts) -> Facts:
    """With a grappled creature's Dexterity given back, and no Dexterity bonus in flat-footed AC.

    The system adds the modifier to that total for uncanny dodge, which the rules count themselves.
    """
    wrongly_lost = sheet.has("grappled") and not sheet.has("helpless", "paralyzed")
    keeps_uncannily = "uncannyDodge" in sheet.dexterity_flags
    if not (wrongly_lost or keeps_uncannily):
        return sheet
    denied = _loses_dexterity(sheet)

    def in_ac(dex_mod: int) -> int:
        most = 0 if denied else dex_mod if sheet.max_dex is None else int(sheet.max_dex)
        return min(dex_mod, most)

    dex_mod = sheet.dex_mod - (PATHFINDER_DEX_MOD if wrongly_lost else 0)
    regained = in_ac(dex_mod) - in_ac(sheet.dex_mod)
    flat_footed = sheet.flat_footed_ac + min(0, dex_mod) - min(0, sheet.dex_mod)
    if keeps_uncannily and not denied:
        flat_footed -= in_ac(sheet.dex_mod)
    totals = {"ac": sheet.ac + regained, "touch_ac": sheet.touch_ac + regained}
    return sheet.model_copy(update=totals | {"flat_footed_ac": flat_footed, "dex_mod": dex_mod})


def _loses_dexterity(sheet: Facts) -> bool:
    return sheet.has("blind", "pinned", "stunned") or "loseDexToAC" in sheet.dexterity_flags


def own_dex_mod(sheet: Facts) -> int | None:
    """The modifier of a helpless creature, were it not helpless."""
    if (dexterity := sheet.dexterity) is None:
        return None
    tired = 6 if sheet.has("exhausted") else 2 if sheet.has("fatigued") else 0
    penalty = dexterity.penalty + tired + (4 if sheet.has("entangled") else 0)
    return dexterity.model_copy(update={"penalty": penalty}).modifier("3.5")


def withheld_dexterity(sheet: Facts, own: int | None) -> int:
    """The Dexterity and dodge bonuses that a condition has taken out of the totals.

    `own` is what `own_dex_mod` gives. The system leaves the helpless their dodge bonuses.
    """
    denied = _loses_dexterity(sheet)
    if not denied and own is None:
        return 0
    dex_mod = sheet.dex_mod if own is None else own
    most = dex_mod if sheet.max_dex is None else int(sheet.max_dex)
    return max(0, min(dex_mod, most)) + (sheet.dodge_bonus if denied else 0)


def bonuses(sheet: Facts) -> Iterator[Bonus]:
    """The defence dialog's AC bonuses. A box that Heft does not know is the defender's to tick."""
    for change in sheet.ac_changes:
        against, kind = AC_BOXES.find(change.item) or ("switched on", "untyped")
        amount = change.amount or 0
        if kind == "deflection":
            amount = max(0, amount - max(sheet.deflections, default=0))
        if amount:
            yield Bonus(change.item.name, amount, against if change.optional else "all", kind)


def unreadable_bonus(sheet: Facts) -> str | None:
    """Why only the system's defence dialog can tell this creature's AC, if that is so."""
    for change in sheet.ac_changes:
        if change.amount is None and not change.optional:
            return f"has an AC bonus from “{change.item.name}” that is no plain number"
    return None
