import pytest

from tests.browser.d35e.duel import Duel


@pytest.fixture
def duel(new_game):
    def build(hero=None, monster=None, *, first="fighter", prepare=None, **options):
        table = Duel(new_game("D35E", **options), hero, monster, first)
        if prepare:
            prepare(table)
        return table.open()

    return build
