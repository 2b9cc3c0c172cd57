"""Odds as a person reads them, alike in the terminal, the dialog and the panel."""

from collections.abc import Sequence
from itertools import groupby

from heft.rules.d20 import Share, Target
from heft.rules.defences import Question
from heft.rules.planned import PlannedAttack


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain or impossible shows as 100% or 0%."""
    least = 0.01 / 10**places
    if 0 < chance <= least / 2:
        return f"<{least:.{places}%}"
    if 1 - least / 2 <= chance < 1:
        return f">{1 - least:.{places}%}"
    return f"{chance:.{places}%}"


def change(damage: float) -> str:
    return f"{damage:+z.1f}".replace("-", "−") if round(damage, 1) else "0"


def not_counted(questions: Sequence[Question]) -> str:
    sentences = []
    for of_attacker, counted in ((False, "Not counted"), (True, "Counted as plain damage")):
        texts = (f"“{one.text}”" for one in questions if one.about_attacker == of_attacker)
        if listed := ", ".join(dict.fromkeys(texts)):
            sentences.append(f"{counted} until you have said what it means: {listed}.")
    return " ".join(sentences)


def miss_chances(target: Target) -> list[str]:
    """Each thing that can make a good roll miss this target."""
    traits = target.traits
    causes = {
        f"{target.miss_chance}% miss chance": target.miss_chance,
        f"{target.missile_miss_chance}% against missiles": target.missile_miss_chance,
        "blurred": traits.has("blur"),
        "displaced": traits.has("displacement"),
        "blinking": traits.has("blink"),
        "invisible": traits.invisibility,
    }
    return [cause for cause, counts in causes.items() if counts]


def routine_name(attacks: Sequence[PlannedAttack]) -> str:
    """Such as "Bite +9, Claw +9/+9"."""
    return ", ".join(
        f"{name} " + "/".join(f"{attack.to_hit:+}".replace("-", "−") for attack in run)
        for name, run in groupby(attacks, lambda attack: attack.name)
    )


def plan_in_words(plan: Sequence[Share]) -> str:
    if not any(plan):
        return "commit nothing"
    if len(set(plan)) == 1:
        return f"commit {plan[0]}%" + (" on every attack" if len(plan) > 1 else "")
    if not any(plan[:-1]):
        return f"commit {plan[-1]}% on the last attack only"
    parts, made = [], 0
    for share, run in groupby(plan):
        first, made = made + 1, made + len(list(run))
        if share:
            which = f"attack {first}" if first == made else f"attacks {first}–{made}"
            parts.append(f"{share}% on {which}")
    return f"commit {', then '.join(parts)}"
