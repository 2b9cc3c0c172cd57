"""The words for the keys in the rules' results. Only keys are stored, so these may change."""

from heft.rules.blow import DefenceStep, StepKey
from heft.rules.d20 import Attacker, Factor, Term, TermKey
from heft.rules.damage import Part
from heft.rules.damage_types import ABILITIES, NAMED
from heft.rules.defences import About, Bypass, Reduction
from heft.rules.precision import NoSneak, Sneak
from heft.rules.thrown_weight import MINIMUM_POUNDS, Ignored, Prerequisite, unmet_prerequisites

UNNAMED = "a creature"
"""What players read for a creature whose token hides its name."""

TERMS: dict[TermKey, str] = {
    "ac": "AC",
    "touch_ac": "touch AC",
    "flat_footed_ac": "flat-footed AC",
    "flat_footed_touch_ac": "flat-footed touch AC",
    "ruled_ac": "AC set by the GM",
    "adjusted": "by the GM",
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
    "attacker_grappled": "in a grapple",
    "pathfinder_grapple": "undoing the system's grapple penalty",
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
    "attacker_grappled": "attacking in a grapple",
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
    "missile_miss_chance": "miss chance against missiles",
    "pinned": "pinned",
    "prone": "prone",
    "see_invisibility": "target sees the invisible",
    "stunned": "stunned",
    "thrown_weight": "Thrown Weight penalty",
    "total_defence": "total defence",
    "true_seeing": "target's true seeing",
    "uncanny_dodge": "uncanny dodge",
}
SNEAK: dict[Sneak, str] = {
    "flanking": "flanking",
    "denied_dexterity": "denied Dexterity",
    "declared": "switched on",
    "rolled": "came with the roll",
}
NO_SNEAK: dict[NoSneak, str] = {
    "immune": "the target is immune",
    "concealed": "the target has concealment",
    "too_far": "the target is more than 30 ft away",
    "not_flanked": "the target cannot be flanked",
    "declined": "it was switched off",
    "offered": "the roll has precision dice already",
    "once": "a spell deals it once a casting",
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
PREREQUISITES: dict[Prerequisite, str] = {
    "power_attack": "Power Attack",
    "base_attack": "base attack bonus +1",
    "weight": f"{MINIMUM_POUNDS} lb",
}
STEPS: dict[StepKey, str] = {
    "half_effect": "half effect",
    "no_effect": "no effect",
    "named": "not hit points",
    "immunity": "immune to {kind}",
    "incorporeal": "incorporeal",
    "swarm": "swarm",
    "vulnerability": "vulnerable to {kind}",
    "halved": "half from {kind}",
    "reduction": "{reduction}",
    "bypassed": "{reduction} is bypassed",
    "ignored": "{reduction} is ignored",
    "penetrating": "Penetrating Strike lessens the DR",
    "clustered": "Clustered Shots meet DR once",
    "resistance": "{kind} resistance",
    "hardness": "hardness",
    "pool": "protection from {kind}",
    "regeneration": "regeneration makes {kind} nonlethal",
    "overflow": "nonlethal damage past its maximum is lethal",
}
# What the GM is asked about a creature, where no text of its sheet is in doubt.
UNKNOWNS = {
    "invisibility": "{} is invisible, and has attacked. Does that end it?",
    "images": "How many mirror images has {} left?",
}
QUESTIONS: dict[About, str] = {
    "reduction": "How much damage reduction is this?",
    "bypass": "Does it apply? Or say what gets through.",
    "resistance": "What does this resist?",
    "immunity": "What is this an immunity to?",
    "vulnerability": "What is this a vulnerability to?",
    "hardness": "How much hardness is this?",
    "regeneration": "What overcomes this regeneration?",
    "swarm": "How small are the creatures of this swarm?",
    "spell": "How much of the spell does it take?",
    "damage_type": "What kind of damage is this?",
}
# By what the question is about, or by None for any.
ANSWERS: dict[tuple[str | None, str], str] = {
    (None, "applies"): "It applies",
    (None, "ignored"): "Ignore it",
    ("invisibility", "lasting"): "No, it lasts",
    ("invisibility", "ordinary"): "Yes, after one attack",
    ("invisibility", "ended"): "It had ended already",
    ("regeneration", "applies"): "Nothing does",
    ("spell", "full"): "Takes it",
    ("spell", "half"): "Half",
    ("spell", "none"): "No effect",
    ("swarm", "half"): "Tiny: half from blades",
    ("swarm", "weapon"): "Smaller: no weapon harms it",
    ("swarm", "ignored"): "It is no swarm",
}
_WAIVABLE: dict[str, str] = {
    **{str(key): words for key, words in (*FACTORS.items(), *STEPS.items())},
    "bypassed": "DR bypassed",
    "ignored": "DR ignored",
    "penetrating": "Penetrating Strike",
    "clustered": "Clustered Shots",
    "regeneration": "regeneration",
}
# The keys that do not read well with a space for each underscore.
_KEYS = {"weapon": "weapon damage", "spell": "spells", **{key: key.title() for key in ABILITIES}}


def of_key(key: str) -> str:
    """A damage type, a material or an alignment."""
    return _KEYS.get(key, key.replace("_", " "))


def of_bypass(bypass: Bypass) -> str:
    return " or ".join(" and ".join(map(of_key, group)) for group in bypass)


def of_reduction(reduction: Reduction) -> str:
    amount = "all" if reduction.amount is None else reduction.amount
    return f"DR {amount}/{of_bypass(reduction.bypass) or '—'}"


def of_step(step: DefenceStep) -> str:
    reduction = of_reduction(step.reduction) if step.reduction else "DR"
    return STEPS[step.key].format(kind=of_key(step.kind), reduction=reduction)


def of_named(part: Part) -> str:
    """A part that does not come off hit points, such as "3 Constitution drain" or "2 bleed"."""
    abilities = [of_key(key) for key in part.types if key in ABILITIES]
    kinds = [key for key in part.types if key in NAMED and key not in ABILITIES]
    if abilities:
        words = [of_key(key).removeprefix("ability ") for key in kinds] or ["damage"]
        return f"{part.amount} {' and '.join(abilities)} {' '.join(words)}"
    return f"{part.amount} {' '.join(map(of_key, kinds or part.types))}"


def of_answer(about: str, answer: str) -> str:
    return ANSWERS.get((about, answer)) or ANSWERS.get((None, answer)) or of_key(answer)


def feat_notes(attacker: Attacker) -> tuple[str, ...]:
    """A note if it has the Thrown Weight feat without its prerequisites."""
    needs = " and ".join(PREREQUISITES[key] for key in unmet_prerequisites(attacker) or ())
    return (f"The Thrown Weight feat gives nothing: it needs {needs}.",) if needs else ()


def of_term(term: Term) -> str:
    return term.name if term.key in ("extra", "situational") else TERMS[term.key]


def of_counted(counted: str) -> str:
    """The words for a thing that the GM can waive: a factor, a step, or a bonus by its own name."""
    key, _, kind = counted.partition(":")
    if key == "reduction":
        return "DR " + of_key(kind).replace("None/", "all/")
    known = _WAIVABLE.get(key)
    return known.format(kind=of_key(kind)) if known else counted
