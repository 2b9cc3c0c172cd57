"""Where one turn ends and the next begins."""

import pytest

from tests.referee.table import Actor


@pytest.fixture
def no_combat(table):
    table.clock = lambda: {"time": 0, "combats": []}
    table.sync()


def test_a_roll_that_arrives_just_after_its_turn_is_still_lost(night, table, ogre, fighter):
    night.dice = [1]
    table.attack(ogre, fighter, 2, commit=100)
    late = table.report(ogre, fighter, [14])
    table.next_turn()
    table.drain(table.call("attack", **late))
    assert (night.record(late["key"]).headline(), fighter.hp) == ("lost", 100)


def test_a_companion_recovers_with_the_turn_in_which_it_committed(table, ogre, fighter):
    wolf = Actor("Wolf", player=True)
    table.attack(wolf, ogre, 3, declared=[{"purpose": "opportunity"}])
    table.next_turn()
    clock = table.clock()
    table.clock, table.actors[wolf.uuid] = lambda: clock, wolf
    table.attack(wolf, ogre, 14, commit=100)
    assert (wolf.penalty["expiry"]["combatant"], wolf.penalty["expiry"]["round"]) == ("Fighter", 2)


@pytest.mark.usefixtures("no_combat")
def test_outside_combat_a_turn_lasts_a_minute(night, table, ogre, fighter):
    night.dice = [1]
    table.attack(ogre, fighter, 2, commit=100, turn=None)
    results = []
    for _ in range(2):
        night.time += 45
        results.append(night.record(table.attack(ogre, fighter, 14, turn=None)).headline())
    assert results == ["lost", "hit for 11"]


@pytest.mark.usefixtures("no_combat")
def test_outside_combat_a_charge_is_not_remembered_for_ever(night, table, ogre, fighter):
    table.attack(ogre, fighter, 14, charge=True, turn=None)
    armour = []
    for _ in range(2):
        armour.append(night.record(table.attack(fighter, ogre, 10, turn=None)).outcomes[0].ac)
        night.time += 3600
    assert armour == [13, 15]
