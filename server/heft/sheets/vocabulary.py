"""The words that sheets use for damage types, materials and creature types, and their keys."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from heft.rules.damage_types import ABILITIES, ALIGNMENTS, KNOWN, NAMED, QUALITIES, WEAPON_TYPES

MAX_TEXT = 200

Spellings = Mapping[str, tuple[str, ...]]
"""Keys by spelling. A spelling is `squashed`."""


def squashed(text: str) -> str:
    """Only the letters and digits, in lower case, so that "Cold Iron" and `coldIron` agree."""
    return re.sub(r"[\W_]+", "", text.casefold())


def words(text: str) -> list[str]:
    """The words, in lower case. A camelCase id is split as if it had spaces."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).casefold())


def spellings(keys: Iterable[str], **others: str) -> dict[str, tuple[str, ...]]:
    """Each key under its own name, and under the other spellings listed for it."""
    table: dict[str, tuple[str, ...]] = {squashed(key): (key,) for key in keys}
    return table | {word: (key,) for key, listed in others.items() for word in listed.split()}


def keys_in(text: str, table: Spellings) -> tuple[str, ...] | None:
    """The keys of text that is made of the table's spellings and nothing else, else None.

    Spaces count for nothing, since importers drop them: `epiclawful` is two words.
    """
    letters = squashed(text)[: MAX_TEXT + 1]
    if len(letters) > MAX_TEXT:
        return None
    longest = max(map(len, table))
    # The keys of the text from each letter on, found from the end, with the longest word first.
    rest: dict[int, tuple[str, ...]] = {len(letters): ()}
    for start in reversed(range(len(letters))):
        for end in range(min(len(letters), start + longest), start, -1):
            if end in rest and letters[start:end] in table:
                rest[start] = table[letters[start:end]] + rest[end]
                break
    return rest.get(0)


def fillers(listed: str) -> dict[str, tuple[str, ...]]:
    """Spellings that may stand among others, and mean nothing."""
    return dict.fromkeys(listed.split(), ())


QUALITY_WORDS = spellings(
    QUALITIES,
    magic="magical",
    # Mithral counts as silver against damage reduction in Pathfinder only: see `qualities`.
    silver="silvered alchemicalsilver alchemicsilver",
    adamantine="adamantium adamantite adamant",
    good="holy",
    evil="unholy",
    lawful="law axiomatic",
    chaotic="chaos anarchic",
)
WEAPON_TYPE_WORDS = spellings(
    WEAPON_TYPES, bludgeoning="bludg bludgeon blunt", piercing="pierce", slashing="slash"
)
ENERGY_WORDS = spellings(
    ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive"),
    electricity="electric electrical elec lightning",
    sonic="sonics",
    negative="negativeenergy",
    positive="positiveenergy",
)

_DAMAGE_WORDS: Spellings = {
    **spellings(KNOWN),
    **QUALITY_WORDS,
    **WEAPON_TYPE_WORDS,
    **ENERGY_WORDS,
    **spellings(
        (),
        untyped_energy="divine sacred profane",
        nonlethal="subdual",
        precision="sneak sneakattack",
        area="areaofeffect splash",
        ability_damage="ability",
        ability_drain="drain",
        energy_drain="leveldrain negativelevel negativelevels",
        bleed="bleeding",
        healing="heal repair",
    ),
    **{ability[:3]: (ability,) for ability in ABILITIES},
    # These are the names of weapon properties, whose dice are of the weapon's own type.
    **fillers("holy unholy axiomatic anarchic bane vicious"),
    **fillers("damage dmg energy untyped physical none normal weapon touch swarm and or"),
}
# D&D 3.5's ids for two of its types say less, or more, than the types are.
_DAMAGE_IDS: Spellings = {
    "damage-piercing-or-bludgeoning": WEAPON_TYPES,
    "damage-nonlethal": ("bludgeoning", "nonlethal"),
}
_INITIALS = {key[0]: key for key in WEAPON_TYPES}

_CREATURE_WORDS: Spellings = {
    **spellings(
        (
            *("undead", "construct", "ooze", "plant", "elemental", "dragon", "outsider"),
            *("incorporeal", "swarm", "aeon", "fire", "cold", "vampire", *ALIGNMENTS),
            "negative_energy_affinity",
        ),
        vampire="vampirespawn",
    ),
    **fillers("traits trait type subtype weaknesses template and"),
}


@lru_cache(maxsize=1024)
def damage_types(*names: str) -> tuple[str, ...]:
    """The keys for a damage part's types, given as ids or free text. Keys stay as they are.

    A name that cannot be read is kept as its text, for the GM to be asked about.
    """
    return tuple(dict.fromkeys(key for name in names for key in _damage_type(name)))


def _damage_type(name: str) -> tuple[str, ...]:
    if name in _DAMAGE_IDS:
        return _DAMAGE_IDS[name]
    spelt = " ".join(_INITIALS.get(word, word) for word in words(name) if not word.isdigit())
    keys = keys_in(spelt, _DAMAGE_WORDS)
    if keys is not None:
        return keys
    # Whatever else "bleed 1d4" or "Con damage each round" says, it is not hit points.
    found = tuple(key for word in words(name) for key in _DAMAGE_WORDS.get(word, ()))
    if not {*ABILITIES, "bleed"}.isdisjoint(found):
        return tuple(key for key in found if key in NAMED)
    return (name.strip()[:MAX_TEXT],)


@lru_cache(maxsize=256)
def qualities(*names: str, mithral_is_silver: bool = False) -> tuple[str, ...]:
    """The keys for a weapon's materials, alignments and properties. Steel and the like have none.

    Mithral counts as silver in Pathfinder.
    """
    table = QUALITY_WORDS | spellings((), silver="mithral mithril" if mithral_is_silver else "")
    return tuple(sorted({key for name in names for key in keys_in(name, table) or ()}))


@lru_cache(maxsize=1024)
def creature_types(*names: str) -> tuple[str, ...]:
    """The types and subtypes that a rule asks about, from ids or "Undead (Evil, Incorporeal)"."""
    pieces = (piece for name in names for piece in re.split(r"[,;/()\[\]]", name))
    found = (key for piece in pieces for key in keys_in(piece, _CREATURE_WORDS) or ())
    return tuple(sorted(set(found)))
