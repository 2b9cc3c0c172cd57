"""A ledger of each released format opens whole. Never change a file in formats/: add one."""

import csv
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.referee.night import WORLD
from tests.referee.table import Actor, Table, auth
from tests.server import Server
from tests.web.tab import Tab

FORMATS = Path(__file__).with_name("formats")
ATTACKS = {
    WORLD: 6,
    "practice-pf1.table": 1,
    "practice-d35e.table": 1,
    "practice-hm3.table": 1,
}


@pytest.fixture(params=[1])
def old(request, tmp_path):
    shutil.copy(FORMATS / f"{request.param}.sqlite", tmp_path / "ledger.sqlite")
    server = Server(tmp_path).start()
    yield server
    server.stop()
    assert "Traceback" not in server.output


def test_every_world_shows_its_history_roster_and_settings(old):
    for world, attacks in ATTACKS.items():
        assert len(list(csv.DictReader(old.get(f"/w/{world}/log.csv").splitlines()))) == attacks
        for page in ("feed", "roster", "settings", *(["table"] if "practice" in world else [])):
            assert "<h1" in old.get(f"/w/{world}/{page}")
    assert "881.8 lb" in old.get(f"/w/{WORLD}/roster")
    assert "half damage" in old.get("/attack/key2")


def test_play_goes_on_where_it_stopped(old):
    """The GM had undone a halving, and a blow was held: 11 and 7 against damage reduction 2."""
    fighter = Actor("Fighter", hp=97, player=True, x=1, dr=2)
    with closing(Tab(old, auth(token="fixture"))) as tab:
        table = Table(tab.call, Actor("Ogre"), fighter)
        table.round, table.counter = 2, 16
        assert table.sync()["restored"] is None
        assert fighter.hp == 100 - 9
        assert tab.call("rule", {"key": "key30", "revision": 1, "action": "approve"}) == {}
        table.sync()
        assert fighter.hp == 100 - 9 - 5
