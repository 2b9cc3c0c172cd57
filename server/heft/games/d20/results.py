"""A d20 routine's rolls as a macro gets them."""

from heft.cards.results import RollResult, identity
from heft.games.d20.view import RoutineView


def roll_results(card: RoutineView) -> list[RollResult]:
    return [
        RollResult(
            line.kind, identity(line.target) if line.target else None, line.damage, line.drops
        )
        for line in card.lines
    ]
