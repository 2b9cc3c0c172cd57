"""The items that the reader looks for, with their ids in the packs of `pf1` and `pf-content`."""

from typing import Literal

from heft.rules.traits import Ability
from heft.sheets.items import Catalogue, RawItem
from heft.sheets.traits import ABILITY_NAMES, BUFF_NAMES, Buff

_UNCHAINED_SNEAK_ATTACK = "rg0FL5INDBUt2oSK"
WEAPON_FOCUS = "n250dFlbykAIAg5Z"

ABILITIES = Catalogue[Ability](
    ABILITY_NAMES,
    {
        "blind_fight": ["pmAO1Sni8xx71pLF"],
        "combat_reflexes": ["h9nHYLxXvIXBTmup"],
        "diehard": ["O0e0UCim27GPKFuW"],
        "greater_penetrating_strike": ["FSDatwC1s6GoV1Sf"],
        "improved_precise_shot": ["h1vqUG9Kh3f7oKWK"],
        "improved_uncanny_dodge": ["ZfnHhhTFQVo0Lj4P"],
        "penetrating_strike": ["TGmNCGtnHf0icozK"],
        "power_attack": ["FUW5mIXHNBBIQ1Sq"],
        "rend": ["Lz4aSd81Binzg0zD", "IMY1ZyGGGjLo1sJL"],
        "shadow_strike": [_UNCHAINED_SNEAK_ATTACK],
        "smite": ["2TsDfK0SKC8IGVx4"],
        "smite_good": ["DbC7QZBYYIClw1m6"],
        "spirited_charge": ["jKVhOxHu6VmUgFdp"],
        "uncanny_dodge": ["7WaQxnVaaoL4AGr8"],
    },
)

BUFFS = Catalogue[Buff](
    BUFF_NAMES,
    {
        "blur": ["hWyIMTryYlUIlZsN"],
        "greater_invisibility": ["a7hnzLkLPrqRti14"],
        "invisibility": ["sIogsaNU2T2Qe3l9", "YPSosHL0JSGYK7GU"],
        "mirror_image": ["01rgplbC3MNbskNF"],
        "see_invisibility": ["U7fqIfaTpWEcpamb"],
        "true_seeing": ["hiSHFDTHqBYTvsaR"],
    },
)

Feature = Literal["blindsight", "other_precision", "sneak_attack"]

FEATURES = Catalogue[Feature](
    {
        "blindsight": ["Blindsight", "aEP8PdxGohVVBkei"],
        # Their precision damage has terms of its own, and is no part of a sneak attack.
        "other_precision": [
            *("Precise Strike", "NdrNsfFKYGy3VXDF", "m6QwZptZdVMTXUVH"),
            *("Studied Strike", "3WsfpUeW7oe4GOuh"),
        ],
        "sneak_attack": [
            *("Sneak Attack", "Accomplished Sneak Attacker", _UNCHAINED_SNEAK_ATTACK),
            *("6pjr8jMFSKqXkBKk", "V6gex88vDD4IQqog", "Wl3FUflcmvQP0PaQ"),
        ],
    }
)

ENGLISH_NAMES = {
    "C038e1sCQAzYqC6A": "Swarm traits",
    "ZB6Insc46LaVWNvR": "Incorporeal",
    "kcCRPAHsrWouTbij": "Undead traits",
    "tM956KLS078oZF72": "Construct traits",
    "qn38rtalurmHx9qq": "Ooze traits",
    "aEP8PdxGohVVBkei": "Blindsight",
    "7Bxjw0baCyDmSWjv": "Silver bullet",
    "D5ki8ZZyDXFbvf4f": "Adamantine bullet",
    "wuW25pHWYQGW81jL": "Lance",
    "CmjSKOVJuQnV8o3S": "Holy water",
    "4wl3M4JRW3XUlC9l": "Unholy water",
    "dYMrU01t5FNMgNra": "Stoneskin",
}
"""By compendium id, the items whose name is all that says what they do."""


def english_name(item: RawItem) -> str:
    """By compendium source, then the name before translation, then the name."""
    return ENGLISH_NAMES.get(item.source) or item.original or item.name
