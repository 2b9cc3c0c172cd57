"""Reads the defences that a feature gives by its name."""

import re
from functools import lru_cache

from heft.rules.damage_types import WEAPON
from heft.rules.defences import (
    NO_DEFENCES,
    Defences,
)
from heft.sheets.defences.reduction import read_hardness
from heft.sheets.defences.regeneration import read_regeneration
from heft.sheets.vocabulary import (
    creature_types,
    squashed,
)

# A feature that is only called "Fire" or "Evil" is likelier a domain than a subtype.
_TELLING_NAMES = ("incorporeal", "vampire", "vampirespawn", "negativeenergyaffinity")


@lru_cache(maxsize=1024)
def read_feature(name: str) -> Defences:
    """What a feature says by its name alone: "Swarm traits", "Regeneration 2 (chaotic)".

    Imported monsters have these in no field. Any other feature gives nothing.
    """
    name = re.sub(r"\((ex|su|sp)\)", "", name, flags=re.IGNORECASE).strip()
    if re.match(r"regeneration\s*(\d|\(|$)", name, re.IGNORECASE):
        return read_regeneration(name)
    if re.match(r"hardness\s*\d", name, re.IGNORECASE):
        return read_hardness(name)
    letters = squashed(name)
    if letters == "split":
        return Defences(types=("split",))
    if letters == "halfdamagefromweapons":
        return Defences(halved=(WEAPON,))
    telling = letters.endswith(("traits", "subtype", "weaknesses")) or letters in _TELLING_NAMES
    return Defences(types=creature_types(name)) if telling else NO_DEFENCES
