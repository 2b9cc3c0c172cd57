"""Conditions, marks and declarations in live play.

AC is 15, and 14 when flat-footed. Against 15, a 10 deals 7 and a 14 deals 11. Heft's own dice show
their highest face.
"""

import pytest

from tests.referee.cast import enters, longbow
from tests.referee.night import WORLD
from tests.referee.table import longsword

ROGUE = {"sneak": [{"number": 2, "faces": 6}]}
INVISIBLE = {"buffs": ["Invisibility"], "conditions": ["invisible"]}
FLANKING = {"flanking": True}


def totals(night, *keys):
    return [(one.total, one.ac) for key in keys for one in night.record(key).outcomes]


def test_ordinary_invisibility_helps_only_the_first_attack_of_several_cards(night, table, fighter):
    ghost = enters(table, "Ghost", INVISIBLE)
    table.next_turn(2)
    first, second = table.attack(ghost, fighter, 10, 10), table.attack(ghost, fighter, 10)
    assert totals(night, first, second) == [(17, 14), (15, 15), (15, 15)]
    night.rule(first, "undo")
    assert totals(night, second) == [(17, 14)]


def test_each_vanishing_in_a_turn_helps_the_attack_after_it(night, table, fighter):
    ninja, keys = enters(table, "Ninja"), []
    table.next_turn(2)
    for sheet in ({}, INVISIBLE, INVISIBLE, {}, INVISIBLE):
        ninja.sheet = sheet
        keys.append(table.attack(ninja, fighter, 10))
    assert [total for total, _ in totals(night, *keys)] == [15, 17, 15, 15, 17]


def test_one_who_has_attacked_is_no_longer_hidden_by_it(night, table, ogre, fighter):
    ghost = enters(table, "Ghost", INVISIBLE)
    night.dice = [50]
    table.attack(ogre, ghost, 10)
    assert ghost.hp == 100
    table.next_turn(2)
    table.attack(ghost, fighter, 10)
    table.next_turn()
    night.dice = [50]
    table.attack(ogre, ghost, 10)
    assert ghost.hp == 93


@pytest.mark.parametrize(("cast_again", "stage"), [(True, "live"), (False, "held")])
def test_a_buff_left_on_since_the_last_attack_is_asked_about(
    night, table, fighter, cast_again, stage
):
    ghost = enters(table, "Ghost", INVISIBLE)
    table.next_turn(2)
    table.attack(ghost, fighter, 10)
    if cast_again:
        ghost.sheet = {}
    table.next_turn(3)
    ghost.sheet = INVISIBLE
    assert night.record(table.attack(ghost, fighter, 10)).state.stage == stage


def test_a_flanking_rogue_has_sneak_dice_on_both_hands(table, fighter):
    rogue = enters(table, "Rogue", ROGUE)
    for _ in range(2):
        table.attack(rogue, fighter, 10, attack=longsword(10) | FLANKING)
    assert 100 - fighter.hp == 2 * (7 + 12)


@pytest.mark.parametrize(("squares", "lands"), [(6, 8 + 12), (7, 8)])
def test_a_ranged_sneak_attack_reaches_thirty_feet(table, squares, lands):
    rogue = enters(table, "Rogue", ROGUE)
    guard = enters(table, "Guard", {"conditions": ["flatFooted"]}, x=squares)
    table.attack(rogue, guard, 10, attack=longbow(10))
    assert 100 - guard.hp == lands


def test_sneak_attack_is_switched_off_before_the_roll_and_on_by_the_gm(night, table, fighter):
    rogue, attack = enters(table, "Rogue", ROGUE), longsword(10) | FLANKING
    key = table.attack(rogue, fighter, 10, attack=attack, declared=[{"no_sneak": True}])
    lost = [100 - fighter.hp]
    for edit in ({"sneak": True}, {"waived": ["sneak_attack"]}, {"sneak": True}):
        night.rule(key, **edit)
        lost.append(100 - fighter.hp)
    assert lost == [7, 19, 7, 19]


def test_a_mounted_lance_charge_is_doubled(table, ogre, fighter):
    lance = longsword(14, charge=True) | {"weapon": "Lance"}
    table.attack(ogre, fighter, 14, attack=lance, declared=[{"mounted": True}])
    assert 100 - fighter.hp == 22


def test_a_coup_de_grace_is_one_critical_that_cannot_miss(night, table, ogre):
    sleeper = enters(table, "Sleeper", {"conditions": ["helpless"]})
    key = table.attack(ogre, sleeper, 1, 1, declared=[{"coup_de_grace": True}] * 2)
    assert night.record(key).headline() == f"crit for {2 * 8 + 3}, miss"


def test_a_coup_de_grace_on_one_who_can_move_is_the_gms_to_allow(night, table, ogre, fighter):
    declared = table.attack(ogre, fighter, 1, declared=[{"coup_de_grace": True}])
    assert (fighter.hp, night.record(declared).attention) == (100, "held")
    night.rule(declared, "undo")
    night.rule(table.attack(ogre, fighter, 1), purpose="coup_de_grace")
    assert 100 - fighter.hp == 2 * 8 + 3


def test_a_condition_is_taken_off_with_all_that_follows_from_it(night, table, fighter):
    rogue = enters(table, "Rogue", ROGUE | INVISIBLE)
    key = table.attack(rogue, fighter, 10)
    assert 100 - fighter.hp == 10 + 12
    night.rule(key, waived=["attacker_invisible"])
    assert 100 - fighter.hp == 7


def test_a_marked_miss_chance_spares_and_the_gms_hit_overrules_it(night, table, ogre, fighter):
    night.referee.edit_entry(WORLD, fighter.uuid, {"marked_miss_chance": 20})
    night.dice = [20]
    key = table.attack(ogre, fighter, 10)
    lost = [100 - fighter.hp]
    for result in ("hit", "miss", "hit"):
        night.rule(key, result=result)
        lost.append(100 - fighter.hp)
    assert lost == [0, 7, 0, 7]


def test_a_left_over_roll_meets_the_defence_from_before_the_drop(night, table, ogre):
    guard = enters(table, "Guard", hp=5)
    first = table.attack(ogre, guard, 10)
    guard.sheet = {"conditions": ["dying"], "ac": 10, "flat_footed_ac": 10}
    second = table.attack(ogre, guard, 8)
    guard.sheet = {}
    night.rule(first, result="miss")
    assert (night.record(second).headline(), guard.hp) == ("miss", 5)


def test_a_second_claw_earns_the_rend_on_its_own_card(night, table, fighter):
    troll = enters(table, "Troll", {"features": ["Rend"]})
    claw = longsword(10) | {"weapon": "Claw", "bypass": {"item": {"subType": "natural"}}}
    keys = [table.attack(troll, fighter, 10, attack=claw) for _ in range(3)]
    assert [night.record(key).lines[0].earns for key in keys] == [(), ("rend",), ()]
    cards = [night.referee.systems["pf1"].game.gm_card(night.record(key)) for key in keys]
    assert ["earns a rend" in card for card in cards] == [False, True, False]
