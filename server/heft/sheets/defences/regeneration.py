"""Reads regeneration, and what overcomes it."""

import re
from functools import lru_cache

from heft.rules.damage_types import ENERGIES, WEAPON
from heft.rules.defences import (
    NO_DEFENCES,
    Bypass,
    Defences,
    Regeneration,
    combined,
)
from heft.sheets.defences.reduction import BYPASS_WORDS
from heft.sheets.defences.text import NUMBER, question, says_nothing, whole
from heft.sheets.vocabulary import (
    ENERGY_WORDS,
    Spellings,
    keys_in,
    spellings,
    squashed,
)

_LETHAL_WORDS: Spellings = {
    **BYPASS_WORDS,
    **ENERGY_WORDS,
    **spellings((), weapon="weapon weapons", spell="spell spells effect effects"),
}


@lru_cache(maxsize=256)
def read_regeneration(text: str) -> Defences:
    """Regeneration, from text such as "5 (acid or fire)". If nothing overcomes it, Heft asks."""
    plain = re.sub(r"^\s*regen(eration)?[\s:]*", "", text, flags=re.IGNORECASE)
    stated = re.match(rf"\s*({NUMBER})(?!d?\d)", plain)
    amount = whole(stated[1]) if stated else None
    if amount == 0 or says_nothing(text) or squashed(text).startswith("fasthealing"):
        return NO_DEFENCES
    groups, complete = _lethal(plain[stated.end() if stated else 0 :])
    read = Defences(regeneration=Regeneration(amount, groups))
    return read if groups and complete else combined(read, question("regeneration", text))


def _lethal(text: str) -> tuple[Bypass, bool]:
    """What overcomes regeneration, and whether that is all that the text names."""
    groups: list[tuple[str, ...]] = []
    complete = True
    for alternative in re.split(r"[,;/]|\bor\b", text.casefold().replace("&", " and ")):
        qualities: tuple[str, ...] = ()
        pieces = [keys_in(piece, _LETHAL_WORDS) for piece in re.split(r"\band\b", alternative)]
        complete &= None not in pieces
        read = [one for piece in pieces if piece for one in _each_energy(piece)]
        if len(read) > 1 and not {*ENERGIES, WEAPON, "spell"} & {k for one in read for k in one}:
            # "Good and silver" is one weapon, where "acid and fire" are two energies.
            read = [tuple(key for piece in read for key in piece)]
        for piece in read:
            # In "good spells and weapons", the weapons are good too.
            qualities = tuple(key for key in piece if key not in (WEAPON, "spell")) or qualities
            if qualities:
                groups.append((*qualities, "spell") if "spell" in piece else qualities)
    return tuple(dict.fromkeys(groups)), complete


def _each_energy(keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    """No damage is two energies at once, so "acid fire" means either."""
    return [(key,) for key in keys] if set(keys) <= set(ENERGIES) else [keys]
