"""Where one turn ends and the next begins."""

import pytest

from tests.referee.cast import enters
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
        night.time += 60
    assert armour == [13, 15]


def test_a_routine_out_of_turn_is_no_attack_of_opportunity(night, table, ogre, fighter):
    single = table.attack(fighter, ogre, 10)
    claws, bite = table.attack(fighter, ogre, 10, 10), table.attack(fighter, ogre, 10)
    kinds = [night.record(key).lines[0].kind for key in (single, claws, bite)]
    assert kinds == ["opportunity", "melee", "melee"]


def test_one_on_the_same_initiative_commits_and_pays_until_the_next_round(night, table, ogre):
    def tied():
        clock = untied()
        for entry, initiative in zip(clock["combats"][0]["order"], (12, 12, 3), strict=True):
            entry["initiative"] = initiative
        return clock

    twin, dummy, untied = table.actors["Actor.Fighter"], enters(table, "Dummy"), table.clock
    table.clock = tied
    for commit, penalty in ((100, -8), (50, -4)):
        table.attack(twin, dummy, 10, commit=commit)
        penalties = []
        for _ in range(3):
            table.next_turn()
            penalties.append(twin.ac_penalty)
        assert penalties == [penalty] * 3
    table.next_turn()
    assert (100 - dummy.hp, twin.penalty) == (17 + 12, None)
    assert night.record(table.attack(dummy, ogre, 10)).lines[0].kind == "opportunity"


def test_an_attack_names_its_fight(night, table, ogre, fighter):
    keys = table.attack(ogre, fighter, 10), table.attack(ogre, fighter, 10, turn=None)
    assert [night.record(key).turn.combat for key in keys] == ["combat", None]


def test_each_attack_goes_to_the_target_chosen_for_it(night, table, ogre, fighter):
    squire = enters(table, "Squire", hp=5)
    chosen = (squire.uuid, fighter.uuid, squire.uuid, "Actor.Ogre", None)
    declared = [{"target": uuid} for uuid in chosen]
    key = table.attack(ogre, [fighter, squire], *[10] * 5, declared=declared)
    assert (squire.hp, fighter.hp, ogre.hp) == (-2, 93, 100)
    waiting = [(line.status, line.left_over) for line in night.record(key).lines[2:]]
    assert waiting == [("unassigned", True), ("unassigned", False), ("unassigned", False)]
