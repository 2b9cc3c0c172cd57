import pytest

from tests.browser.game import Game
from tests.foundry.fixtures import browser, foundry

__all__ = ["browser", "foundry"]


@pytest.fixture
def new_game(server, foundry):
    """Takes the arguments of `foundry`. The world is Pathfinder unless they say otherwise."""
    return lambda system="pf1", *more, **options: Game(foundry(system, *more, **options), server)
