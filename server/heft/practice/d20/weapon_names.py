"""What a weapon's name says of it, since a stat block prints no damage types."""

import re

from heft.sheets.vocabulary import qualities

_B, _P, _S = "bludgeoning", "piercing", "slashing"
_NATURAL = {
    "bite": (_B, _P, _S),
    "claw|foreclaw": (_B, _S),
    "gore|sting|stinger|quill|horn|tusk|spine": (_P,),
    "talon": (_S,),
    "slam|hoof|hoove|tentacle|wing|pincer|tail|slap|stomp|vine|tendril": (_B,),
    "touch|touche": (),
}
# The first that matches counts, so the short sword comes before the other swords.
_MANUFACTURED = {
    "morningstar": (_B, _P),
    "dagger|halberd|scythe": (_P, _S),
    "short ?sword|rapier|knife|knive|spear|pick|trident|lance|ranseur": (_P,),
    "spiked chain|javelin|bow|dart": (_P,),
    "sword|axe|scimitar|falchion|glaive|guisarme|kukri|sickle|whip|katana": (_S,),
    "club|mace|hammer|flail|staff|sap|sling|rock|unarmed strike": (_B,),
}


def _types(name: str, table: dict[str, tuple[str, ...]], start: str) -> tuple[str, ...] | None:
    matching = (
        types for words, types in table.items() if re.search(rf"{start}({words})s?\b", name)
    )
    return next(matching, None)


def is_natural(name: str) -> bool:
    return _types(name.casefold(), _NATURAL, start=r"\b") is not None


def traits_in_name(name: str) -> tuple[str, ...]:
    """Those of a `D20Weapon` that "+2 holy cold iron longsword" tells."""
    name = name.casefold()
    # A manufactured weapon's word may end a longer one, as in "battleaxe".
    types = _types(name, _NATURAL, start=r"\b") or _types(name, _MANUFACTURED, start="") or ()
    words = re.findall(r"cold iron|ghost touch|[a-z]+", name)
    return (
        *types,
        *re.findall(r"^\+[1-9]\b", name),
        *(key.replace("_", " ") for key in qualities(*words)),
        *(["touch"] if {"touch", "touches"} & set(words) else []),
        *(["lance"] if "lance" in words else []),
    )
