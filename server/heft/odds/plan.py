"""The commitments that land the most expected damage from a routine, by backward induction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from heft.odds.opponent import UNWORN, Opponent
from heft.odds.routine import check_size, committing
from heft.odds.swing import SwingOdds, stakes_of, swing, turn_so_far
from heft.rules.d20 import Attacker, Share
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

SHARES: tuple[Share, ...] = get_args(Share)
# Without mirror images there is one candidate at a time. With them, this bounds the search.
MAX_CANDIDATES = 16


@dataclass(frozen=True)
class _Rest:
    """A plan for the rest of the turn, and its expected damage by the mirror images left."""

    plan: tuple[Share, ...]
    worth: dict[int, Fraction]


def best_plan(
    rules: D20Rules, attacker: Attacker, attacks: Sequence[PlannedAttack], opponent: Opponent
) -> tuple[Share, ...]:
    """One share for each attack. Of equal plans, the one that commits less. Raises TooLarge.

    Each attack is judged against the target's pools as they are now.
    """
    check_size(attacks)
    target, answers = opponent.target, opponent.answers
    # Under `once_per_turn` the rest of the turn depends on whether weight was committed already.
    states = (False, True) if rules.once_per_turn else (False,)
    nothing = _Rest((), dict.fromkeys(range(target.images + 1), Fraction(0)))
    rests = {committed: [nothing] for committed in states}
    for made in reversed(range(len(attacks))):
        targets = [
            replace(target, images=target.images - lost) if lost else target
            for lost in range(min(made, target.images) + 1)
        ]
        candidates: dict[bool, list[_Rest]] = {committed: [] for committed in states}
        for share in SHARES:
            attack = committing(attacks[made], share)
            for committed in states:
                if share and not stakes_of(rules, attacker, attack, committed):
                    continue
                turn = turn_so_far(attacker, made, committed)
                swings = {
                    t.images: swing(rules, attacker, attack, t, turn, answers, UNWORN)
                    for t in targets
                }
                for rest in rests[rules.once_per_turn and (committed or share > 0)]:
                    worth = {images: _worth(each, images, rest) for images, each in swings.items()}
                    candidates[committed].append(_Rest((share, *rest.plan), worth))
        rests = {committed: _unbeaten(found) for committed, found in candidates.items()}
    return rests[False][0].plan


def _worth(first: SwingOdds, images: int, rest: _Rest) -> Fraction:
    later = (b.ways * rest.worth[images - b.image_lost] for b in first.branches if not b.fell)
    return sum(later, Fraction(first.damage_sum)) / first.ways


def _unbeaten(candidates: list[_Rest]) -> list[_Rest]:
    """Best first, without those that another matches however many images are left."""
    kept: list[_Rest] = []
    for rest in sorted(candidates, key=lambda rest: sum(rest.worth.values()), reverse=True):
        if not any(all(other.worth[n] >= rest.worth[n] for n in rest.worth) for other in kept):
            kept.append(rest)
    return kept[:MAX_CANDIDATES]
