import pytest

from tests.browser.game import Game
from tests.browser.hm3.bout import Bout
from tests.browser.panel.conftest import open_panel
from tests.foundry.systems.hm3 import play

__all__ = ["open_panel"]


@pytest.fixture(params=[12, 14], ids=["on 12", "on 14"])
def generation(request):
    return request.param


@pytest.fixture
def bout(server, foundry, generation):
    def build(fighter=None, guard=None, *, linked=True, breakage=False, prepare=None):
        table = Bout(Game(play.hm3_world(foundry, generation), server), fighter, guard, linked)
        if breakage:
            table.world.set_setting("hm3.weaponDamage", True)
        if prepare:
            prepare(table)
        return table.open()

    return build
