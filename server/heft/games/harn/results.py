"""A HârnMaster strike as a macro gets it."""

from heft.cards.results import RollResult, identity
from heft.games.harn.view import StrikeView


def roll_results(card: StrikeView) -> list[RollResult]:
    return [RollResult(card.kind, identity(card.target) if card.target else None, card.impact)]
