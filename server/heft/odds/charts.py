"""The figures behind the charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import get_args

from heft.odds.impact import TABLE_DICE, impact_odds
from heft.odds.routine import routine_odds, standard
from heft.rules.d20 import Attacker, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import CritRule, D20Rules, HarnRules
from heft.rules.strength import Strike, Striker

MAX_BANDS = 64
# Totals that together are rarer than this share the last band.
TAIL = 0.001


@dataclass(frozen=True)
class Series:
    name: str
    points: tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Band:
    """Damage from `low` to `high`, and in the last band anything higher too."""

    low: int
    high: int
    chance: float
    at_least: float


def damage_bands(
    distribution: Sequence[tuple[int, float]], hit_points: int | None
) -> tuple[Band, ...]:
    """The totals that can come up, in bands of one width. None straddles the hit points."""
    totals, each = zip(*reversed(distribution), strict=True)
    top = next(t for t, rest in zip(totals, accumulate(each), strict=True) if rest >= TAIL)
    edge = hit_points or 0
    if top < edge <= totals[0]:
        top = edge
    width = top // MAX_BANDS + 1
    chances: dict[int, float] = {}
    for total, chance in distribution:
        low = min(total, top) - (min(total, top) - edge) % width
        chances[low] = chances.get(low, 0) + chance
    rests = list(accumulate(reversed(chances.values())))
    return tuple(
        Band(max(0, low), low + width - 1, chance, rest / rests[-1])
        for (low, chance), rest in zip(chances.items(), reversed(rests), strict=True)
    )


def damage_by_ac(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, acs: Sequence[int] = range(10, 36)
) -> tuple[Series, ...]:
    """One attack's mean damage: "standard", then Base Damage under each critical rule."""
    settings = {"standard": standard(rules)} | {
        crit: replace(rules, base_damage=True, crit=crit) for crit in get_args(CritRule)
    }
    return tuple(
        Series(
            name,
            tuple(
                (ac, routine_odds(each, attacker, [attack], Target(ac)).mean_damage) for ac in acs
            ),
        )
        for name, each in settings.items()
    )


def impact_by_strength(
    rules: HarnRules, weapon: int = 0, strengths: Sequence[int] = range(1, 28)
) -> tuple[Series, ...]:
    """Mean impact by effective Strength, for each of the combat table's results: "1d6" on."""

    def mean(strength: int, d6: int) -> float:
        # An unarmed strike is within either scope.
        return impact_odds(rules, Striker(strength), Strike(d6, weapon, "unarmed")).mean

    return tuple(
        Series(f"{d6}d6", tuple((strength, mean(strength, d6)) for strength in strengths))
        for d6 in TABLE_DICE
    )
