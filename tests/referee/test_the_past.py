"""A stored outcome stands until the GM changes that attack, whatever the rules say today.

Against AC 15, a 10 deals 7 and a 14 deals 11. Under `new_rules`, the weapon's dice deal 1.
"""

import pytest

from heft.games.d20 import landings
from heft.rules import base_damage, strength, thrown_weight
from heft.rules.landing import Landing
from tests.ledger.table import AnyGameTable
from tests.referee.night import Night
from tests.referee.table import Actor


@pytest.fixture
def new_rules(monkeypatch):
    def change():
        monkeypatch.setattr(base_damage, "weapon_damage", lambda *figures: 1)
        monkeypatch.setattr(thrown_weight, "PENALTY", {50: -1, 100: -1})
        monkeypatch.setattr(strength, "step", lambda *figures: -1)

    return change


def test_a_note_resolves_nothing(night, table, ogre, fighter, new_rules):
    key = table.attack(ogre, fighter, 10, commit=100)
    new_rules()
    record = night.rule(key, "explain", reason="Years later")
    assert (record.reason, record.headline()) == ("Years later", "hit for 17")
    assert (fighter.hp, ogre.ac_penalty) == (83, -8)


def test_a_receipt_resolves_nothing(night, table, ogre, fighter, new_rules):
    answer = table.call("attack", **table.report(ogre, fighter, [10, 14], commit=100))
    new_rules()
    table.drain(answer)
    assert (100 - fighter.hp, ogre.ac_penalty) == (17 + 21, -8)


def test_the_gm_approves_what_was_held(night, table, ogre, fighter, new_rules):
    night.configure(hold="always")
    held, queued = table.attack(ogre, fighter, 10), table.attack(ogre, fighter, 14)
    new_rules()
    night.rule(held, "approve")
    night.rule(queued, "approve")
    assert 100 - fighter.hp == 7 + 11


def test_a_ruling_resolves_only_the_roll_that_it_changes(night, table, ogre, fighter, new_rules):
    key = table.attack(ogre, fighter, 10, 14)
    table.attack(ogre, fighter, 14)
    new_rules()
    night.rule(key, total=16)
    assert 100 - fighter.hp == (1 + 3) + 11 + 11
    for action in ("undo", "undo", "redo"):
        night.rule(key, action)
    assert 100 - fighter.hp == 7 + 11 + 11


def test_what_landed_is_never_worked_out_again(night, table, ogre, fighter, monkeypatch):
    fighter.dr = 5
    answer = table.call("attack", **(report := table.report(ogre, fighter, [10, 14])))
    monkeypatch.setattr(landings, "land", lambda _, hits, *rest: Landing(lethal=hits[0].total))
    table.drain(answer)
    night.rule(report["key"], "explain", reason="Years later")
    assert 100 - fighter.hp == 2 + 6
    night.rule(report["key"], total=16)
    assert 100 - fighter.hp == 8 + 6
    night.rule(report["key"], "undo")
    assert 100 - fighter.hp == 2 + 6


def test_a_strike_keeps_its_impact(tmp_path, new_rules):
    night = Night(tmp_path, Actor("Brute"), Actor("Guard"), system="hm3")
    table = AnyGameTable(night.send, *night.table.actors.values())
    sheet = {"type": "character", "strength": 16, "abilities": [16], "stumble_target": 10}
    report = table.report(*table.actors.values(), [10])
    report["attacker"]["sheet"] = sheet
    report["attack"] = {
        "flow": "dodge",
        "weapon": "Club",
        "aspect": "Blunt",
        "impact": 4,
        "dice": [3],
    }
    table.drain(table.call("attack", **report))
    key = report["key"]
    (rolled,) = table.impacts.values()
    assert rolled > 4 + 3

    new_rules()
    table.drain(table.call("sync", used=[key]))
    assert table.impacts[key] == rolled
    night.decide(key, brace="hold")
    table.catch_up()
    assert table.impacts[key] == 4
    night.decide(key, "undo")
    table.catch_up()
    assert table.impacts[key] == rolled
    night.ledger.close()
