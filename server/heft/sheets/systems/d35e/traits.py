"""A creature's conditions, abilities, senses and concealment."""

import re
from dataclasses import replace

from heft.rules.damage_types import ALIGNMENTS
from heft.rules.traits import TRUE_SEEING_FEET, Included, Traits
from heft.sheets.systems.d35e.armour import own_dex_mod, withheld_dexterity
from heft.sheets.systems.d35e.facts import Facts
from heft.sheets.systems.d35e.stock import ABILITIES, BUFFS, SPELLS, STATUS_BUFFS
from heft.sheets.traits import abilities_named, read_traits
from heft.sheets.vocabulary import words

IN_THE_TOTALS: frozenset[Included] = frozenset({"blind", "stunned"})
# A monster that has a feature of one of these names is always under that spell.
CONTINUOUS = frozenset({"blur", "displacement", "true_seeing"})
SNEAKING_CLASSES = ("assassin", "rogue")
_INITIALS = {alignment[0]: alignment for alignment in ALIGNMENTS}


def traits_of(sheet: Facts) -> Traits:
    abilities = ABILITIES.keys_of(sheet.feats) | abilities_named(re.split("[;,]", sheet.senses))
    if "uncannyDodge" in sheet.dexterity_flags:
        abilities |= {"uncanny_dodge"}
    buffs = BUFFS.keys_of(sheet.buffs) | (BUFFS.keys_of(sheet.feats) & CONTINUOUS)
    traits = read_traits((*sheet.conditions, *STATUS_BUFFS.keys_of(sheet.buffs)), abilities, buffs)
    if "loseDexToAC" in sheet.dexterity_flags:
        traits = traits.under("denied_dexterity")
    senses = ";".join((sheet.senses, *(feat.original or feat.name for feat in sheet.feats)))
    seeing = TRUE_SEEING_FEET if re.search(r"(?i)true ?s(ight|eeing)", sheet.senses) else 0
    blindsight = map(int, re.findall(r"(?i)blindsight\W{0,3}([0-9]{1,4})", senses))
    own = own_dex_mod(sheet) if traits.has("helpless") else None
    return replace(
        traits,
        included=IN_THE_TOTALS | {"pathfinder_grapple"} if sheet.has("grappled") else IN_THE_TOTALS,
        withheld_dexterity=withheld_dexterity(sheet, own),
        own_dex_mod=own,
        blindsight=max(0, int(sheet.blindsight), *blindsight),
        true_seeing=max(traits.true_seeing, int(sheet.true_seeing), seeing),
        rogue_level=sum(sheet.levels.get(name, 0) for name in SNEAKING_CLASSES),
        uncanny_level=sum(sheet.levels.values()),
    )


def miss_chances(sheet: Facts) -> tuple[int, int]:
    """The concealment that no sense defeats: against any attack, and against missiles only.

    The system adds up every source. The rules count the spells that they know by themselves.
    """
    against_all = [sheet.concealment - sum(one.amount or 0 for one in sheet.concealments)]
    against_missiles = [0]
    for source in sheet.concealments:
        if SPELLS.find(source.item) == "entropic shield":
            against_missiles.append(source.amount or 0)
        elif not BUFFS.find(source.item) and STATUS_BUFFS.find(source.item) != "invisible":
            against_all.append(source.amount or 0)
    return percent(max(against_all)), percent(max(against_missiles))


def percent(value: float) -> int:
    return max(0, min(100, int(value)))


def counts_as(sheet: Facts) -> frozenset[str]:
    """What it is to a ward such as Protection from Evil, or to a dwarf's training against giants.

    Its alignment is words, such as "Usually chaotic evil", or initials.
    """
    said = words(sheet.alignment)
    if re.fullmatch(r"(?i)(l|n|c|any)(g|n|e|any)", sheet.alignment.strip()):
        said = [_INITIALS.get(letter, "") for letter in sheet.alignment.casefold()]
    giant = ["giant"] if sheet.creature_type == "giant" else []
    return frozenset({*said, *words(sheet.subtypes)}.intersection(ALIGNMENTS).union(giant))
