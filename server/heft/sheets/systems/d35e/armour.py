"""A creature's AC: the totals as the printed rules have them, and what its defence dialog adds."""

from collections.abc import Iterator

from heft.rules.situational import Bonus
from heft.sheets.systems.d35e.facts import Facts
from heft.sheets.systems.d35e.stock import AC_BOXES

# The system gives a grappled creature Pathfinder's −4 Dexterity, which this game does not have.
GRAPPLED_DEX_MOD = -2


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

    dex_mod = sheet.dex_mod - (GRAPPLED_DEX_MOD if wrongly_lost else 0)
    regained = in_ac(dex_mod) - in_ac(sheet.dex_mod)
    flat_footed = sheet.flat_footed_ac + min(0, dex_mod) - min(0, sheet.dex_mod)
    if keeps_uncannily and not denied:
        flat_footed -= in_ac(sheet.dex_mod)
    totals = {"ac": sheet.ac + regained, "touch_ac": sheet.touch_ac + regained}
    return sheet.model_copy(update=totals | {"flat_footed_ac": flat_footed, "dex_mod": dex_mod})


def _loses_dexterity(sheet: Facts) -> bool:
    return sheet.has("blind", "pinned", "stunned") or "loseDexToAC" in sheet.dexterity_flags


def withheld_dexterity(sheet: Facts) -> int:
    """The Dexterity bonus that a condition has taken out of the totals."""
    most = sheet.dex_mod if sheet.max_dex is None else int(sheet.max_dex)
    return max(0, min(sheet.dex_mod, most)) if _loses_dexterity(sheet) else 0


def bonuses(sheet: Facts) -> Iterator[Bonus]:
    """A box that Heft does not know is the defender's to switch on."""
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
