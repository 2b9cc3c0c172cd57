"""The answers that the GM can give about text that Heft could not read, and what each means.

An answer is `ignored`, `applies`, a number, or keys with a number or "and" or "or" between them.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from heft.rules.damage_types import (
    ALIGNMENTS,
    ELEMENTS,
    ENERGIES,
    MATERIALS,
    WEAPON,
    WEAPON_TYPES,
)
from heft.rules.defences import (
    NO_DEFENCES,
    UNREAD,
    Bypass,
    Defences,
    Question,
    Reduction,
    Regeneration,
    Resistance,
    combined,
)

Answers = Mapping[str, str]
"""The GM's answers, each under its question's `key`."""

IGNORED = "ignored"
APPLIES = "applies"
NOT_HIT_POINTS = "not_hit_points"

SPELL = Question("spell", "")
"""How much of one casting a creature takes, once any save and spell resistance are rolled."""
FULL, HALF, NO_EFFECT = "full", "half", "none"

_AMOUNTS = (5, 10, 15, 20, 30)
_BYPASSES = ("magic", "epic", *MATERIALS, *ALIGNMENTS, *WEAPON_TYPES)
_RESISTED = (*ELEMENTS, "force", "negative", "positive")
_LETHAL: tuple[Bypass, ...] = (
    (("acid",), ("fire",)),
    (("acid",), ("bludgeoning",)),
    (("good",), ("silver",)),
    (("good", "silver"),),
    (("epic", "evil"),),
    *(((key,),) for key in (*ELEMENTS, *MATERIALS, *ALIGNMENTS, "epic")),
)


def choices(question: Question) -> tuple[str, ...]:
    """The answers to offer. Those that say only whether it counts come first."""
    if question.about == "damage_type":
        return (*(question.kinds or (WEAPON, *WEAPON_TYPES, *ENERGIES)), NOT_HIT_POINTS)
    return (FULL, HALF, NO_EFFECT) if question == SPELL else tuple(_meanings(question))


def settled(defences: Defences, answers: Answers) -> Defences:
    """With each answered question replaced by the defence that its answer means."""
    answered = {
        question: _meanings(question)[answers[question.key]]
        for question in defences.unread
        if answers.get(question.key) in _meanings(question)
    }
    if not answered:
        return defences
    still_open = tuple(question for question in defences.unread if question not in answered)
    return combined(replace(defences, unread=still_open), *answered.values())


@lru_cache(maxsize=256)
def _meanings(question: Question) -> Mapping[str, Defences]:
    """The defence that each answer adds."""
    amount, kinds = question.amount, question.kinds
    amounts = _AMOUNTS if amount is None else (amount,)
    meanings: dict[str, Defences]
    match question.about:
        case "bypass":
            return _bypass_meanings(question)
        case "regeneration":
            return _regeneration_meanings(question)
        case "reduction":
            meanings = {
                str(n): Defences(reductions=(Reduction(n, question.bypass, question.pool),))
                for n in amounts
            }
        case "resistance":
            meanings = {
                f"{energy} {n}": Defences(resistances=(Resistance(energy, n, question.pool),))
                for energy in kinds or ELEMENTS
                for n in amounts
            }
        case "immunity":
            meanings = {k: Defences(immune=(k,)) for k in kinds or (WEAPON, *_RESISTED)}
        case "vulnerability":
            meanings = {k: Defences(vulnerable=(k,)) for k in kinds or _RESISTED}
        case "hardness":
            meanings = {str(n): Defences(hardness=n) for n in amounts}
        case "swarm":
            meanings = {
                "half": Defences(types=("tiny_swarm",)),
                WEAPON: Defences(immune=(WEAPON,)),
            }
        case "damage_type" | "spell":
            return {}
    if len(meanings) == 1:
        return {APPLIES: next(iter(meanings.values())), IGNORED: NO_DEFENCES}
    if len(kinds) > 1 and len(amounts) == 1:
        return {APPLIES: combined(*meanings.values()), IGNORED: NO_DEFENCES, **meanings}
    return {IGNORED: NO_DEFENCES, **meanings}


def _bypass_meanings(question: Question) -> dict[str, Defences]:
    """Saying what the word means is right for every later weapon too."""

    def meaning(*keys: str) -> Defences:
        bypass = tuple(
            (*(key for key in group if key != UNREAD), *keys) if UNREAD in group else group
            for group in question.bypass
        )
        return reduction(bypass) if all(bypass) else NO_DEFENCES

    def reduction(bypass: Bypass) -> Defences:
        return Defences(reductions=(Reduction(question.amount, bypass, question.pool),))

    return {
        APPLIES: reduction(question.bypass),
        IGNORED: meaning(),
        **{key: meaning(key) for key in _BYPASSES},
    }


def _regeneration_meanings(question: Question) -> dict[str, Defences]:
    """What deals the creature lethal damage. With `applies`, nothing does."""
    return {
        APPLIES: NO_DEFENCES,
        **{
            " or ".join(" and ".join(group) for group in bypass): Defences(
                regeneration=Regeneration(bypass=bypass)
            )
            for bypass in _LETHAL
        },
    }
