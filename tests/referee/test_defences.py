"""What lands in live play, and who drops. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.rules.thresholds import Thresholds
from tests.referee.cast import enters, hits_written, longbow, with_dice
from tests.referee.table import longsword

VAMPIRE = {"dr": ["10/magic and silver"], "creature_types": ["undead"], "alignment": "ce"}
TROLL = {"regeneration": "5 (acid or fire)", "con": 23}
MAGIC = {"bypass": {"enhancementBonus": 1, "item": {}}}


@pytest.mark.parametrize(
    ("sheet", "attack", "lands"),
    [
        ({"creature_types": ["incorporeal"]}, longsword(14), 0),
        ({"creature_types": ["incorporeal"]}, longsword(14) | MAGIC, 5),
        ({"creature_types": ["swarm"], "size": 1}, longsword(14), 0),
        ({"vulnerabilities": ["fire"]}, with_dice(longsword(14), 6, "fire"), 11 + 9),
        ({"dr": ["5/magic; 5/—"]}, longsword(14), 6),
        ({}, with_dice(longsword(14), 3, "Strength"), 11),
    ],
)
def test_defences_are_counted_before_the_hit_is_written(table, ogre, sheet, attack, lands):
    target = enters(table, "Horror", sheet)
    table.attack(ogre, target, 14, attack=attack)
    assert 100 - target.hp == lands


@pytest.mark.parametrize(
    ("said", "alignment", "lands"),
    [
        ({}, "ce", 1),
        ({"smite": ["Actor.Vampire"]}, "ce", 11),
        ({"smite": ["Actor.Vampire"]}, "lg", 1),
        ({"smite": ["Actor.Fighter"]}, "ce", 1),
        ({"material": "silver"}, "ce", 11),
        ({"material": "cold iron"}, "ce", 1),
    ],
    ids=str,
)
def test_the_roller_says_what_the_sheet_cannot(table, ogre, said, alignment, lands):
    vampire = enters(table, "Vampire", VAMPIRE | {"alignment": alignment})
    table.attack(ogre, vampire, 14, attack=longbow(14) | MAGIC, declared=[said])
    assert 100 - vampire.hp == lands


@pytest.mark.parametrize(("alignment", "lands"), [("lg", 11), ("ln", 1), ("ce", 1)])
def test_smite_good_is_for_the_good(table, alignment, lands):
    antipaladin = enters(table, "Antipaladin", {"features": ["Smite Good"]})
    foe = enters(table, "Foe", {"dr": ["10/—"], "alignment": alignment})
    table.attack(antipaladin, foe, 14, declared=[{"smite": [foe.uuid]}])
    assert 100 - foe.hp == lands


def test_clustered_shots_meet_reduction_once_over_several_cards(night, table):
    archer, golem = enters(table, "Archer", {"feats": ["Clustered Shots"]}), enters(table, "Golem")
    golem.dr = 10
    table.next_turn(2)
    first, *_ = (table.attack(archer, golem, 10, attack=longbow(10)) for _ in range(3))
    assert 100 - golem.hp == 3 * 7 - 10
    night.rule(first, "undo")
    assert 100 - golem.hp == 2 * 7 - 10
    table.next_turn(4)
    table.attack(archer, golem, 10, attack=longbow(10))
    assert 100 - golem.hp == 2 * 7 - 10


def test_a_routine_is_written_at_once_and_stops_at_the_drop(night, table, ogre):
    skeleton = enters(table, "Skeleton", {"creature_types": ["undead"]}, hp=4, dr=5)
    report = table.report(ogre, skeleton, [10, 10, 10])
    answer = table.call("attack", **report)
    assert [order["lethal"] for order in answer["effects"] if order["kind"] == "hit"] == [2, 2]
    table.drain(answer)
    lines = night.record(report["key"]).lines
    assert [line.target_status for line in lines] == ["up", "dead", None]
    assert (skeleton.hp, lines[2].left_over) == (0, True)


def test_a_hit_carries_the_status_thresholds_unless_that_is_off(night, table, ogre):
    goblin = enters(table, "Goblin", {"con": 12})
    (hit,) = hits_written(night, table.attack(ogre, goblin, 10))
    assert hit.thresholds == Thresholds(disabled=0, dying=-1, dead=-12, defeated=-12)
    night.configure(token_status=False)
    assert hits_written(night, table.attack(ogre, goblin, 10))[0].thresholds is None


def test_fire_lets_anyone_kill_a_troll_for_a_round(night, table, ogre, fighter):
    def dead_at(attacker, attack):
        return hits_written(night, table.attack(attacker, troll, 10, attack=attack))[
            0
        ].thresholds.dead

    troll = enters(table, "Troll", TROLL)
    assert dead_at(ogre, longsword(10)) is None
    assert dead_at(ogre, with_dice(longsword(10), 2, "fire")) == -23
    table.next_turn()
    assert dead_at(fighter, longsword(10)) == -23
    table.next_turn(3)
    assert dead_at(fighter, longsword(10)) is None


@pytest.mark.parametrize(
    ("edit", "lands"),
    [
        ({"ignore_dr": True}, 11 + 2),
        ({"waived": ["reduction:5/magic"]}, 11 - 2 + 2),
        ({"waived": ["resistance:fire"]}, 11 - 5 + 6),
        ({"times": 2}, 22 - 5 + 2),
    ],
    ids=str,
)
def test_the_gm_takes_off_one_defence_or_sets_the_multiplier(night, table, ogre, edit, lands):
    fiend = enters(table, "Fiend", {"dr": ["5/magic; 2/—"], "resistances": ["fire 4"]})
    key = table.attack(ogre, fiend, 14, attack=with_dice(longsword(14), 6, "fire"))
    assert night.record(key).lines[0].counted == ("reduction:5/magic", "resistance:fire")
    night.rule(key, **edit)
    assert 100 - fiend.hp == lands
    night.rule(key, "undo")
    assert 100 - fiend.hp == 11 - 5 + 2


@pytest.mark.parametrize(
    ("sheet", "said", "lands", "then"),
    [
        ({"creature_types": ["cold"]}, {}, 11 + 9, 11 + 6),
        ({"creature_types": ["fire"]}, {}, 11, 11 + 6),
        ({"creature_types": ["swarm"], "size": 1}, {}, 6, 11 + 6),
        ({"creature_types": ["incorporeal"]}, {}, 0, 11 + 6),
        ({"hardness": 8}, {}, 9, 11 + 6),
        ({"immunities": ["slashing"]}, {}, 6, 11 + 6),
        ({"dr": ["10/silver"]}, {"material": "silver"}, 11 + 6, 1 + 6),
        ({"dr": ["10/silver"]}, {"smite": ["Actor.Foe"]}, 11 + 6, 1 + 6),
    ],
    ids=str,
)
def test_whatever_was_counted_can_be_taken_off(night, table, ogre, sheet, said, lands, then):
    foe = enters(table, "Foe", sheet)
    key = table.attack(ogre, foe, 14, attack=with_dice(longbow(14), 6, "fire"), declared=[said])
    assert 100 - foe.hp == lands
    (counted,) = night.record(key).lines[0].counted
    night.rule(key, waived=[counted])
    assert 100 - foe.hp == then


def test_a_changed_hit_leaves_the_others_alone(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10, 14, 10)
    night.rule(key, index=1, half=True)
    assert [hit.lethal for hit in hits_written(night, key)] == [7, 11, 7, 5]


def test_a_sheet_that_was_not_as_expected_corrects_the_card(night, table, ogre, fighter):
    night.configure(hold="dropping")
    report = table.report(ogre, fighter, [14, 14])
    answer = table.call("attack", **report)
    fighter.hp = 5
    table.drain(answer)
    record = night.record(report["key"])
    assert (fighter.hp, record.state.stage) == (-6, "live")
    assert [(line.dropped, line.left_over) for line in record.lines] == [
        (True, False),
        (False, True),
    ]
    assert "Fighter drops" in table.cards[report["key"]]["html"]


def test_an_attack_counts_the_hit_that_is_still_on_its_way(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 15
    table.call("attack", **table.report(ogre, fighter, [14]))
    second = table.report(ogre, fighter, [14])
    table.drain(table.call("attack", **second))
    table.sync()
    assert (fighter.hp, night.record(second["key"]).state.stage) == (4, "held")


def test_a_corpse_or_the_attacker_itself_waits_for_a_click(night, table, ogre):
    dying, dead = enters(table, "Dying", hp=-9), enters(table, "Dead", hp=-10)
    marked = enters(table, "Marked", {"conditions": ["dead"]})
    table.attack(ogre, dying, 10, 10)
    assert dying.hp == -9 - 14
    for target in (dead, marked, ogre):
        before, key = target.hp, table.attack(ogre, target, 10)
        assert (target.hp, night.record(key).attention) == (before, "held")
        night.rule(key, "approve")
        assert target.hp < before


def test_a_corpse_that_is_brought_back_is_no_longer_called_one(night, table, ogre):
    guard = enters(table, "Guard", {"conditions": ["dead"]})
    key = table.attack(ogre, guard, 10)
    guard.sheet = {}
    table.sync()
    assert (night.record(key).lines[0].doubts, guard.hp) == ((), 100)


def test_a_miss_is_not_held_because_its_target_has_died_since(night, table, ogre, fighter):
    first, miss = table.attack(ogre, fighter, 10, commit=50), table.attack(ogre, fighter, 2)
    fighter.hp = -30
    table.sync()
    night.rule(first, commit=0)
    assert night.record(miss).attention is None
