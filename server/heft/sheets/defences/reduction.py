"""Reads damage reduction and hardness."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from heft.rules.defences import (
    NO_DEFENCES,
    UNREAD,
    Bypass,
    Defences,
    Reduction,
)
from heft.sheets.defences.text import (
    NUMBER,
    RowAmount,
    joined,
    question,
    says_nothing,
    split,
    whole,
)
from heft.sheets.vocabulary import (
    QUALITY_WORDS,
    WEAPON_TYPE_WORDS,
    Spellings,
    fillers,
    keys_in,
    spellings,
    squashed,
    words,
)

_NOTE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# The space in "5/magic 3/—", but not the one in "DR 3/—".
_NEXT_ENTRY = r"(?<=[^\s/:])(?<!\bdr)(?<!reduction)\s+(?=\d+\s*/)"
BYPASS_WORDS: Spellings = {
    **QUALITY_WORDS,
    **WEAPON_TYPE_WORDS,
    **spellings(("incorporeal", "and", "or")),
    **fillers("weapon weapons aligned damage"),
}


def _bypass(text: str) -> Bypass:
    """What bypasses a reduction, from "good or silver". An unknown word becomes `UNREAD`."""
    if says_nothing(text) or squashed(text) in ("any", "all", "nothing"):
        return ()
    if "," in text and not {"and", "or"} & set(words(text)):
        return ((UNREAD,),)
    # A list takes the word that joins its last two: "good, silver or cold iron".
    comma = " or " if "or" in words(text) else " and "
    spelt = re.sub(r"&|\+(?!\s*\d)", " and ", text).replace(",", comma).replace("/", " or ")
    keys: list[str] = []
    for piece in re.split(r"\b(and|or)\b", spelt.casefold()):
        found = keys_in(piece, BYPASS_WORDS)
        keys += [UNREAD] if found is None or (squashed(piece) and not found) else found
    runs = (run for is_or, run in groupby(keys, lambda key: key == "or") if not is_or)
    alternatives = (tuple(dict.fromkeys(key for key in run if key != "and")) for run in runs)
    groups = tuple(filter(None, alternatives))
    # "Magic and silver or good" can be read in two ways.
    is_ambiguous = len(groups) > 1 and "and" in keys
    return groups if groups and not is_ambiguous else ((UNREAD,),)


def _reduction(text: str, amount: RowAmount, bypass: Bypass, pool: str = "") -> Defences:
    points, unread = whole(amount), any(UNREAD in group for group in bypass)
    if points == 0:
        return NO_DEFENCES
    if points is None and amount is not None:
        known = tuple(group for group in bypass if UNREAD not in group)
        return question("reduction", text, bypass=known, pool=pool)
    if unread:
        return question("bypass", text, points, bypass, pool=pool)
    return Defences(reductions=(Reduction(points, bypass, pool),))


def reduction_row(
    amount: RowAmount, types: Sequence[str], either: bool = False, pool: str = ""
) -> Defences:
    """A row of damage reduction. It takes all of `types` to bypass it, or with `either` one."""
    if isinstance(amount, str) and not amount.strip():
        return NO_DEFENCES
    named = [name for name in types if _bypass(name)]
    bypass = (" or " if either else " and ").join(named)
    shown = whole(amount) or amount or "all"
    return _reduction(f"{shown}/{bypass or '—'}", amount, _bypass(bypass), pool)


@lru_cache(maxsize=1024)
def read_reduction(text: str) -> Defences:
    """Damage reduction, from text such as "DR 10/good or silver; 2/—"."""
    entries = split(
        text, rf"[;\n]|(?:,|\band\b)(?=\s*(?:dr\s*)?\d)|(?<=\S)\s+(?=dr\s*\d)|{_NEXT_ENTRY}"
    )
    return joined(map(_reduction_entry, entries))


def _reduction_entry(entry: str) -> Defences:
    spelt = re.sub(r"/\s*\(([^()]*)\)", r"/\1", entry)
    # How much a stoneskin has left is the GM's to track, where no buff does.
    notes = [note for note in _NOTE.findall(spelt) if not re.fullmatch(r"\d+ ?(points|hp)", note)]
    plain = _NOTE.sub("", spelt).strip(" .,")
    plain = re.sub(r"^(dr|damage\s+reduction)[\s:]*", "", plain, flags=re.IGNORECASE)
    amount, slash, rest = plain.replace("\\", "/").rpartition("/")
    if found := re.fullmatch(rf"({NUMBER})\s*[/\\](?!\s*\d)(.*)", plain, re.DOTALL):
        amount, rest = found.groups()
    elif not slash:
        # A bare number does not say what bypasses it.
        return _reduction(entry, plain or entry, ((UNREAD,),))
    bypass = _bypass(rest)
    if notes and not any(UNREAD in group for group in bypass):
        return question("reduction", entry, whole(amount), bypass)
    return _reduction(entry, amount, bypass)


def read_hardness(amount: RowAmount) -> Defences:
    """Hardness, from a number or from text such as "hardness 5"."""
    if isinstance(amount, str):
        text, amount = amount, re.sub(r"^\s*hardness[\s:]*", "", amount, flags=re.IGNORECASE)
        if not says_nothing(amount) and whole(amount) is None:
            stated = re.match(rf"({NUMBER})\s*\(", amount)
            return question("hardness", text, whole(stated[1]) if stated else None)
    return Defences(hardness=whole(amount) or 0)
