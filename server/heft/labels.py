"""The words for the keys in the rules' results. Only keys are stored, so these may change."""

from heft.rules.d20 import Term, TermKey
from heft.rules.thrown_weight import Ignored

TERMS: dict[TermKey, str] = {
    "ac": "AC",
    "touch_ac": "touch AC",
    "flat_footed_ac": "flat-footed AC",
    "flat_footed_touch_ac": "flat-footed touch AC",
    "ruled_ac": "AC set by the GM",
    "cover": "cover",
    "prone": "prone",
    "charged": "charged",
    "thrown_weight": "Thrown Weight",
    "rolled": "rolled",
    "weapon": "weapon",
    "bonuses": "bonuses",
    "minimum": "raised to 1",
    "halved": "halved",
    "nonlethal_immune": "immune to nonlethal",
    "ruled_damage": "set by the GM",
    "dexterity": "Dexterity",
    "many_legs": "more than two legs",
}
CHECKS = {
    "miss_chance": "miss chance",
    "mirror_image": "mirror image",
    "fortification": "fortification",
}
IGNORED: dict[Ignored, str] = {
    "off": "the rule is switched off",
    "ranged": "it is barred on ranged attacks",
    "grapple": "it is barred in a grapple",
    "disarm": "it is barred on a disarm",
    "trip": "it is barred on a trip",
    "opportunity": "it is barred on an attack of opportunity",
    "weight_unknown": "the attacker's weight is unknown",
    "no_bonus": "it is worth +0",
    "once_per_turn": "weight was already committed this turn",
}


def of_term(term: Term) -> str:
    return term.name if term.key == "extra" else TERMS[term.key]
