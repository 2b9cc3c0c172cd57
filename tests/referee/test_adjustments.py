"""A forgotten bonus, or another d20. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.cards.views import Viewer
from heft.errors import Refused
from heft.games.d20.controls import Counter
from heft.games.d20.view import view
from tests.referee.cast import enters


@pytest.mark.parametrize(
    ("natural", "edit", "lost"),
    [
        (9, {"add_attack": 1}, 7),
        (10, {"add_attack": 1}, 8),
        (10, {"add_attack": -1}, 0),
        (14, {"add_ac": 4}, 7),
        (14, {"add_ac": 5}, 0),
        (10, {"add_damage": 2}, 9),
        (10, {"add_damage": 2, "times": 2}, 18),
        (1, {"add_attack": 30}, 0),
        (1, {"natural": 12}, 9),
        (14, {"natural": 1}, 0),
        (2, {"natural": 20}, 2 * 8 + 3),
    ],
    ids=str,
)
def test_each_adjustment_and_its_undo(night, table, ogre, fighter, natural, edit, lost):
    key = table.attack(ogre, fighter, natural)
    as_rolled = fighter.hp
    night.rule(key, **edit)
    assert 100 - fighter.hp == lost
    night.rule(key, "undo")
    assert fighter.hp == as_rolled


def test_a_forgotten_bless_is_one_ruling_for_the_whole_routine(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 9, 10, 12)
    assert night.rule(key, add_attack=1, every=True).undo_label == "+1 attack on every attack"
    assert 100 - fighter.hp == 7 + 8 + 10
    night.rule(key, index=1, add_attack=2)
    assert 100 - fighter.hp == 7 + 10 + 10


def test_ac_for_the_whole_routine_is_one_targets(night, table, ogre, fighter):
    squire = enters(table, "Squire")
    declared = [{"target": one.uuid} for one in (fighter, squire, fighter)]
    key = table.attack(ogre, [fighter, squire], 10, 10, 10, declared=declared)
    record = night.rule(key, add_ac=4, every=True)
    assert (fighter.hp, squire.hp) == (100, 93)
    assert record.undo_label == "+4 AC on every attack against Fighter"
    assert view(record, Viewer(gm=True, secrecy="results")).counters[2:] == [
        Counter("AC of Fighter", "add_ac", 0, 4),
        Counter("AC of Squire", "add_ac", 1, None),
    ]


def test_a_shield_also_meets_the_attacks_that_a_drop_had_left_over(night, table, ogre, fighter):
    night.configure(hold="never")
    fighter.hp = 5
    key = table.attack(ogre, fighter, 10, 10, 10)
    assert fighter.hp == 5 - 7
    assert night.rule(key, add_ac=4, every=True).result() == "miss, miss, miss"
    assert fighter.hp == 5


@pytest.mark.parametrize(
    ("ruling", "lost"), [({"half": True}, (20 + 2) // 2), ({"result": "miss"}, 0)], ids=str
)
def test_adding_to_typed_damage_keeps_a_later_ruling(night, table, ogre, fighter, ruling, lost):
    key = table.attack(ogre, fighter, 10)
    for edit in ({"damage": 20}, ruling, {"add_damage": 2}):
        night.rule(key, **edit)
    assert 100 - fighter.hp == lost


def test_added_damage_meets_defences_unless_the_figure_was_typed(night, table, ogre, fighter):
    fighter.dr = 8
    key = table.attack(ogre, fighter, 10)
    night.rule(key, add_damage=3)
    assert 100 - fighter.hp == 7 + 3 - 8
    night.rule(key, damage=20)
    night.rule(key, add_damage=-2)
    assert 100 - fighter.hp == 18


def test_as_printed_a_new_threat_is_confirmed_and_doubles_the_bonus(night, table, ogre, fighter):
    night.configure(base_damage=False)
    key = table.attack(ogre, fighter, 2)
    night.dice = [10]
    night.rule(key, natural=20, add_damage=1)
    assert 100 - fighter.hp == 2 * (7 + 1)


def test_a_hero_point_rolls_the_attack_again(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 1, commit=100)
    night.rule(key, total=31)
    night.dice = [12]
    assert night.rule(key, reroll="attack").lines[0].total == 17
    assert (100 - fighter.hp, ogre.prone) == (9 + 10, None)


@pytest.mark.parametrize("edit", [{"reroll": "balance"}, {"balance_die": 15}], ids=str)
def test_the_balance_check_takes_another_die(night, table, ogre, fighter, edit):
    night.dice = [14]
    key = table.attack(ogre, fighter, 2, 14, commit=100)
    night.dice = [15]
    night.rule(key, **edit)
    assert (ogre.prone, 100 - fighter.hp) == (None, 21)
    night.rule(key, "undo")
    assert (bool(ogre.prone), fighter.hp) == (True, 100)


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ({"natural": 21}, "natural"),
        ({"add_attack": 51}, "more than 50"),
        ({"add_attack": 0}, "nothing to change"),
        ({"every": True}, "nothing to change"),
        ({"reroll": "attack", "every": True}, "one attack at a time"),
        ({"reroll": "balance"}, "no balance check"),
    ],
    ids=str,
)
def test_a_bad_adjustment_changes_nothing(night, table, ogre, fighter, edit, why):
    key = table.attack(ogre, fighter, 10, 10)
    with pytest.raises(Refused, match=f"(?i){why}"):
        night.decide(key, **edit)
    assert night.record(key).revision == 1
