"""The odds of a HârnMaster strike's impact, before armour."""

from dataclasses import dataclass

from heft.odds.counts import chances, pool, sums, weighted_sum
from heft.rules.dice import Dice
from heft.rules.settings import HarnRules
from heft.rules.strength import Strike, Striker, resolve_strike

# What the combat table can give a strike that lands.
TABLE_DICE = (1, 2, 3, 4)


@dataclass(frozen=True)
class ImpactOdds:
    mean: float
    distribution: tuple[tuple[int, float], ...]  # each impact with its chance, lowest first


def impact_odds(rules: HarnRules, striker: Striker, strike: Strike) -> ImpactOdds:
    impact = resolve_strike(rules, striker, strike)
    bonus = (Dice(1, impact.bonus_die),) if impact.bonus_die else ()
    counts = sums(pool((Dice(impact.d6, 6), *bonus)), {strike.weapon if strike.d6 else 0: 1})
    return ImpactOdds(weighted_sum(counts) / sum(counts.values()), chances(counts))
