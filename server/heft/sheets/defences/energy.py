"""Reads resistances, immunities and vulnerabilities."""

import re
from functools import lru_cache

from heft.rules.damage_types import ELEMENTS, ENERGIES, WEAPON, WEAPON_TYPES
from heft.rules.defences import (
    NO_DEFENCES,
    About,
    Defences,
    Resistance,
)
from heft.sheets.defences.text import NUMBER, RowAmount, joined, question, split, whole
from heft.sheets.harmless import is_harmless, is_other_harm
from heft.sheets.vocabulary import (
    ENERGY_WORDS,
    WEAPON_TYPE_WORDS,
    Spellings,
    creature_types,
    fillers,
    keys_in,
    spellings,
    words,
)

_ENERGY_WORDS: Spellings = {
    **ENERGY_WORDS,
    **spellings((), untyped_energy="untypedenergy divine"),
    **dict.fromkeys(("allenergy", "allenergies"), ELEMENTS),
}
_RESISTED_WORDS: Spellings = {
    **_ENERGY_WORDS,
    **fillers("resist resists resistance resistances er energy damage to vs against"),
}
_KIND_WORDS: Spellings = {
    **_ENERGY_WORDS,
    **WEAPON_TYPE_WORDS,
    **spellings((), weapon="weapon weapons physical"),
    **fillers("to vs against damage energy all"),
}
_IMMUNITY_WORDS: Spellings = {
    **_KIND_WORDS,
    **spellings(
        ("nonlethal", "precision", "bleed", "poison", "magic"),
        nonlethal="subdual",
        critical="crit crits critical criticals criticalhit criticalhits",
        precision="sneakattack sneakattacks",
        ability_damage="abilitydamage",
        ability_drain="abilitydrain",
        energy_drain="energydrain leveldrain negativelevels",
    ),
    **fillers("immune immunity immunities absorption"),
}
_VULNERABILITY_WORDS: Spellings = {
    **_KIND_WORDS,
    **fillers("vulnerable vulnerability vulnerabilities weakness weaknesses"),
}


def resistance_row(amount: RowAmount, energy: str, pool: str = "") -> Defences:
    """A row of resistance. With no `amount` it is immunity, or with a `pool` protection."""
    points, kinds = whole(amount), keys_in(energy, _RESISTED_WORDS) or ()
    if points == 0 or (isinstance(amount, str) and not amount.strip()):
        return NO_DEFENCES
    if amount is None and not (pool and kinds):
        return read_immunity(energy)
    if kinds and (points or amount is None):
        return Defences(resistances=tuple(Resistance(kind, points, pool) for kind in kinds))
    if not kinds and is_harmless(energy):
        return NO_DEFENCES
    return question("resistance", f"{energy} {points or amount}", points, kinds=kinds, pool=pool)


@lru_cache(maxsize=1024)
def read_resistance(text: str) -> Defences:
    """Resistances, from text such as "acid 5, cold 5", "cold and fire 10" or "10 fire"."""
    entries: list[str] = []
    for line in split(text, r"[;\n]"):
        waiting = ""  # energies that share the number of a later one
        for piece in split(line, r",|&|\band\b|(?<=\d)\s+(?=[^\d\s(][^\d(,]*\d)"):
            if keys_in(piece, _RESISTED_WORDS):
                waiting += f"{piece}, "
            else:
                entries.append(waiting + piece)
                waiting = ""
        entries += [waiting.rstrip(", ")] if waiting else []
    return joined(map(_resistance_entry, entries))


def _resistance_entry(entry: str) -> Defences:
    numbers = re.findall(NUMBER, entry)
    amount = whole(numbers[0]) if len(numbers) == 1 and not set("@%*") & set(entry) else None
    kinds = keys_in(re.sub(NUMBER, "", entry), _RESISTED_WORDS)
    if kinds and amount is not None:
        return Defences(resistances=tuple(Resistance(kind, amount) for kind in kinds if amount))
    mentioned = tuple(kind for kind in _mentioned(entry) if kind in ENERGIES)
    if not mentioned and is_harmless(entry):
        return NO_DEFENCES
    return question("resistance", entry, amount, kinds=mentioned)


def _mentioned(phrase: str) -> tuple[str, ...]:
    """The kinds of damage that are named somewhere in a phrase."""
    plain = re.sub(r"cold iron|negative levels?", "", " ".join(words(phrase)))
    return tuple(dict.fromkeys(k for word in plain.split() for k in _KIND_WORDS.get(word, ())))


def _phrases(text: str) -> list[str]:
    return split(text, r"[;,\n/&]|\band\b")


@lru_cache(maxsize=1024)
def read_immunity(*texts: str) -> Defences:
    """Immunities, from ids or from text such as "fire, poison, undead traits"."""
    return joined(_immunity(phrase) for text in texts for phrase in _phrases(text))


def _immunity(phrase: str) -> Defences:
    if keys := keys_in(phrase, _IMMUNITY_WORDS):
        # "Slashing weapons" are not all weapons, and neither are "magic weapons".
        if "magic" in keys and len(keys) > 1:
            return question("immunity", phrase, kinds=_mentioned(phrase))
        narrowed = not set(keys).isdisjoint(WEAPON_TYPES)
        return Defences(immune=tuple(key for key in keys if not (narrowed and key == WEAPON)))
    if "traits" in words(phrase):
        return Defences(types=creature_types(phrase))
    return _unless_harmless("immunity", phrase)


def _unless_harmless(about: About, phrase: str) -> Defences:
    mentioned = _mentioned(phrase)
    if is_other_harm(phrase) or (not mentioned and is_harmless(phrase)):
        return NO_DEFENCES
    return question(about, phrase, kinds=mentioned)


@lru_cache(maxsize=1024)
def read_vulnerability(*texts: str) -> Defences:
    """Vulnerabilities, from ids such as `vulnerableToCold` or a stat block's weaknesses."""
    return joined(_vulnerability(phrase) for text in texts for phrase in _phrases(text))


def _vulnerability(phrase: str) -> Defences:
    if keys := keys_in(phrase, _VULNERABILITY_WORDS):
        narrowed = not set(keys).isdisjoint(WEAPON_TYPES)
        return Defences(vulnerable=tuple(key for key in keys if not (narrowed and key == WEAPON)))
    if words(phrase)[-1:] in (["traits"], ["weaknesses"]):
        return Defences(types=creature_types(phrase))
    return _unless_harmless("vulnerability", phrase)
