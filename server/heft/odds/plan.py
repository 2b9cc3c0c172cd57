"""The commitments that land the most expected damage from a routine, by backward induction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from heft.odds.opponent import UNWORN, Opponent
from heft.odds.routine import check_size, committing
from heft.odds.swing import EarlierAttacks, SwingOdds, stakes_of, swing, turn_so_far
from heft.rules.d20 import Attacker, Share
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

SHARES: tuple[Share, ...] = get_args(Share)
# Mirror images and a spell's sneak attack can leave several plans that may be the best.
MAX_CANDIDATES = 16


@dataclass(frozen=True)
class _Rest:
    """A plan for the rest of the turn, and its expected damage from each state that it may meet."""

    plan: tuple[Share, ...]
    worth: dict[EarlierAttacks, Fraction]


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
    nothing = _Rest((), dict.fromkeys(_possible(attacks, target.images), Fraction(0)))
    rests = {committed: [nothing] for committed in states}
    for made in reversed(range(len(attacks))):
        targets = {
            one: target if one.images == target.images else replace(target, images=one.images)
            for one in _possible(attacks[:made], target.images)
        }
        candidates: dict[bool, list[_Rest]] = {committed: [] for committed in states}
        for share in SHARES:
            attack = committing(attacks[made], share)
            for committed in states:
                if share and not stakes_of(rules, attacker, attack, committed):
                    continue
                swings = {}
                for earlier, met in targets.items():
                    turn = turn_so_far(attacker, attacks, made, committed, earlier)
                    swings[earlier] = swing(rules, attacker, attack, met, turn, answers, UNWORN)
                for rest in rests[rules.once_per_turn and (committed or share > 0)]:
                    worth = {start: _worth(each, start, rest) for start, each in swings.items()}
                    candidates[committed].append(_Rest((share, *rest.plan), worth))
        rests = {committed: _unbeaten(found) for committed, found in candidates.items()}
    return rests[False][0].plan


def _possible(made: Sequence[PlannedAttack], images: int) -> list[EarlierAttacks]:
    """Each state that these attacks may leave, on a target that had so many mirror images."""
    sneaked = (False, True) if any(one.sneak and one.weapon.spell for one in made) else (False,)
    lost = range(min(len(made), images) + 1)
    return [EarlierAttacks(images - count, spent) for count in lost for spent in sneaked]


def _worth(first: SwingOdds, start: EarlierAttacks, rest: _Rest) -> Fraction:
    later = (b.ways * rest.worth[start.after(b)] for b in first.branches if not b.fell)
    return sum(later, Fraction(first.damage_sum)) / first.ways


def _unbeaten(candidates: list[_Rest]) -> list[_Rest]:
    """Best first, without those that another matches from every state."""
    kept: list[_Rest] = []
    for rest in sorted(candidates, key=lambda rest: sum(rest.worth.values()), reverse=True):
        if not any(all(other.worth[n] >= rest.worth[n] for n in rest.worth) for other in kept):
            kept.append(rest)
    return kept[:MAX_CANDIDATES]
