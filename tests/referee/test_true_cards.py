"""What a card says is what happened to the sheets, however late the ruling.

Against AC 15, a 10 deals 7 and a 14 deals 11. At 100% the ogre adds 10, and has −8 AC.
"""

import pytest

from heft.errors import Refused
from heft.games.d20.lines import Reported
from heft.protocol.messages import Assignment
from tests.referee.accounts import Onlooker, words
from tests.referee.cast import enters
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


def test_undo_leaves_standing_one_who_got_up_by_itself(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 2, commit=100)
    table.next_turn(2)
    ogre.prone = None
    night.rule(key, result="hit")
    night.rule(key, "undo")
    assert ogre.prone is None
    night.rule(key, balance="fell")
    assert ogre.prone


def test_undo_restores_the_stumble(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 2, commit=100, moved=30, heading={"x": 1, "y": 0})
    table.next_turn()
    places = [ogre.x]
    for change in ({"result": "hit"}, {"action": "undo"}):
        night.rule(key, **change)
        places.append(ogre.x)
    assert places == [3, 0, 3]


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


def test_a_target_that_the_attack_dropped_is_read_once_it_is_undone(night, table, ogre):
    guard = enters(table, "Guard", hp=5)
    key = table.attack(ogre, guard, 10)
    guard.ac, guard.sheet = 19 - 5, {"conditions": ["dying"]}
    table.sync()
    with pytest.raises(Refused, match="Undo the attack"):
        night.decide(key, "reread")
    guard.ac, guard.sheet = 19, {}
    night.rule(key, "undo")
    assert (night.rule(key, "reread").headline(), guard.hp) == ("miss", 5)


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


@pytest.fixture
def two_routines(table, ogre, fighter):
    """The ogre wounds the rogue, and the fighter's first blow of two then drops it."""
    rogue = enters(table, "Rogue", hp=20)
    wound = table.attack(ogre, rogue, 14)
    table.next_turn()
    return rogue, wound, table.attack(fighter, rogue, 14, 10)


def test_undoing_a_hit_flags_the_routine_that_relied_on_it(night, two_routines):
    rogue, wound, routine = two_routines
    night.rule(wound, "undo")
    assert (rogue.hp, night.record(routine).attention) == (9, "flagged")
    record = night.rule(routine, "refresh")
    assert (rogue.hp, record.attention, record.summary().dropped) == (2, None, ())
    assert (night.rule(routine, "undo").attention, rogue.hp) == ("flagged", 9)
    night.rule(wound, "redo")
    assert (night.record(routine).attention, rogue.hp) == ("unassigned", -2)


def test_a_change_that_alters_no_drop_flags_nothing(night, two_routines):
    _, wound, routine = two_routines
    night.rule(wound, damage=12)
    assert not night.record(routine).flagged


def test_a_harder_earlier_hit_flags_the_routine_that_it_lets_drop_its_target(
    night, table, ogre, fighter
):
    rogue = enters(table, "Rogue", hp=20)
    first, second = table.attack(ogre, rogue, 10), table.attack(fighter, rogue, 14)
    night.rule(first, damage=15)
    assert night.record(second).flagged
    assert night.rule(second, "refresh").lines[0].dropped


def test_a_miss_that_is_made_a_hit_meets_the_sheet_as_it_is(night, table, ogre, fighter):
    rogue = enters(table, "Rogue", hp=20)
    miss, wound = table.attack(ogre, rogue, 2), table.attack(fighter, rogue, 14)
    for damage in (15, 19):
        assert night.rule(miss, damage=damage).lines[0].dropped
        assert not night.record(wound).flagged


@pytest.mark.parametrize(("at_first", "at_the_redo"), [(5, 50), (50, 5)])
def test_a_hit_that_is_redone_meets_the_sheet_as_it_is(night, table, ogre, at_first, at_the_redo):
    rogue = enters(table, "Rogue", hp=at_first)
    key = table.attack(ogre, rogue, 14)
    night.rule(key, "undo")
    rogue.hp = at_the_redo
    table.sync()
    (line,) = night.rule(key, "redo").lines
    assert (line.after.hp, rogue.hp) == (at_the_redo - 11,) * 2
    assert line.dropped == (at_the_redo < 11)


def test_a_routine_that_is_redone_does_not_rely_on_a_hit_undone_meanwhile(night, two_routines):
    rogue, wound, routine = two_routines
    night.rule(routine, "undo")
    night.rule(wound, "undo")
    assert (night.rule(routine, "redo").summary().dropped, rogue.hp) == ((), 20 - 11 - 7)


def test_it_is_flagged_instead_if_a_later_hit_keeps_it_in_its_place(
    night, table, ogre, two_routines
):
    rogue, wound, routine = two_routines
    table.attack(ogre, rogue, 10)
    night.rule(routine, "undo")
    night.rule(wound, "undo")
    assert night.rule(routine, "redo").attention == "flagged"


def test_a_held_result_follows_the_targets_hit_points_and_stays_held(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 9
    key = table.attack(ogre, fighter, 14, 14)
    assert night.record(key).lines[0].dropped
    fighter.hp = 50
    table.sync()
    record = night.record(key)
    assert [(line.dropped, line.after.hp) for line in record.lines] == [(False, 39), (False, 28)]
    assert (fighter.hp, record.attention) == (50, "held")
    night.rule(key, "approve")
    assert fighter.hp == 28


def test_a_line_counts_as_landed_only_what_is_on_the_sheet(night, table, ogre, fighter):
    def account():
        (line,) = night.record(key).lines
        return line.progress, line.taken

    night.configure(hold="always")
    key = table.attack(ogre, fighter, 14)
    assert account() == ("pending", None)
    night.rule(key, "approve")
    assert account() == ("landed", (11, 0))
    night.decide(key, result="miss")
    assert account() == ("pending", (11, 0))
    table.sync()
    assert account() == (None, None)


def card(night, key):
    return words(Onlooker(night).gm_card(key))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_one_who_fell_twice_stands_only_when_both_falls_are_undone(
    night, table, ogre, fighter, order
):
    night.dice, falls = [1, 1], []
    for _ in range(2):
        falls.append(table.attack(ogre, fighter, 2, commit=100))
        table.next_turn(2)
    night.rule(falls[order[0]], "undo")
    assert ogre.prone
    night.rule(falls[order[1]], "undo")
    assert ogre.prone is None
    night.rule(falls[1], "redo")
    assert ogre.prone


@pytest.mark.parametrize("declared", [0, 50])
def test_a_penalty_ruled_after_its_time_is_not_said_to_be_on_the_sheet(
    night, table, ogre, fighter, declared
):
    key = table.attack(ogre, fighter, 14, commit=declared)
    table.next_turn(2)
    night.rule(key, commit=100)
    assert ogre.penalty is None
    assert "Would have had −8 AC, but its next turn has begun." in card(night, key)
    assert "until its next turn" not in table.cards[key]["html"]
    night.rule(key, "undo")
    assert ("−4 AC until its next turn." in card(night, key)) == bool(declared)


@pytest.mark.parametrize("max_hp", [20, 100])
def test_a_raised_hit_drops_nobody_who_has_been_healed_beyond_it(night, table, ogre, max_hp):
    rogue = enters(table, "Rogue", hp=20, max_hp=max_hp)
    key = table.attack(ogre, rogue, 14)
    rogue.hp = 20
    table.sync()
    assert night.rule(key, damage=25).summary().dropped == ()
    assert rogue.hp == 20 - (25 - 11)
    assert "Rogue would have dropped, but has been healed since." in card(night, key)
    assert "dying" not in card(night, key)
    night.rule(key, damage=35)
    assert (rogue.hp, "Rogue drops." in card(night, key)) == (20 - (35 - 11), True)


def test_healing_takes_back_no_drop_that_happened(night, table, ogre):
    rogue = enters(table, "Rogue", hp=5)
    key = table.attack(ogre, rogue, 14)
    rogue.hp = 50
    table.sync()
    assert night.rule(key, damage=12).lines[0].dropped


@pytest.fixture
def dropped(table, ogre):
    """A rogue whom the ogre has left dying, and so with no Dexterity."""
    rogue = enters(table, "Rogue", hp=10)
    drop = table.attack(ogre, rogue, 14)
    rogue.ac, rogue.sheet = 10, {"conditions": ["dying"]}
    table.next_turn()
    return rogue, drop


def test_undoing_a_drop_flags_the_attack_that_found_its_target_helpless(
    night, table, fighter, dropped
):
    rogue, drop = dropped
    key = table.attack(fighter, rogue, 2)
    helpless = night.record(key).outcomes[0]
    assert helpless.hits
    night.rule(drop, "undo")
    assert night.record(key).attention == "flagged"
    record = night.rule(key, "refresh")
    assert (record.outcomes[0].ac, record.attention, rogue.hp) == (15, None, 10)
    assert night.rule(key, "undo").attention == "flagged"


def test_redoing_the_drop_makes_its_target_helpless_again(night, table, fighter, dropped):
    rogue, drop = dropped
    key = table.attack(fighter, rogue, 10)
    helpless = night.record(key).outcomes[0].ac
    night.rule(key, damage=1)
    night.rule(drop, damage=2)
    assert night.rule(key, "refresh").outcomes[0].ac == 15
    night.rule(drop, "undo")
    assert night.rule(key, "refresh").outcomes[0].ac == helpless < 15


@pytest.mark.parametrize(("undone", "flagged"), [(True, True), (False, False)])
def test_a_held_attack_on_the_helpless_is_flagged_by_an_undo_but_not_by_healing(
    night, table, fighter, dropped, undone, flagged
):
    rogue, drop = dropped
    night.configure(hold="always")
    key = table.attack(fighter, rogue, 2)
    if undone:
        night.rule(drop, "undo")
    rogue.hp = 10
    table.sync()
    assert night.record(key).flagged == flagged


@pytest.mark.parametrize("balance", ["fell", "kept"])
def test_the_gm_decides_a_fall_that_a_roller_put_off_until_after_the_turn(
    night, table, ogre, fighter, balance
):
    night.dice = [1]
    key = table.attack(ogre, [], 2, commit=100)
    table.next_turn()
    night.referee.assign(WORLD, Assignment(key=key, user="roller", index=0, target=fighter.facts()))
    table.sync()
    assert "would have fallen" in table.notices[0]
    panel = Onlooker(night)
    assert "1 would have fallen" in panel._get(f"/w/{WORLD}/feed")
    assert f"attack-{key}" in panel._get(f"/w/{WORLD}/feed?waiting=fall")
    assert night.rule(key, balance=balance).attention is None
    assert bool(ogre.prone) == (balance == "fell")


def test_a_held_attack_from_an_earlier_release_has_dropped_nobody_yet(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 5
    record = night.record(table.attack(ogre, fighter, 14))
    (line,) = record.lines
    line.landed, line.reported = None, Reported(lethal=11, nonlethal=0, reduced_by=())
    with night.referee.reading(WORLD) as world:
        assert "Fighter would drop." in words(world.game.gm_card(record))
