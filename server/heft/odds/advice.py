"""Should I commit? One routine at each share and on its best plan, with what each risks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from heft.odds.opponent import Opponent
from heft.odds.plan import SHARES, best_plan
from heft.odds.routine import LandedOdds, landed_odds, with_plan
from heft.rules.d20 import Attacker, Share
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules


@dataclass(frozen=True)
class Enemy:
    """Who strikes back. `opponent` is the advised creature as this enemy finds it now."""

    attacker: Attacker
    attacks: tuple[PlannedAttack, ...]
    opponent: Opponent
    rules: D20Rules | None = None  # where the GM has switched a rule for either creature


@dataclass(frozen=True)
class Choice:
    plan: tuple[Share, ...]
    odds: LandedOdds
    # How much more lands, on average, from one routine of the enemy's; None without an enemy.
    invited_damage: float | None


@dataclass(frozen=True)
class Advice:
    by_share: tuple[Choice, ...]  # 0, 50 and 100% declared on every attack
    best: Choice

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The three shares, and the best plan where it is none of them."""
        return self.by_share if self.best in self.by_share else (*self.by_share, self.best)


def choice(
    rules: D20Rules,
    attacker: Attacker,
    attacks: Sequence[PlannedAttack],
    opponent: Opponent,
    enemy: Enemy | None = None,
) -> Choice:
    """The commitments as given. Raises TooLarge."""
    odds = landed_odds(rules, attacker, attacks, opponent)
    plan = tuple(attack.commit for attack in attacks)
    return Choice(plan, odds, _invited(rules, odds, enemy) if enemy else None)


def advice(
    rules: D20Rules,
    attacker: Attacker,
    attacks: Sequence[PlannedAttack],
    opponent: Opponent,
    enemy: Enemy | None = None,
) -> Advice:
    """The attacks' own commitments are set aside. Raises TooLarge."""

    @cache
    def following(plan: tuple[Share, ...]) -> Choice:
        return choice(rules, attacker, with_plan(attacks, plan), opponent, enemy)

    by_share = tuple(following((share,) * len(attacks)) for share in SHARES)
    planned = following(best_plan(rules, attacker, attacks, opponent))
    # The search does not foresee a pool running out, so a plain share can then do better.
    return Advice(by_share, max(planned, *by_share, key=lambda each: each.odds.mean_landed))


def hardest_routine(
    rules: D20Rules,
    attacker: Attacker,
    routines: Sequence[tuple[PlannedAttack, ...]],
    opponent: Opponent,
) -> tuple[PlannedAttack, ...]:
    """The one that lands the most when nothing is committed. Raises TooLarge."""
    return max(routines, key=lambda each: landed_odds(rules, attacker, each, opponent).mean_landed)


def _invited(rules: D20Rules, odds: LandedOdds, enemy: Enemy) -> float:
    def damage_taken(penalty: int, prone: bool) -> float:
        now = enemy.opponent.target
        exposed = replace(now, penalty=min(now.penalty, penalty), prone=now.prone or prone)
        opponent = Opponent(exposed, answers=enemy.opponent.answers)
        return landed_odds(
            enemy.rules or rules, enemy.attacker, enemy.attacks, opponent
        ).mean_landed

    usual = damage_taken(0, False)
    return sum(end.chance * (damage_taken(end.penalty, end.prone) - usual) for end in odds.endings)
