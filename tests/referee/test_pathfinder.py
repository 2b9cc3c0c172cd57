"""Touch AC, misfires, and targets that Heft does not model. AC is 15 and touch AC is 11."""

import pytest

from heft.errors import Refused
from heft.games.d20.game import D20
from tests.referee.table import Actor, longsword


def test_touch_ac_is_declared_before_the_roll_or_set_after_it(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 8, declared=[{"touch": True}])
    assert 100 - fighter.hp == 4 + 2 + 3
    night.rule(key, touch=False)
    assert fighter.hp == 100
    night.rule(key, touch=True)
    assert 100 - fighter.hp == 4 + 2 + 3


def test_a_misfire_is_named_and_misses_until_the_gm_rules_a_hit(night, table, ogre, fighter):
    attack = longsword(2)
    attack["rows"][0]["attack"] = {"natural": 2, "total": 16, "misfire": True}
    key = table.attack(ogre, fighter, 2, attack=attack)
    assert "misfires: an automatic miss" in D20.players_card(night.record(key))
    night.rule(key, total=17)
    night.rule(key, result="miss")
    assert fighter.hp == 100
    record = night.rule(key, result="hit")
    assert 100 - fighter.hp == 4 + 2 + 3
    assert "misfires, but the GM rules a hit" in D20.players_card(record)


def test_a_target_that_is_not_modelled_takes_nothing(night, table, ogre, fighter):
    sheet, why = {"wounds_and_vigor": True}, "plays with Wounds and Vigor"
    target = Actor("Horror").facts()
    target["sheet"] |= sheet
    report = table.report(ogre, [], [14]) | {"targets": [target]}
    reason = table.call("attack", **report)["handed_back"]["why"]
    assert reason == f"The target {why}, which Heft does not model."

    aimed, unaimed = table.attack(ogre, fighter, 10), table.attack(ogre, [], 10)
    table.call("sync", creatures=[target])
    for key in (aimed, unaimed):
        with pytest.raises(Refused, match=why):
            night.rule(key, target=target["uuid"])
    assert fighter.hp == 93
    assert night.record(unaimed).unassigned() == [0]
