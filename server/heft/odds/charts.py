"""The series behind the charts. A routine's own chart is `RoutineOdds.distribution`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from heft.odds.impact import TABLE_DICE, impact_odds
from heft.odds.routine import routine_odds, standard
from heft.rules.d20 import Attacker, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import CritRule, D20Rules, HarnRules
from heft.rules.strength import Strike, Striker


@dataclass(frozen=True)
class Series:
    name: str
    points: tuple[tuple[int, float], ...]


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
