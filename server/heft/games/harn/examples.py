"""The figures of the worked examples, from the rules themselves."""

from typing import Any

from heft.rules import strength
from heft.rules.settings import HarnRules
from heft.rules.strength import Impact, Strike, StrikeKind, Striker


def _dice(impact: Impact) -> str:
    dice = [f"{impact.d6}d6"] * bool(impact.d6) + [f"1d{impact.bonus_die}"] * bool(impact.bonus_die)
    return " + ".join(dice) or "no dice"


def strike(score: int, kind: StrikeKind = "weapon", **rules: Any) -> str:
    """What a strike of 2d6 rolls, from someone heavy enough for this Strength."""
    return _dice(strength.resolve_strike(HarnRules(**rules), Striker(score), Strike(2, kind=kind)))
