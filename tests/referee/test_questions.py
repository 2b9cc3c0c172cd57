"""When Heft cannot know, it asks. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.errors import Refused
from tests.referee.cast import enters, with_dice
from tests.referee.night import WORLD
from tests.referee.table import longsword

VORPAL = {"dr": ["5/vorpal"]}


def answer(night, key, said):
    (ask,) = night.record(key).asks
    return night.rule(key, "answer", question=ask.key, creature=ask.about.uuid, answer=said)


@pytest.fixture
def beasts(table):
    """Two unlinked copies of one actor."""
    return [enters(table, name, dict(VORPAL), copy_of="Beast") for name in ("Left", "Right")]


def test_one_answer_frees_every_attack_on_that_actor(night, table, ogre, fighter, beasts):
    left, right = beasts
    keys = [table.attack(*pair, 14) for pair in ((ogre, left), (fighter, left), (ogre, right))]
    assert [night.record(key).attention for key in keys] == ["held", "queued", "held"]
    assert all(table.cards[key]["held"] for key in keys)
    answer(night, keys[2], "applies")
    assert (100 - left.hp, 100 - right.hp) == (12, 6)
    assert not any(table.cards[key]["held"] for key in keys)


def test_an_answer_is_remembered_until_the_text_changes(night, table, ogre, beasts):
    left, right = beasts
    answer(night, table.attack(ogre, left, 14), "applies")
    night.restart()
    table.attack(ogre, right, 14)
    assert 100 - right.hp == 6
    right.sheet = {"dr": ["10/vorpal"]}
    assert night.record(table.attack(ogre, right, 14)).needs_an_answer


def test_a_wrong_answer_is_changed_on_the_card(night, table, ogre, beasts):
    left, right = beasts
    key = table.attack(ogre, left, 14)
    answer(night, key, "applies")
    assert answer(night, key, "slashing").asks[0].answer == "slashing"
    table.attack(ogre, right, 14)
    assert (100 - left.hp, 100 - right.hp) == (11, 11)


def test_approving_is_no_answer(night, table, ogre, fighter, beasts):
    night.configure(hold="always")
    asking, plain = table.attack(ogre, beasts[0], 14), table.attack(ogre, fighter, 14)
    with pytest.raises(Refused, match="Answer"):
        night.decide(asking, "approve")
    night.referee.rule_on_all(WORLD, "held", "approve")
    table.sync()
    assert table.notices == ["Ogre's attack still waits. Answer this attack's question first."]
    assert (night.record(asking).state.problems, beasts[0].hp, fighter.hp) == ((), 100, 89)
    assert answer(night, asking, "applies").attention == "held"
    assert night.record(plain).asks == []


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ({"question": "other"}, "does not ask"),
        ({"answer": "yes"}, "not one of"),
        ({"x": 1}, "unknown"),
    ],
    ids=str,
)
def test_a_bad_answer_changes_nothing(night, table, ogre, beasts, reply, why):
    key = table.attack(ogre, beasts[0], 14)
    (ask,) = night.record(key).asks
    good = {"question": ask.key, "creature": ask.about.uuid, "answer": "applies"}
    with pytest.raises(Refused, match=why):
        night.decide(key, "answer", **good | reply)
    assert night.record(table.attack(ogre, beasts[1], 14)).needs_an_answer


def test_what_cannot_matter_is_not_asked_until_it_does(night, table, ogre, beasts):
    key = table.attack(ogre, beasts[0], 2)
    assert night.record(key).attention is None
    assert night.rule(key, result="hit").attention == "held"
    night.rule(key, damage=4)
    assert 100 - beasts[0].hp == 4


def test_the_fall_that_the_players_saw_stays_while_the_gm_is_asked(night, table, ogre, beasts):
    night.dice = [1]
    key = table.attack(ogre, beasts[0], 2, commit=100)
    night.rule(key, result="hit")
    assert ogre.prone
    answer(night, key, "applies")
    assert ogre.prone is None


def test_a_strange_damage_type_is_remembered_for_the_attacker(night, table, ogre):
    imps = [enters(table, name, {"immunities": ["fire"]}) for name in ("Imp", "Other")]
    attack = with_dice(longsword(10), 5, "Zorblax")
    answer(night, table.attack(ogre, imps[0], 10, attack=attack), "fire")
    table.attack(ogre, imps[1], 10, attack=attack)
    assert [100 - imp.hp for imp in imps] == [7, 7]


@pytest.mark.parametrize(("said", "lost"), [("lasting", 10 + 10 + 10), ("ordinary", 10 + 7 + 7)])
def test_invisibility_from_an_unknown_source(night, table, fighter, said, lost):
    ghost = enters(table, "Ghost", {"conditions": ["invisible"]})
    table.next_turn(2)
    key = table.attack(ghost, fighter, 10, 10)
    assert fighter.hp == 100
    answer(night, key, said)
    table.attack(ghost, fighter, 10)
    assert 100 - fighter.hp == lost


def test_nobody_falls_while_the_miss_is_in_doubt(night, table, ogre):
    mage = enters(table, "Mage", {"buffs": ["Mirror Image"]})
    night.dice = [1]
    key = table.attack(ogre, mage, 2, commit=100)
    assert ogre.prone is None
    answer(night, key, "0")
    assert ogre.prone


def test_uncounted_images_are_asked_for_and_counted_down(night, table, ogre):
    mage = enters(table, "Mage", {"buffs": ["Mirror Image"]})
    key = table.attack(ogre, mage, 14)
    night.dice = [1]
    assert answer(night, key, "3").headline() == "image"
    assert night.referee.edit_entry(WORLD, mage.uuid, {}).images == 2
