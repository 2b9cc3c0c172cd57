"""Reads a creature's statuses, feats, features and buffs into the keys that the rules know.

The tables hold English names. A system's reader joins its compendium ids to them in a `Catalogue`.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from heft.rules.traits import TRUE_SEEING_FEET, Ability, Condition, Invisibility, Traits
from heft.sheets.items import Catalogue, RawItem, plain_name

Buff = Literal[
    "blink",
    "blur",
    "displacement",
    "faerie_fire",
    "glitterdust",
    "greater_invisibility",
    "invisibility",
    "mirror_image",
    "protection_from_arrows",
    "see_invisibility",
    "true_seeing",
]

ABILITY_NAMES: Mapping[Ability, tuple[str, ...]] = {
    "all_around_vision": ("All-Around Vision",),
    "blind_fight": ("Blind-Fight", "Blind-Fighting"),
    "clustered_shots": ("Clustered Shots",),
    "combat_reflexes": ("Combat Reflexes",),
    "diehard": ("Diehard",),
    "ferocity": ("Ferocity",),
    "greater_penetrating_strike": ("Greater Penetrating Strike",),
    "improved_precise_shot": ("Improved Precise Shot",),
    "improved_uncanny_dodge": ("Improved Uncanny Dodge",),
    "natural_invisibility": ("Natural Invisibility",),
    "penetrating_strike": ("Penetrating Strike",),
    "power_attack": ("Power Attack",),
    "rend": ("Rend",),
    "see_invisibility": ("See Invisibility", "See Invisible"),
    "shadow_strike": ("Shadow Strike",),
    "smite": ("Smite Evil",),
    "smite_good": ("Smite Good",),
    "spirited_charge": ("Spirited Charge",),
    "thrown_weight": ("Thrown Weight", "Throw Weight"),
    "uncanny_dodge": ("Uncanny Dodge",),
}
BUFF_NAMES: Mapping[Buff, tuple[str, ...]] = {
    "blink": ("Blink",),
    "blur": ("Blur",),
    "displacement": ("Displacement",),
    "faerie_fire": ("Faerie Fire",),
    "glitterdust": ("Glitterdust",),
    "greater_invisibility": ("Greater Invisibility", "Improved Invisibility"),
    "invisibility": ("Invisibility", "Invisibility Sphere", "Mass Invisibility", "Vanish"),
    "mirror_image": ("Mirror Image", "Mirror Images"),
    "protection_from_arrows": ("Protection from Arrows",),
    "see_invisibility": ("See Invisibility",),
    "true_seeing": ("True Seeing",),
}
# The game systems' ids for a token's statuses, and a stat block's words, as `plain_name` has them.
STATUSES: Mapping[str, Condition] = {
    "blind": "blind",
    "blinded": "blind",
    "cowering": "cowering",
    "dazed": "dazed",
    "dead": "helpless",
    "dying": "helpless",
    "flatfooted": "flat_footed",
    "grappled": "grappled",
    "helpless": "helpless",
    "nauseated": "nauseated",
    "panicked": "panicked",
    "paralysed": "helpless",
    "paralyzed": "helpless",
    "petrified": "helpless",
    "pinned": "pinned",
    "sleep": "helpless",
    "stable": "helpless",
    "stunned": "stunned",
    "unconscious": "helpless",
}

_ABILITIES = Catalogue(ABILITY_NAMES)
_CONDITIONS: tuple[Condition, ...] = get_args(Condition)


def abilities_named(names: Iterable[str]) -> frozenset[Ability]:
    """The abilities among feats, features and senses that have only a name."""
    return _ABILITIES.keys_of(RawItem(name=name) for name in names)


def read_traits(
    statuses: Iterable[str], abilities: frozenset[Ability], buffs: frozenset[Buff] = frozenset()
) -> Traits:
    """A creature's traits, from its statuses, its abilities and the buffs that are switched on.

    A system's reader adds its senses, its levels and what its sheet's figures include already.
    """
    plain = set(map(plain_name, statuses))
    conditions = {STATUSES[name] for name in plain if name in STATUSES}
    if "faerie_fire" in buffs:
        buffs -= {"blur", "displacement"}
    if "see_invisibility" in buffs:
        abilities |= {"see_invisibility"}
    if "smite_good" in abilities:
        abilities |= {"smite"}
    if "improved_uncanny_dodge" in abilities:
        abilities |= {"uncanny_dodge"}
    return Traits(
        conditions=frozenset(conditions.union(key for key in _CONDITIONS if key in buffs)),
        abilities=abilities,
        invisibility=_invisibility("invisible" in plain, abilities, buffs),
        true_seeing=TRUE_SEEING_FEET if "true_seeing" in buffs else 0,
    )


def _invisibility(
    marked: bool, abilities: frozenset[Ability], buffs: frozenset[Buff]
) -> Invisibility | None:
    if "faerie_fire" in buffs or "glitterdust" in buffs:
        return None
    # Natural invisibility can often be dropped at will, so the token has to say that it is on.
    if "greater_invisibility" in buffs or (marked and "natural_invisibility" in abilities):
        return "lasting"
    if "invisibility" in buffs:
        return "ordinary"
    return "unknown" if marked else None
