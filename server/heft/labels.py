"""The words for the keys in the rules' results. Only keys are stored, so these may change."""

from heft.rules.d20 import Factor, Term, TermKey
from heft.rules.precision import NoSneak, Sneak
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
    "blind": "blind",
    "stunned": "stunned",
    "cowering": "cowering",
    "helpless": "helpless",
    "pinned": "pinned",
    "no_dexterity": "Dexterity 0",
    "fighting_defensively": "fighting defensively",
    "combat_expertise": "Combat Expertise",
    "total_defence": "total defence",
    "attacker_invisible": "invisible",
    "attacker_blink": "blinking",
    "attacker_seen": "no gain from invisibility",
    "times": "damage multiplier",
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
    "blind_fight": "Blind-Fight reroll",
    "attacker_blink": "attacker's blinking",
    "incorporeal": "incorporeal",
    "mirror_image": "mirror image",
    "fortification": "fortification",
}
FACTORS: dict[Factor, str] = {
    "attacker_invisible": "invisible attacker",
    "attacker_blind": "blind attacker",
    "attacker_blink": "blinking attacker",
    "attacker_blind_fight": "attacker's Blind-Fight",
    "attacker_blindsight": "attacker's blindsight",
    "attacker_see_invisibility": "attacker sees the invisible",
    "attacker_true_seeing": "attacker's true seeing",
    "improved_precise_shot": "Improved Precise Shot",
    "seeking": "seeking weapon",
    "shadow_strike": "precision through concealment",
    "sneak_attack": "sneak attack",
    "times": "damage multiplier",
    "all_around_vision": "cannot be flanked",
    "blind": "blind target",
    "blind_fight": "target's Blind-Fight",
    "blindsight": "target's blindsight",
    "blink": "blinking target",
    "blur": "blur",
    "charged": "target charged",
    "combat_expertise": "Combat Expertise",
    "concealment": "concealment",
    "cowering": "cowering",
    "denied_dexterity": "denied Dexterity",
    "displacement": "displacement",
    "fighting_defensively": "fighting defensively",
    "flat_footed": "flat-footed",
    "fortification": "fortification",
    "grappled": "grappled",
    "helpless": "helpless",
    "improved_uncanny_dodge": "improved uncanny dodge",
    "incorporeal": "incorporeal miss chance",
    "invisible": "invisible target",
    "mirror_image": "mirror image",
    "pinned": "pinned",
    "prone": "prone",
    "see_invisibility": "target sees the invisible",
    "stunned": "stunned",
    "thrown_weight": "target's Thrown Weight penalty",
    "total_defence": "total defence",
    "true_seeing": "target's true seeing",
    "uncanny_dodge": "uncanny dodge",
}
SNEAK: dict[Sneak, str] = {
    "flanking": "the attacker flanks",
    "denied_dexterity": "the target is denied its Dexterity",
    "declared": "it was switched on",
    "rolled": "it came with the roll",
}
NO_SNEAK: dict[NoSneak, str] = {
    "immune": "the target is immune",
    "concealed": "the target has concealment",
    "too_far": "the target is more than 30 ft away",
    "not_flanked": "the target cannot be flanked",
    "declined": "it was switched off",
    "offered": "the roll has precision dice already",
}
IGNORED: dict[Ignored, str] = {
    "off": "the rule is switched off",
    "ranged": "it is barred on ranged attacks",
    "grapple": "it is barred in a grapple",
    "disarm": "it is barred on a disarm",
    "trip": "it is barred on a trip",
    "opportunity": "it is barred on an attack of opportunity",
    "coup_de_grace": "it is barred on a coup de grace",
    "spell": "it is barred on a spell",
    "no_hit_points": "the attack takes no hit points",
    "weight_unknown": "the attacker's weight is unknown",
    "no_bonus": "it is worth +0",
    "once_per_turn": "weight was already committed this turn",
}


def of_term(term: Term) -> str:
    return term.name if term.key in ("extra", "situational") else TERMS[term.key]


def of_counted(counted: str) -> str:
    """The words for one of an outcome's `counted`, which is a factor or a bonus's own name."""
    return next((words for key, words in FACTORS.items() if key == counted), counted)
