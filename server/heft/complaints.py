"""Says in a GM's words what is wrong with data that a model has refused."""

from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

# What a GM calls each field. A complaint names the innermost of these on the path to the fault.
SUBJECTS = {
    "ac": "AC",
    "attack": "the attack roll",
    "attacker": "the attacker",
    "bab": "the base attack bonus",
    "brace": "the bracing",
    "clock": "the combat tracker",
    "commit": "the weight committed",
    "cover": "the cover bonus",
    "crit": "the critical rule",
    "damage": "the damage",
    "declared": "what was declared",
    "dex_mod": "the Dexterity modifier",
    "dice": "a damage die",
    "feats": "the list of feats",
    "flat_footed_ac": "flat-footed AC",
    "health": "the hit point total",
    "before": "the hit point total",
    "after": "the hit point total",
    "height": "the height",
    "images": "the number of mirror images",
    "impact": "impact",
    "lethal": "the damage",
    "max_bonus": "the largest weight bonus",
    "max_hp": "the hit point maximum",
    "miss_chance": "a miss chance",
    "moved": "the distance moved",
    "multiplier": "the critical multiplier",
    "name": "a name",
    "natural": "the natural roll",
    "nonlethal": "nonlethal damage",
    "place": "the token's place",
    "reason": "the reason",
    "rows": "the list of attacks",
    "size": "the size",
    "speed": "the speed",
    "strength": "Strength",
    "targets": "the list of targets",
    "threat": "the threat range",
    "total": "a roll's total",
    "touch_ac": "touch AC",
    "weight": "the weight",
}


def _fault(error: ValidationError) -> ErrorDetails:
    return error.errors(include_input=False, include_url=False)[0]


def _limit(number: float) -> str:
    return f"{number:,.0f}".replace("-", "−")


def _predicate(fault: ErrorDetails) -> str:
    limits = fault.get("ctx", {})
    match fault["type"]:
        case "missing":
            return "is missing"
        case "greater_than_equal":
            return f"cannot be less than {_limit(limits['ge'])}"
        case "less_than_equal":
            return f"cannot be more than {_limit(limits['le'])}"
        case "too_long" | "string_too_long":
            return "is too long"
        case "int_from_float":
            return "is not a whole number"
        case "int_type" | "int_parsing" | "float_type" | "float_parsing" | "finite_number":
            return "is not a number"
        case "literal_error":
            return "is not one of the choices"
        case "extra_forbidden" | "unexpected_keyword_argument":
            return "is unknown to this version of Heft"
    return "is not as Heft expects"


def complaint(error: ValidationError, subjects: Mapping[str, str] = SUBJECTS) -> str:
    """The first fault as a clause, without the value: that may be long, or a secret."""
    fault = _fault(error)
    if fault["type"] == "value_error":
        # Heft's own checks are already in plain words.
        words = str(fault["ctx"]["error"]).rstrip(".")
        return words[:1].lower() + words[1:]
    path = [] if fault["type"] == "extra_forbidden" else map(str, reversed(fault["loc"]))
    subject = next((subjects[part] for part in path if part in subjects), "one detail")
    return f"{subject} {_predicate(fault)}"


def as_sentence(error: ValidationError, subjects: Mapping[str, str] = SUBJECTS) -> str:
    words = complaint(error, subjects)
    return f"{words[0].upper()}{words[1:]}."


def field_path(error: ValidationError) -> str:
    """Where the first fault is, for a programmer. No GM is shown this."""
    return ".".join(str(part)[:40] for part in _fault(error)["loc"])
