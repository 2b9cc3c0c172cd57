"""An exception in what only shows an attack costs neither the page nor its live updates."""

from queue import SimpleQueue

import pytest

from heft.games.d20 import view
from heft.web.app import create_app
from heft.web.foundry import _gm_card
from tests.referee.night import WORLD, Night
from tests.referee.table import Actor


@pytest.fixture
def night(tmp_path):
    evening = Night(tmp_path, Actor("Ogre"), Actor("Fighter"))
    evening.app = create_app(evening.referee, port=1)
    yield evening
    evening.ledger.close()


def test_an_attack_that_cannot_be_drawn_still_has_its_buttons(night, monkeypatch):
    ogre, fighter = night.table.actors.values()
    monkeypatch.delitem(view.RESULTS, "hit")
    night.table.attack(ogre, fighter, 10)
    night.table.attack(ogre, fighter, 2)

    page = night.app.test_client().get(f"/w/{WORLD}/feed", headers={"Host": "127.0.0.1:1"}).text
    with night.referee.reading(WORLD) as world:
        card = _gm_card(world, night.ledger.attacks.row(1))
    for shown in (page, card):
        assert shown.count("could not draw") == 1
        assert all(f">{button}</button>" in shown for button in ("Retry", "Dismiss", "Undo"))
    assert '<span class="result">Miss</span>' in page


def test_live_updates_go_on_after_one_has_failed(night, monkeypatch):
    sent = SimpleQueue()

    def emit(event, change, **options):
        sent.put(change)
        raise RuntimeError("injected")

    monkeypatch.setattr(night.app.extensions["heft"].socketio, "emit", emit)
    for hold in ("always", "never"):
        night.configure(hold=hold)
        assert sent.get(timeout=20)["world"] == WORLD
