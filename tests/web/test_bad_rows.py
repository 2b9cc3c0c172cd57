"""One stored row that no longer parses is marked and kept, and costs nothing else."""

import sqlite3
from contextlib import closing

import pytest

from tests.web.test_panel import WORLD, Night


@pytest.fixture
def night(server):
    evening = Night(server)
    yield evening
    evening.tab.close()


def query(server, sql):
    with closing(sqlite3.connect(server.data_dir / "ledger.sqlite")) as db, db:
        return db.execute(sql).fetchall()


SPOILT = {
    "attack": ("attacks", "record", "seq = 1", "$.facts", "feed", "Cannot be read"),
    "held attack": ("attacks", "record", "seq = 2", "$.facts", "feed", "It was waiting for you"),
    "summary": ("attacks", "summary", "seq = 1", "$.seq", "feed", "Landed"),
    "creature": ("creatures", "facts", "uuid = 'Actor.Ogre'", "$.sheet", "roster", "1 creature"),
    "entry": ("entries", "entry", "1", "$.legs", "roster", "part of your entry"),
    "turn": ("worlds", "state", "1", "$.visits", "feed", "Landed"),
    "setting": ("worlds", "settings", "1", "$.crit", "feed", "one of this world’s settings"),
}


@pytest.mark.parametrize("spoilt", SPOILT)
def test_a_row_that_no_longer_parses(server, night, spoilt):
    table, column, where, field, page, mark = SPOILT[spoilt]
    night.table.attack(night.ogre, night.fighter, 10)
    server.post(f"{WORLD}/settings", {"hold": "always"})
    night.table.attack(night.fighter, night.ogre, 10)
    server.post(f"{WORLD}/settings", {"hold": "never", "max_bonus": 2})
    night.post(f"{WORLD}/roster?subject=Actor.Ogre", {"text.weight": "650 lb"})
    night.tab.close()
    server.stop()
    query(
        server,
        f"UPDATE {table} SET {column} = json_set({column}, '{field}', json('[]')) WHERE {where}",
    )
    kept = query(server, f"SELECT {column} FROM {table} WHERE {where}")
    server.start()
    night.tab.reconnect()

    assert mark in night.text(f"{WORLD}/{page}")
    assert night.table.lands_a_plain_attack()
    night.table.attack(night.ogre, night.fighter, 10, commit=100)
    assert night.fighter.hp == 100 - 7 - (7 + 2)
    assert len(server.get(f"{WORLD}/log.csv").splitlines()) == 1 + 4
    assert night.text(f"{WORLD}/feed").count("Landed") >= 2
    # The referee's own notes on the turn are rewritten at every call.
    assert query(server, f"SELECT {column} FROM {table} WHERE {where}") == kept or spoilt == "turn"


def test_an_unreadable_attack_with_effects_pending_can_be_dismissed(server, night):
    report = night.table.report(night.ogre, night.fighter, [10])
    answer = night.table.call("attack", **report)
    query(server, "UPDATE attacks SET record = '{'")
    claim = answer["effects"][:1]
    night.table.drain(answer | {"effects": claim})
    assert (night.fighter.hp, len(night.table.notices)) == (100, 1)
    assert "1 did not land" in night.text(f"{WORLD}/feed")
    assert (
        "no longer read"
        in night.tab.call("cards", {"keys": [report["key"]]})["cards"][report["key"]]
    )
    assert night.table.lands_a_plain_attack()
    night.post(f"{WORLD}/attacks/{report['key']}", {"revision": 0, "action": "dismiss"})
    assert "did not land" not in night.text(f"{WORLD}/feed")


def test_a_practice_table_that_no_longer_parses_is_kept_until_it_is_reset(server, night):
    table = "/w/practice-pf1.table/table"
    sample = night.text(table)
    query(server, "UPDATE practice SET encounter = json_set(encounter, '$.figures', 1)")
    kept = query(server, "SELECT encounter FROM practice")
    assert "can no longer read this table’s creatures" in night.text(table)
    assert f'hx-post="{table}/reset"' in server.get(table)
    assert query(server, "SELECT encounter FROM practice") == kept
    night.post(f"{table}/reset")
    assert night.text(table) == sample
