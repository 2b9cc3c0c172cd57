"""When macros are told of an attack, and what each reader's result holds.

The sword is +5 for 1d8+3, so against AC 15 a 14 deals 11.
"""

from dataclasses import asdict

import pytest

from heft.protocol.messages import ResultWanted
from heft.referee.announcements import result_of
from tests.referee.cast import enters, ray
from tests.referee.night import WORLD


@pytest.fixture
def heard(table, ogre):
    """Each announcement, with the ogre's hit points at that moment."""
    events, send = [], table.send

    def listen(event, message):
        answer = send(event, message)
        events.extend((one["event"], ogre.hp) for one in answer.get("announcements", ()))
        return answer

    table.send = listen
    return events


def result(night, key, player=True):
    with night.referee.reading(WORLD) as world:
        found = result_of(world, ResultWanted(key=key, player=player))
    return found and asdict(found)


def test_an_attack_and_each_ruling_are_announced_once_they_are_written(
    night, table, ogre, fighter, heard
):
    key = table.attack(fighter, ogre, 14)
    night.decide(key, damage=3)
    assert result(night, key) is None
    table.sync()
    night.decide(key, "explain", reason="A glancing blow")
    for action in ("undo", "undo", "redo"):
        night.rule(key, action)
    night.restart()
    table.next_turn()
    assert heard == [("landed", 89), *(("changed", hp) for hp in (97, 89, 100, 89))]


def test_an_attack_whose_receipts_correct_it_is_announced_once(night, table, ogre, fighter, heard):
    answer = table.call("attack", **table.report(fighter, ogre, [14]))
    ogre.hp = 5
    table.drain(answer)
    assert heard == [("landed", -6)]
    assert result(night, answer["effects"][0]["key"])["attacks"][0]["drops"]


def test_a_held_attack_lands_when_it_is_approved_however_it_was_changed(
    night, table, ogre, fighter, heard
):
    night.configure(hold="always")
    spared = table.attack(fighter, ogre, 14)
    night.rule(spared, "undo")
    key = table.attack(fighter, ogre, 14)
    night.rule(key, damage=3)
    assert heard == []
    assert [result(night, one, player) for one in (spared, key) for player in (0, 1)] == [None] * 4
    night.rule(key, "approve")
    assert heard == [("landed", 97)]


def test_a_spell_lands_once_though_the_gm_takes_back_the_answer(night, table, ogre, heard):
    night.configure(spells="rolled")
    # The ray rolls 14.
    spell = ray(10, save_type="will", save_line="Will half", dc=14)
    key = table.attack(enters(table, "Mage", player=True), ogre, 10, attack=spell)
    assert heard == []
    for answer in ("full", "half"):
        night.rule(key, "answer", question="spell:", creature=ogre.uuid, answer=answer)
        assert result(night, key)["attacks"][0]["damage"] is not None
        night.rule(key, "undo")
        assert (ogre.hp, result(night, key, player=False)) == (100, None)
    assert heard == [("landed", 86), ("changed", 93)]

    # The players have lost the card, so only the GM learns that the whole attack is undone.
    night.rule(key, "undo")
    assert (result(night, key, player=False)["undone"], result(night, key)) == (True, None)
    night.rule(key, "redo")
    night.rule(key, "redo")
    assert heard[2:] == [("changed", 100), ("changed", 93)]


@pytest.mark.parametrize(
    ("action", "expected"), [("retry", [("landed", 89)]), ("dismiss", []), ("undo", [])]
)
def test_a_hit_that_failed_has_not_landed(night, table, ogre, fighter, heard, action, expected):
    report = table.report(fighter, ogre, [14])
    answer = table.call("attack", **report)
    del table.actors[ogre.uuid]
    table.drain(answer)
    assert (heard, result(night, report["key"])) == ([], None)
    table.actors[ogre.uuid] = ogre
    night.rule(report["key"], action)
    assert heard == expected


OGRE = {"name": "Ogre", "uuid": "Actor.Ogre"}


@pytest.mark.parametrize(
    ("secrecy", "hides", "player", "target", "damage"),
    [
        ("words", "token", False, OGRE, 8),
        ("full", "name", True, OGRE, 8),
        ("results", "nothing", True, OGRE, 11),
        ("results", "name", True, OGRE | {"name": None}, 11),
        ("full", "token", True, {"name": None, "uuid": None}, 8),
        ("words", "nothing", True, OGRE, None),
    ],
)
def test_a_result_holds_only_what_its_readers_card_shows(
    night, table, ogre, fighter, secrecy, hides, player, target, damage
):
    night.configure(secrecy=secrecy)
    ogre.dr, ogre.name_hidden = 3, hides == "name"
    report = table.report(fighter, ogre, [14, 2])
    report["targets"][0]["place"]["hidden"] = hides == "token"
    table.drain(table.call("attack", **report))
    assert result(night, report["key"], player) == {
        "id": report["key"],
        "attacker": {"name": "Fighter", "uuid": "Actor.Fighter"},
        "weapon": "Longsword",
        "ruled": False,
        "undone": False,
        "attacks": [
            {"result": "hit", "target": target, "damage": damage, "drops": False},
            {"result": "miss", "target": target, "damage": None, "drops": False},
        ],
    }
