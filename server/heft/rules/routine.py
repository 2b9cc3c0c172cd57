"""A routine: one attacker's attacks in order, and what they add up to for the attacker."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Attacker, Target
from heft.rules.dice import Roller
from heft.rules.settings import D20Rules
from heft.rules.spells import fired_at_once


def after_attack(target: Target, outcome: Outcome) -> Target:
    """The target as the next attack finds it."""
    return replace(target, images=target.images - 1) if outcome.image_lost else target


def resolve_routine(
    rules: D20Rules,
    attacker: Attacker,
    attacks: Sequence[Attack],
    target: Target,
    roller_for: Callable[[int], Roller],
) -> tuple[Outcome, ...]:
    """A whole turn against one target. `roller_for` gives the dice of the attack at an index."""
    outcomes = []
    turn = TurnSoFar()
    for index, attack in enumerate(attacks):
        if fired_at_once(attacks[: index + 1]):
            turn = replace(turn, attacked=False)
        outcome = resolve_attack(rules, attacker, attack, target, roller_for(index), turn)
        outcomes.append(outcome)
        turn, target = turn.after(outcome), after_attack(target, outcome)
    return tuple(outcomes)


def ac_penalty(outcomes: Iterable[Outcome]) -> int:
    """Penalties do not stack: the worst among the attacks actually made applies."""
    return min((outcome.stakes.penalty for outcome in outcomes if outcome.stakes), default=0)


def overshoot(outcomes: Iterable[Outcome]) -> int:
    return max((outcome.balance.stumble for outcome in outcomes if outcome.balance), default=0)
