"""Reads defences from a stat block's text and from a sheet's rows.

Each function gives a `Defences`, and `rules.defences.combined` joins them. What does not fit the
grammar is never guessed at: it is kept as a question, with whatever part of it was plain.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from heft.rules.damage_types import ELEMENTS, ENERGIES, WEAPON, WEAPON_TYPES
from heft.rules.defences import (
    NO_DEFENCES,
    UNREAD,
    About,
    Bypass,
    Defences,
    Question,
    Reduction,
    Regeneration,
    Resistance,
    combined,
)
from heft.sheets.harmless import is_harmless, is_other_harm
from heft.sheets.vocabulary import (
    ENERGY_WORDS,
    MAX_TEXT,
    QUALITY_WORDS,
    WEAPON_TYPE_WORDS,
    Spellings,
    creature_types,
    fillers,
    keys_in,
    spellings,
    squashed,
    words,
)

Amount = float | str | None
"""A row's number, or its text or formula. None, in a row that stops everything, has no limit."""

_NUMBER = r"\d{1,6}(?:\.\d+)?"
_NOTE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# The space in "5/magic 3/—", but not the one in "DR 3/—".
_NEXT_ENTRY = r"(?<=[^\s/:])(?<!\bdr)(?<!reduction)\s+(?=\d+\s*/)"
# Dashes of every kind, and other marks that say nothing. A question mark does say something.
_BLANK = re.compile(r"[-‐-―−_\s.,;:/*]*")
_NOTHING = frozenset({"none", "no", "na", "0"})
_JOINS = spellings(("and", "or"))

_BYPASS_WORDS: Spellings = {
    **QUALITY_WORDS,
    **WEAPON_TYPE_WORDS,
    **spellings(("incorporeal",)),
    **_JOINS,
    **fillers("weapon weapons aligned damage"),
}
_LETHAL_WORDS: Spellings = {
    **_BYPASS_WORDS,
    **ENERGY_WORDS,
    **spellings((), weapon="weapon weapons", spell="spell spells effect effects"),
}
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


def _all(several: Iterator[Defences]) -> Defences:
    return combined(NO_DEFENCES, *several)


def _ask(
    about: About,
    text: str,
    amount: int | None = None,
    bypass: Bypass = (),
    kinds: tuple[str, ...] = (),
    pool: str = "",
) -> Defences:
    return Defences(unread=(Question(about, text.strip()[:MAX_TEXT], amount, bypass, kinds, pool),))


def _says_nothing(text: str) -> bool:
    return bool(_BLANK.fullmatch(text)) or squashed(text) in _NOTHING


def _split(text: str, separator: str) -> list[str]:
    """The pieces that say something. A separator within brackets does not count."""
    plain = unicodedata.normalize("NFKC", text)
    pieces = re.split(rf"(?:{separator})(?![^()]*\))", plain, flags=re.IGNORECASE)
    return [piece.strip() for piece in pieces if not _says_nothing(piece)]


def _whole(amount: Amount) -> int | None:
    """Rounded down, as the game rounds. None for anything but a plain number."""
    if isinstance(amount, str):
        return int(float(amount)) if re.fullmatch(_NUMBER, amount.strip()) else None
    return None if amount is None else max(0, math.floor(amount))


def _bypass(text: str) -> Bypass:
    """Such as "good or silver". A word that cannot be read stands in it as `UNREAD`."""
    if _says_nothing(text) or squashed(text) in ("any", "all", "nothing"):
        return ()
    if "," in text and not {"and", "or"} & set(words(text)):
        return ((UNREAD,),)
    # A list takes the word that joins its last two: "good, silver or cold iron".
    comma = " or " if "or" in words(text) else " and "
    spelt = re.sub(r"&|\+(?!\s*\d)", " and ", text).replace(",", comma).replace("/", " or ")
    keys: list[str] = []
    for piece in re.split(r"\b(and|or)\b", spelt.casefold()):
        found = keys_in(piece, _BYPASS_WORDS)
        keys += [UNREAD] if found is None or (squashed(piece) and not found) else found
    groups = [group.split() for group in " ".join(keys).replace("and", "").split(" or ")]
    if sum(map(bool, groups)) > 1 and "and" in keys:
        # "Magic and silver or good" can be read in two ways.
        return ((UNREAD,),)
    cleaned = (tuple(dict.fromkeys(key for key in group if key != "or")) for group in groups)
    return tuple(group for group in cleaned if group) or ((UNREAD,),)


def _reduction(text: str, amount: Amount, bypass: Bypass, pool: str = "") -> Defences:
    points, unread = _whole(amount), any(UNREAD in group for group in bypass)
    if points == 0:
        return NO_DEFENCES
    if points is None and amount is not None:
        known = tuple(group for group in bypass if UNREAD not in group)
        return _ask("reduction", text, bypass=known, pool=pool)
    if unread:
        return _ask("bypass", text, points, bypass, pool=pool)
    return Defences(reductions=(Reduction(points, bypass, pool),))


def reduction_row(
    amount: Amount, types: Sequence[str], either: bool = False, pool: str = ""
) -> Defences:
    """A row of damage reduction. It takes all of `types` to bypass it, or with `either` one."""
    if isinstance(amount, str) and not amount.strip():
        return NO_DEFENCES
    named = [name for name in types if _bypass(name)]
    bypass = (" or " if either else " and ").join(named)
    shown = _whole(amount) or amount or "all"
    return _reduction(f"{shown}/{bypass or '—'}", amount, _bypass(bypass), pool)


@lru_cache(maxsize=1024)
def read_reduction(text: str) -> Defences:
    """Such as "DR 10/good or silver; 2/—"."""
    entries = _split(
        text, rf"[;\n]|(?:,|\band\b)(?=\s*(?:dr\s*)?\d)|(?<=\S)\s+(?=dr\s*\d)|{_NEXT_ENTRY}"
    )
    return _all(map(_reduction_entry, entries))


def _reduction_entry(entry: str) -> Defences:
    spelt = re.sub(r"/\s*\(([^()]*)\)", r"/\1", entry)
    # How much a stoneskin has left is the GM's to track, where no buff does.
    notes = [note for note in _NOTE.findall(spelt) if not re.fullmatch(r"\d+ ?(points|hp)", note)]
    plain = _NOTE.sub("", spelt).strip(" .,")
    plain = re.sub(r"^(dr|damage\s+reduction)[\s:]*", "", plain, flags=re.IGNORECASE)
    amount, slash, rest = plain.replace("\\", "/").rpartition("/")
    if found := re.fullmatch(rf"({_NUMBER})\s*[/\\](?!\s*\d)(.*)", plain, re.DOTALL):
        amount, rest = found.groups()
    elif not slash:
        # A bare number does not say what bypasses it.
        return _reduction(entry, plain or entry, ((UNREAD,),))
    bypass = _bypass(rest)
    if notes and not any(UNREAD in group for group in bypass):
        return _ask("reduction", entry, _whole(amount), bypass)
    return _reduction(entry, amount, bypass)


def resistance_row(amount: Amount, energy: str, pool: str = "") -> Defences:
    """A row of resistance. With no `amount` it is immunity, or with a `pool` protection."""
    points, kinds = _whole(amount), keys_in(energy, _RESISTED_WORDS) or ()
    if points == 0 or (isinstance(amount, str) and not amount.strip()):
        return NO_DEFENCES
    if amount is None and not (pool and kinds):
        return read_immunity(energy)
    if kinds and (points or amount is None):
        return Defences(resistances=tuple(Resistance(kind, points, pool) for kind in kinds))
    if not kinds and is_harmless(energy):
        return NO_DEFENCES
    return _ask("resistance", f"{energy} {points or amount}", points, kinds=kinds, pool=pool)


@lru_cache(maxsize=1024)
def read_resistance(text: str) -> Defences:
    """Such as "acid 5, cold 5", "cold and fire 10" or "10 fire"."""
    entries: list[str] = []
    for line in _split(text, r"[;\n]"):
        waiting = ""  # energies that share the number of a later one
        for piece in _split(line, r",|&|\band\b|(?<=\d)\s+(?=[^\d\s(][^\d(,]*\d)"):
            if keys_in(piece, _RESISTED_WORDS):
                waiting += f"{piece}, "
            else:
                entries.append(waiting + piece)
                waiting = ""
        entries += [waiting.rstrip(", ")] if waiting else []
    return _all(map(_resistance_entry, entries))


def _resistance_entry(entry: str) -> Defences:
    numbers = re.findall(_NUMBER, entry)
    amount = _whole(numbers[0]) if len(numbers) == 1 and not set("@%*") & set(entry) else None
    kinds = keys_in(re.sub(_NUMBER, "", entry), _RESISTED_WORDS)
    if kinds and amount is not None:
        return Defences(resistances=tuple(Resistance(kind, amount) for kind in kinds if amount))
    mentioned = tuple(kind for kind in _mentioned(entry) if kind in ENERGIES)
    if not mentioned and is_harmless(entry):
        return NO_DEFENCES
    return _ask("resistance", entry, amount, kinds=mentioned)


def _mentioned(phrase: str) -> tuple[str, ...]:
    """The kinds of damage that are named somewhere in a phrase."""
    plain = re.sub(r"cold iron|negative levels?", "", " ".join(words(phrase)))
    return tuple(dict.fromkeys(k for word in plain.split() for k in _KIND_WORDS.get(word, ())))


def _phrases(text: str) -> list[str]:
    return _split(text, r"[;,\n/&]|\band\b")


@lru_cache(maxsize=1024)
def read_immunity(*texts: str) -> Defences:
    """Ids, or text such as "fire, poison, undead traits"."""
    return _all(_immunity(phrase) for text in texts for phrase in _phrases(text))


def _immunity(phrase: str) -> Defences:
    if keys := keys_in(phrase, _IMMUNITY_WORDS):
        # "Slashing weapons" are not all weapons, and neither are "magic weapons".
        if "magic" in keys and len(keys) > 1:
            return _ask("immunity", phrase, kinds=_mentioned(phrase))
        narrowed = not set(keys).isdisjoint(WEAPON_TYPES)
        return Defences(immune=tuple(key for key in keys if not (narrowed and key == WEAPON)))
    if "traits" in words(phrase):
        return Defences(types=creature_types(phrase))
    return _unless_harmless("immunity", phrase)


def _unless_harmless(about: About, phrase: str) -> Defences:
    mentioned = _mentioned(phrase)
    if is_other_harm(phrase) or (not mentioned and is_harmless(phrase)):
        return NO_DEFENCES
    return _ask(about, phrase, kinds=mentioned)


@lru_cache(maxsize=1024)
def read_vulnerability(*texts: str) -> Defences:
    """Ids such as `vulnerableToCold`, or a stat block's weaknesses."""
    return _all(_vulnerability(phrase) for text in texts for phrase in _phrases(text))


def _vulnerability(phrase: str) -> Defences:
    if keys := keys_in(phrase, _VULNERABILITY_WORDS):
        narrowed = not set(keys).isdisjoint(WEAPON_TYPES)
        return Defences(vulnerable=tuple(key for key in keys if not (narrowed and key == WEAPON)))
    if words(phrase)[-1:] in (["traits"], ["weaknesses"]):
        return Defences(types=creature_types(phrase))
    return _unless_harmless("vulnerability", phrase)


def read_hardness(amount: Amount) -> Defences:
    """A number, or text such as "hardness 5"."""
    if isinstance(amount, str):
        text, amount = amount, re.sub(r"^\s*hardness[\s:]*", "", amount, flags=re.IGNORECASE)
        if not _says_nothing(amount) and _whole(amount) is None:
            stated = re.match(rf"({_NUMBER})\s*\(", amount)
            return _ask("hardness", text, _whole(stated[1]) if stated else None)
    return Defences(hardness=_whole(amount) or 0)


@lru_cache(maxsize=256)
def read_regeneration(text: str) -> Defences:
    """Such as "5 (acid or fire)". Where it does not say what overcomes it, that is a question."""
    plain = re.sub(r"^\s*regen(eration)?[\s:]*", "", text, flags=re.IGNORECASE)
    stated = re.match(rf"\s*({_NUMBER})(?!d?\d)", plain)
    amount = _whole(stated[1]) if stated else None
    if amount == 0 or _says_nothing(text) or squashed(text).startswith("fasthealing"):
        return NO_DEFENCES
    groups, complete = _lethal(plain[stated.end() if stated else 0 :])
    read = Defences(regeneration=Regeneration(amount, groups))
    return read if groups and complete else combined(read, _ask("regeneration", text))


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


# A feature that is only called "Fire" or "Evil" is likelier a domain than a subtype.
_TELLING_NAMES = ("incorporeal", "vampire", "vampirespawn", "negativeenergyaffinity")
