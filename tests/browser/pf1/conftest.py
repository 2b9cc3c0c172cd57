import pytest

from tests.browser.pf1.duel import Duel
from tests.browser.pf1.foes import Foes


@pytest.fixture
def duel(new_game):
    def build(fighter=None, ogre=None, *, first="fighter", ogre_at=(6, 4), prepare=None, **options):
        table = Duel(new_game(**options), fighter, ogre, first, ogre_at)
        if prepare:
            prepare(table)
        return table.open()

    return build


@pytest.fixture
def among(new_game):
    return lambda fighter, foes, **options: Foes(new_game(**options), fighter, foes)
