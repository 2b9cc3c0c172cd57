"""Overrides and undo. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.errors import Refused, Stale
from heft.protocol.messages import Change
from tests.referee.night import WORLD


@pytest.mark.parametrize(
    ("edit", "lost"),
    [
        ({"ac": 12}, 10),
        ({"cover": 2}, 0),
        ({"flat_footed": True}, 8),
        ({"total": 17}, 9),
        ({"result": "miss"}, 0),
        ({"result": "crit"}, 19),
        ({"damage": 40}, 40),
        ({"half": True}, 3),
        ({"commit": 100}, 17),
        ({"purpose": "trip"}, 0),
        ({"discarded": True}, 0),
    ],
    ids=str,
)
def test_each_override_and_its_undo(night, table, ogre, fighter, edit, lost):
    key = table.attack(ogre, fighter, 10)
    night.rule(key, **edit)
    assert 100 - fighter.hp == lost
    night.rule(key, "undo")
    assert (fighter.hp, ogre.penalty) == (93, None)


def test_a_changed_hit_meets_damage_reduction_whole(night, table, ogre, fighter):
    fighter.dr = 5
    key = table.attack(ogre, fighter, 10)
    night.rule(key, total=17)
    assert 100 - fighter.hp == 9 - 5


def test_every_revision_stays_and_the_dice_are_kept(night, table, ogre, fighter):
    night.dice = [3, 20]
    key = table.attack(ogre, fighter, 2, commit=100)
    night.rule(key, result="hit")
    record = night.rule(key, "undo")
    assert record.lines[0].outcome.balance.die == 3
    assert [(r.change, r.result) for r in night.revisions(key)] == [
        ("rolled", "miss; falls"),
        ("hit", "hit for 17"),
        ("undid hit", "miss; falls"),
    ]


def test_a_changed_setting_never_rewrites_the_past(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10, commit=100)
    night.configure(max_bonus=2)
    night.rule(key, total=16)
    table.attack(ogre, fighter, 10, commit=100)
    assert 100 - fighter.hp == (8 + 10) + (7 + 2)


def test_a_rule_can_be_switched_off_for_one_creature(night, table, ogre, fighter):
    night.referee.edit_entry(WORLD, ogre.uuid, {"thrown_weight": False})
    table.attack(ogre, fighter, 10, commit=100)
    table.next_turn()
    table.attack(fighter, ogre, 10, commit=100)
    assert (fighter.hp, ogre.hp) == (93, 83)


def test_a_stale_or_bad_change_changes_nothing(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10)
    night.rule(key, half=True)
    with pytest.raises(Stale):
        night.referee.rule(WORLD, Change(key=key, revision=1, action="undo"))
    for edit, field in (
        ({"damage": -1}, "damage"),
        ({"commit": 75}, "weight committed"),
        ({"defence_changes": {"penalty": -8}}, "defence_changes"),
        ({"target": "Actor.Nobody"}, "roster"),
        ({"sneak": True}, "sneak attack"),
    ):
        with pytest.raises(Refused, match=field):
            night.decide(key, **edit)
    table.sync()
    assert (fighter.hp, night.record(key).revision) == (97, 2)


def test_redo_after_the_turn_keeps_lost_attacks_lost(night, table, ogre, fighter):
    night.dice = [1]
    key = table.attack(ogre, fighter, 2, 14, commit=100)
    table.next_turn()
    night.rule(key, "undo")
    night.rule(key, "redo")
    assert (fighter.hp, bool(ogre.prone)) == (100, True)


def test_a_creature_that_was_prone_already_stays_prone(night, table, ogre, fighter):
    ogre.prone, night.dice = "tripped", [1]
    night.rule(table.attack(ogre, fighter, 2, commit=100), "undo")
    assert ogre.prone == "tripped"


def test_a_fall_can_move_to_an_earlier_roll_of_the_turn(night, table, ogre, fighter):
    night.dice = [1, 1]
    first = table.attack(ogre, fighter, 10, commit=100)
    second = table.attack(ogre, fighter, 2, commit=100)
    night.rule(first, result="miss")
    assert ogre.prone
    assert night.record(second).headline() == "lost"
    assert night.revisions(second)[-1].author == "Heft"


def test_a_rewound_turn_is_a_new_one(night, table, ogre, fighter):
    night.dice = [1]
    table.attack(ogre, fighter, 2, commit=100)
    table.next_turn()
    table.next_turn(-1)
    table.attack(ogre, fighter, 10)
    assert fighter.hp == 93


def test_who_drops_is_judged_as_the_routine_found_the_target(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10, 10)
    fighter.hp = -3
    night.rule(key, damage=12)
    assert fighter.hp == -3 - 5


def test_an_attack_from_while_heft_was_away_waits_for_the_gm(night, table, ogre, fighter):
    applied, by_hand, dismissed = (table.attack(ogre, fighter, 10, away=True) for _ in range(3))
    table.sync(used=[by_hand])
    assert fighter.hp == 100
    night.rule(applied, "apply")
    with pytest.raises(Refused, match="by hand"):
        night.decide(by_hand, "apply")
    night.referee.rule_on_all(WORLD, "returned", "dismiss")
    table.sync()
    assert (fighter.hp, night.record(dismissed).state.stage) == (93, "dismissed")


def test_an_old_attack_applied_now_adds_no_penalty_to_this_turn(night, table, ogre, fighter):
    old = table.report(ogre, fighter, [10], commit=100, away=True)
    table.next_turn(2)
    table.attack(ogre, fighter, 10)
    table.drain(table.call("attack", **old))
    night.rule(old["key"], "apply")
    assert (fighter.hp, ogre.penalty) == (100 - 7 - 17, None)


@pytest.mark.parametrize(
    ("secrecy", "shown", "hidden"),
    [("results", ">7<", "margin"), ("full", "margin", "<button"), ("words", "Hit", ">7<")],
)
def test_what_the_table_is_told(night, table, ogre, fighter, secrecy, shown, hidden):
    night.configure(secrecy=secrecy)
    html = table.cards[table.attack(fighter, ogre, 10)]["html"]
    assert shown in html
    assert hidden not in html


def test_undoing_an_override_leaves_a_later_roll_left_over_again(night, table, ogre, fighter):
    fighter.hp = 10
    first, second = (table.attack(ogre, fighter, 14) for _ in range(2))
    night.rule(first, result="miss")
    night.rule(first, "undo")
    assert (fighter.hp, night.record(second).headline()) == (-1, "unassigned")


def test_an_old_attack_does_not_profit_from_its_new_targets_later_penalty(
    night, table, ogre, fighter
):
    key = table.attack(ogre, [], 6)
    table.next_turn()
    table.attack(fighter, ogre, 14, commit=100)
    assert night.rule(key, target=fighter.uuid).headline() == "miss"


def test_resolving_again_keeps_a_prone_that_was_not_hefts(night, table, ogre, fighter):
    ogre.prone, night.dice = "tripped", [1]
    fall = table.attack(ogre, fighter, 2, commit=100)
    table.next_turn()
    reply = table.attack(fighter, ogre, 6)
    night.rule(fall, "undo")
    assert night.rule(reply, "refresh").outcomes[0].ac == 15 - 4


def test_images_are_counted_as_each_attack_meets_them(night, table, ogre, fighter):
    night.referee.edit_entry(WORLD, fighter.uuid, {"images": 1})
    keys = [table.attack(ogre, fighter, 14, away=True) for _ in range(3)]
    night.dice = [1, 1, 1]
    assert [night.rule(key, "apply").headline() for key in keys] == ["image", *["hit for 11"] * 2]
    for key in keys:
        night.rule(key, "undo")
    assert night.referee.edit_entry(WORLD, fighter.uuid, {}).images == 1


def test_a_hidden_target_is_not_named_to_the_table(table, ogre, fighter):
    report = table.report(fighter, ogre, [14])
    report["targets"][0]["place"]["hidden"] = True
    table.drain(table.call("attack", **report))
    assert "Ogre" not in table.cards[report["key"]]["html"]


def test_an_attack_holds_two_hundred_rulings(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10)
    for damage in range(1, 201):
        night.decide(key, damage=damage)
    with pytest.raises(Refused, match="at most 200"):
        night.decide(key, damage=1)


def test_undoing_the_claws_lets_the_bite_commit_once_a_turn(night, table, ogre, fighter):
    night.configure(once_per_turn=True)
    claws = table.attack(ogre, fighter, 10, 10, commit=100)
    table.attack(ogre, fighter, 10, commit=100)
    assert 100 - fighter.hp == 17 + 7 + 7
    night.rule(claws, "undo")
    assert 100 - fighter.hp == 17
