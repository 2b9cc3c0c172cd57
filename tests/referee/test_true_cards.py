"""What a card says is what happened to the sheets, however late the ruling.

Against AC 15, a 10 deals 7 and a 14 deals 11. At 100% the ogre adds 10, and has −8 AC.
"""

import pytest

from heft.errors import Refused
from heft.protocol.messages import Assignment
from tests.referee.night import WORLD
from tests.referee.table import Actor


@pytest.fixture
def late_miss(night, table, ogre, fighter):
    """A committed hit that becomes a miss, with a failed balance check, after its turn."""
    night.dice = [1]
    key = table.attack(ogre, fighter, 10, 14, commit=100)
    table.next_turn()
    night.rule(key, cover=2)
    return key


def test_a_balance_check_that_fails_too_late_is_nobodys_ruling(night, ogre, fighter, late_miss):
    record = night.record(late_miss)
    assert not record.lines[0].outcome.balance.kept
    assert record.headline() == "miss, hit for 21; would have fallen"
    assert (ogre.prone, fighter.hp) == (None, 79)


def test_the_gm_may_still_say_that_it_falls(night, ogre, fighter, late_miss):
    assert night.rule(late_miss, balance="fell").headline() == "miss, lost; falls"
    assert (bool(ogre.prone), fighter.hp) == (True, 100)
    assert night.rule(late_miss, "undo").lines[0].would_have_fallen
    assert (ogre.prone, fighter.hp) == (None, 79)
    night.rule(late_miss, "redo")
    assert ogre.prone


def test_undo_lays_prone_whom_the_ruling_stood_up(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 2, commit=100)
    table.next_turn()
    night.rule(key, result="hit")
    assert ogre.prone is None
    night.rule(key, "undo")
    assert ogre.prone


def test_a_fall_that_reached_the_table_too_late_is_left_to_the_gm(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 10, commit=100)
    night.decide(key, result="miss")
    night.time += 60
    table.next_turn()
    assert (ogre.prone, night.record(key).unlanded) == (None, {"prone"})


def test_a_new_target_has_the_penalty_and_fall_of_that_moment(night, table, ogre, fighter):
    night.dice = [1]
    table.attack(ogre, fighter, 2, commit=50)
    table.next_turn()
    key = table.attack(fighter, [], 2)
    table.next_turn()
    ogre.prone = None
    table.sync()
    record = night.rule(key, target=ogre.uuid)
    assert record.outcomes[0].ac == 15 - 4 - 4
    assert "Ogre's defence is from its sheet as it was when it was made" in record.notes[0]


def test_a_new_target_is_not_prone_from_a_later_fall(night, table, ogre, fighter):
    key = table.attack(ogre, [], 10)
    table.next_turn()
    night.dice = [1]
    table.attack(fighter, ogre, 2, commit=100)
    table.next_turn(2)
    assert fighter.prone
    assert night.rule(key, target=fighter.uuid).outcomes[0].ac == 15


@pytest.mark.parametrize("change", [{"action": "reread"}, {"target": "Actor.Fighter"}], ids=str)
def test_the_sheets_are_read_again_and_that_is_no_ruling(night, table, ogre, fighter, change):
    key = table.attack(ogre, fighter, 10)
    with pytest.raises(Refused, match="nothing that matters has changed"):
        night.rule(key, **change)
    fighter.ac += 4
    table.sync()
    record = night.rule(key, **change)
    assert (record.outcomes[0].ac, record.badge, fighter.hp) == (19, "", 100)
    assert (night.rule(key, "undo").outcomes[0].ac, fighter.hp) == (15, 93)


def test_reading_again_finds_the_attackers_corrected_weight(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10, commit=100)
    night.referee.edit_entry(WORLD, ogre.uuid, {"weight": "200 lb"})
    night.rule(key, "reread")
    assert 100 - fighter.hp == 7 + 2


@pytest.mark.parametrize(
    ("natural", "ruled"), [(2, {"total": 8}), (14, {"result": "miss"})], ids=str
)
def test_damage_typed_on_a_miss_and_cleared_is_a_miss(night, table, ogre, fighter, natural, ruled):
    key = table.attack(ogre, fighter, natural)
    night.rule(key, **ruled)
    night.rule(key, damage=5)
    night.rule(key, damage=6)
    assert fighter.hp == 94
    assert (night.rule(key, damage=None).headline(), fighter.hp) == ("miss", 100)


def test_an_attack_applied_later_meets_the_penalty_and_charge_at_the_roll(
    night, table, ogre, fighter
):
    table.attack(ogre, fighter, 14, commit=50, charge=True)
    table.next_turn()
    report = table.report(fighter, ogre, [10], away=True)
    table.next_turn()
    table.drain(table.call("attack", **report | {"clock": table.clock()}))
    assert night.rule(report["key"], "apply").outcomes[0].ac == 15 - 4 - 2


def test_an_attack_whose_attacker_was_deleted_is_listed(night, table, fighter):
    report = table.report(Actor("Wolf"), fighter, [10], away=True)
    report["attacker"]["sheet"] = {}
    table.drain(table.call("attack", **report))
    assert night.record(report["key"]).attention == "returned"
    night.rule(report["key"], "apply")
    assert fighter.hp == 93


def test_apply_lands_only_what_was_not_applied_by_hand(night, table, ogre, fighter):
    half, whole = (table.attack(ogre, fighter, 10, 14, away=True) for _ in range(2))
    table.sync(applied={half: [0], whole: [0, 1]})
    night.rule(half, "apply")
    assert 100 - fighter.hp == 11
    night.rule(half, "undo")
    assert fighter.hp == 100
    with pytest.raises(Refused, match="by hand"):
        night.decide(whole, "apply")


def test_a_roller_cannot_discard_a_committed_attack_while_a_target_stands(
    night, table, ogre, fighter
):
    def discard(key, index=0):
        night.referee.assign(WORLD, Assignment(key=key, user="roller", index=index, target=None))

    table.next_turn()
    foes = [ogre, Actor("Orc")]
    committed = table.attack(fighter, foes, 1, commit=100)
    with pytest.raises(Refused, match="while a target stands"):
        discard(committed)
    assert night.rule(committed, discarded=True).headline() == "discarded"

    discard(table.attack(fighter, foes, 1))
    ogre.hp = 5
    left_over = table.attack(fighter, ogre, 14, 1, commit=100)
    discard(left_over, 1)
    assert night.record(left_over).lines[1].status == "discarded"
