"""Conditions and senses, with figures from the printed rules of both editions."""

from dataclasses import replace

import pytest

from heft import labels
from heft.rules.d20 import Attacker, D20Roll, Damage, Target, Verdict
from heft.rules.defences import Defences, Weapon
from heft.rules.routine import resolve_routine
from heft.rules.settings import D20Rules
from heft.rules.situational import Bonus
from tests.rules.table import D8, D35, RULES, blow, dice, having, resolve

# Dexterity and dodge make 4 of its AC.
GUARD = Target(20, touch_ac=14, flat_footed_ac=16)
NOBODY = having()
INVISIBLE = having(buffs=["greater_invisibility"])
BLINKING = having(buffs=["blink"])
BLIND = having(under=["blind"])
RANGED = {"ranged": True, "kind": "ranged"}


def met(own=NOBODY, other=NOBODY, rules=RULES, target=GUARD, die=100, **attack):
    """A roll of 30 by a creature with `own` traits on one with `other`. Every d100 shows `die`."""
    faces = dict.fromkeys(("miss_chance", "blind_fight", "attacker_blink", "incorporeal"), die)
    attacker = Attacker(traits=own, grappling=own.has("grappled"))
    target = replace(target, traits=other)
    return resolve(blow(10, 30, **attack), target, rules, attacker, mirror_image=1, **faces)


@pytest.mark.parametrize(
    ("rules", "statuses", "melee", "ranged"),
    [
        (RULES, ["flatFooted"], 16, 16),
        (RULES, ["helpless"], 16 - 5 - 4, 16 - 5),
        (D35, ["paralyzed"], 16 - 5 - 4, 16 - 5),
        (RULES, ["sleep", "pinned"], 16 - 5 - 4, 16 - 5),
        (RULES, ["blind"], 16 - 2, 16 - 2),
        (RULES, ["stunned"], 16 - 2, 16 - 2),
        (RULES, ["cowering"], 16 - 2, 16 - 2),
        (RULES, ["pinned"], 16 - 4, 16 - 4),
        (D35, ["pinned"], 16 - 5 - 4, 16 - 5),
        (RULES, ["grappled"], 20, 20),
        (D35, ["grappled"], 16, 16),
        (RULES, ["dazed", "shaken"], 20, 20),
    ],
)
def test_what_a_condition_does_to_ac(rules, statuses, melee, ranged):
    other = having(under=statuses)
    assert met(other=other, rules=rules).ac == melee
    assert met(other=other, rules=rules, **RANGED).ac == ranged


def test_a_grappler_keeps_its_dexterity_against_the_other_in_3_5():
    held = having(under=["grappled"])
    assert met(held, held, D35).ac == 20


def test_helpless_and_prone_cost_4_once_but_prone_still_helps_against_missiles():
    lying = {"other": having(under=["helpless"]), "target": replace(GUARD, prone=True)}
    assert (met(**lying).ac, met(**lying, **RANGED).ac) == (16 - 5 - 4, 16 - 5 + 4)


def test_a_dexterity_penalty_is_part_of_the_helpless_minus_5():
    ogre = Target(16, 8, 16, dex_mod=-1)
    assert met(other=having(under=["helpless"]), target=ogre).ac == 17 - 5 - 4


def test_what_the_sheet_holds_already_is_not_counted_twice():
    asleep = having(under=["sleep", "blind"], included=frozenset({"no_dexterity", "blind"}))
    assert met(other=asleep, target=Target(9, 3, 9)).ac == 9 - 4


@pytest.mark.parametrize(
    ("other", "attack", "total", "ac"),
    [
        (NOBODY, {}, 32, 16),
        (NOBODY, {"touch": True}, 32, 10),
        (having("Uncanny Dodge"), {}, 32, 20),
        (having("Improved Uncanny Dodge"), {}, 32, 20),
        (having("Uncanny Dodge", under=["stunned"]), {}, 32, 14),
        (having("Blind-Fight"), {}, 30, 20),
        (having("Blind-Fight"), RANGED, 32, 16),
        (having("See Invisibility"), {}, 30, 20),
        (having(buffs=["true_seeing"]), {"distance": 120}, 30, 20),
        (having(buffs=["true_seeing"]), {"distance": 125}, 32, 16),
        (having(blindsight=30), {"distance": 30}, 30, 20),
        (having(blindsight=30), {"distance": 35}, 32, 16),
        pytest.param(BLIND, {}, 30, 14, id="the +2 is only against the sighted"),
        (having(under=["blind"], blindsight=30), {}, 30, 20),
    ],
)
def test_an_invisible_attacker(other, attack, total, ac):
    outcome = met(INVISIBLE, other, **attack)
    assert (outcome.total, outcome.ac) == (total, ac)


def test_a_roll_that_holds_the_bonus_gets_no_second_and_loses_it_when_seen():
    own = replace(INVISIBLE, included=frozenset({"attacker_invisible"}))
    assert (met(own).total, met(own, having("See Invisibility")).total) == (30, 28)


def test_the_bonus_helps_to_confirm_a_critical():
    attack = blow(20, 30, confirmation=D20Roll(10, 14))
    outcome = resolve(attack, GUARD, D20Rules(base_damage=False), Attacker(traits=INVISIBLE))
    assert outcome.result == "crit"


@pytest.mark.parametrize(
    ("own", "second_ac", "doubts"),
    [
        (having(under=["invisible"], buffs=["invisibility"]), 20, ()),
        (INVISIBLE, 16, ()),
        (having("Natural Invisibility (Ex)", under=["invisible"]), 16, ()),
        (having(under=["invisible"]), 16, ("attacker_invisible",)),
    ],
)
def test_how_long_invisibility_lasts(own, second_ac, doubts):
    attacks = [blow(10, 30)] * 2
    first, second = resolve_routine(RULES, Attacker(traits=own), attacks, GUARD, lambda _: dice())
    assert (first.ac, first.doubts) == (16, ())
    assert (second.ac, second.doubts) == (second_ac, doubts)


def test_nobody_is_asked_about_invisibility_that_changes_nothing():
    unsure, seer = having(under=["invisible"]).after_attacking(), having("See Invisibility")
    assert met(unsure, seer).doubts == met(seer, unsure).doubts == ()
    assert met(other=unsure).doubts == ("invisible",)


@pytest.mark.parametrize(
    ("own", "other", "attack", "chances"),
    [
        (NOBODY, INVISIBLE, {}, [50]),
        (BLIND, NOBODY, {}, [50]),
        (NOBODY, having(buffs=["blur"]), {}, [20]),
        (BLIND, having(buffs=["blur", "displacement", "invisibility"]), {}, [50]),
        (having("See Invisibility"), INVISIBLE, {}, []),
        (having("See Invisibility", under=["blind"]), INVISIBLE, {}, [50]),
        (having("See Invisibility"), having(buffs=["displacement"]), {}, [50]),
        (having(buffs=["true_seeing"]), having(buffs=["displacement", "blur"]), {}, []),
        (having(under=["blind"], blindsight=60), having(buffs=["blur"]), {}, []),
        (having("Improved Precise Shot"), having(buffs=["blur"]), RANGED, []),
        (having("Improved Precise Shot"), having(buffs=["blur"]), {}, [20]),
        (having("Improved Precise Shot"), INVISIBLE, RANGED, [50]),
        (NOBODY, INVISIBLE, RANGED | {"seeking": True}, []),
        (NOBODY, BLINKING, {}, [50]),
        (having("See Invisibility"), BLINKING, {}, [20]),
        (NOBODY, BLINKING, {"damage": Damage(D8, types=("force",))}, [20]),
        (having("See Invisibility"), BLINKING, {"damage": Damage(D8, types=("force",))}, []),
        (BLINKING, NOBODY, {}, [20]),
        (BLINKING, INVISIBLE, {}, [50, 20]),
    ],
)
def test_miss_chances(own, other, attack, chances):
    assert [check.up_to for check in met(own, other, **attack).checks] == chances
    if chances:
        assert met(own, other, die=chances[0], **attack).result == "miss"


def test_a_miss_chance_against_missiles_spares_nobody_in_melee():
    shielded = {"target": replace(GUARD, missile_miss_chance=20), "die": 20}
    assert (met(**shielded).result, met(**shielded, **RANGED).result) == ("hit", "miss")


@pytest.mark.parametrize(
    ("other", "ranged", "misses_in_100"),
    [
        (INVISIBLE, False, 25),
        (having(buffs=["blur"]), False, 4),
        (INVISIBLE, True, 50),
        (BLINKING, False, 50),
    ],
)
def test_blind_fight_rolls_concealment_again_in_melee(other, ranged, misses_in_100):
    attacker, target = Attacker(traits=having("Blind-Fight")), replace(GUARD, traits=other)
    faces, attack = range(10, 101, 10), blow(10, 30, ranged=ranged)
    results = [
        resolve(attack, target, attacker=attacker, miss_chance=first, blind_fight=again).result
        for first in faces
        for again in faces
    ]
    assert results.count("miss") == misses_in_100


@pytest.mark.parametrize(
    ("rules", "other", "total", "ac"),
    [
        (D35, NOBODY, 32, 16),
        (RULES, NOBODY, 32, 20),
        (RULES, having("See Invisibility"), 30, 20),
        (D35, having("Blind-Fight"), 32, 16),
    ],
)
def test_a_blinking_attacker(rules, other, total, ac):
    outcome = met(BLINKING, other, rules)
    assert (outcome.total, outcome.ac) == (total, ac)


@pytest.mark.parametrize(
    ("own", "other", "attack", "result"),
    [
        (NOBODY, NOBODY, {}, "image"),
        (BLIND, NOBODY, {}, "hit"),
        (NOBODY, INVISIBLE, {}, "hit"),
        (having("See Invisibility"), INVISIBLE, {}, "image"),
        (having(buffs=["true_seeing"]), NOBODY, {}, "hit"),
        (NOBODY, NOBODY, {"struck_image": False}, "hit"),
    ],
)
def test_mirror_images_fool_only_those_who_see_them(own, other, attack, result):
    assert met(own, other, target=replace(GUARD, images=4), **attack).result == result


@pytest.mark.parametrize(
    ("rules", "weapon", "types", "result"),
    [
        (D35, Weapon(1), (), "miss"),
        (D35, Weapon(1, ("ghost_touch",)), (), "hit"),
        (D35, Weapon(qualities=("incorporeal",)), (), "hit"),
        (D35, Weapon(1), ("force",), "hit"),
        pytest.param(D35, Weapon(), (), "hit", id="no roll where nothing can land"),
        (RULES, Weapon(1), (), "hit"),
    ],
)
def test_a_magic_weapon_may_pass_through_the_incorporeal_in_3_5(rules, weapon, types, result):
    wraith = replace(GUARD, defences=Defences(types=("incorporeal",)))
    damage = Damage(D8, types=types)
    assert met(rules=rules, target=wraith, die=50, weapon=weapon, damage=damage).result == result


DODGE, MOBILITY = Bonus("Dodge", 1, "dodged", "dodge"), Bonus("Mobility", 4, "opportunity", "dodge")
WARD = Bonus("Protection from Evil", 2, "evil", "deflection")
WARY = replace(GUARD, fighting_defensively=2, combat_expertise=5, bonuses=(DODGE, MOBILITY, WARD))


@pytest.mark.parametrize(
    ("target", "attack", "ac"),
    [
        (WARY, {}, 20 + 2 + 5 + 1 + 2),
        (WARY, {"touch": True}, 14 + 2 + 5 + 1 + 2),
        (WARY, {"kind": "opportunity"}, 20 + 2 + 5 + 1 + 4 + 2),
        (WARY, {"flat_footed": True}, 16 + 2),
        (replace(WARY, total_defence=4), {}, 20 + 4 + 1 + 2),
    ],
)
def test_dodge_bonuses_stack_and_go_with_dexterity(target, attack, ac):
    assert met(rules=D35, target=target, **attack).ac == ac


@pytest.mark.parametrize(
    ("own", "other", "target", "attack"),
    [
        (INVISIBLE, having("Uncanny Dodge", buffs=["blur"]), WARY, {"times": 2}),
        (BLIND, having(under=["helpless", "stunned", "cowering", "blind"]), GUARD, {}),
        (having("Blind-Fight"), having(under=["pinned", "grappled"], buffs=["blink"]), GUARD, {}),
        (BLINKING, having(under=["flatFooted"], buffs=["displacement"]), GUARD, {}),
        (having(blindsight=30), INVISIBLE, replace(GUARD, prone=True, charged=True), {}),
        (INVISIBLE, having("Blind-Fight"), replace(GUARD, penalty=-4, miss_chance=20), {}),
        (having("Improved Precise Shot"), having(buffs=["blur"]), GUARD, RANGED),
        (NOBODY, INVISIBLE, replace(GUARD, total_defence=4), RANGED | {"seeking": True}),
        (NOBODY, NOBODY, replace(GUARD, images=2), {"flat_footed": True}),
    ],
)
def test_each_thing_that_was_counted_has_words_and_can_be_taken_off(own, other, target, attack):
    def waiving(*keys):
        return met(own, other, D35, target, verdict=Verdict(waived=frozenset(keys)), **attack)

    counted = waiving().counted
    assert counted
    assert set(counted) <= {*labels.FACTORS, *(bonus.name for bonus in target.bonuses)}
    for key in counted:
        assert key not in waiving(key).counted


def test_taking_off_invisibility_takes_off_all_that_followed_from_it():
    waived = met(INVISIBLE, verdict=Verdict(waived=frozenset({"attacker_invisible"})))
    assert waived == met()


@pytest.mark.parametrize(
    ("status", "penalty", "more", "waived"),
    [
        ("flatFooted", 0, {"abilities": frozenset({"uncanny_dodge"})}, ()),
        ("flatFooted", 0, {}, ("flat_footed",)),
        ("blind", 2, {"blindsight": 30}, ()),
        ("blind", 2, {}, ("blind",)),
        ("stunned", 2, {}, ("stunned",)),
        ("pinned", 4, {}, ("pinned",)),
    ],
)
def test_a_condition_that_does_not_count_comes_out_of_the_sheets_totals(
    status, penalty, more, waived
):
    included = frozenset({"blind", "cowering", "pinned", "stunned"})
    hindered = having(under=[status], included=included, withheld_dexterity=4)
    sheet = Target(16 - penalty, touch_ac=10 - penalty, flat_footed_ac=16 - penalty)
    assert met(other=hindered, target=sheet).ac == 16 - penalty
    freed = {"other": replace(hindered, **more), "verdict": Verdict(waived=frozenset(waived))}
    assert met(target=sheet, **freed).ac == GUARD.ac
    assert met(target=sheet, touch=True, **freed).ac == GUARD.touch_ac


@pytest.mark.parametrize(
    ("buffs", "chance"),
    [
        (["invisibility", "faerie_fire"], None),
        (["displacement", "blur", "faerie_fire"], None),
        (["greater_invisibility", "glitterdust"], None),
        (["blur", "glitterdust"], 20),
    ],
)
def test_an_outlined_creature_is_seen(buffs, chance):
    outlined = having(buffs=buffs)
    assert next((check.up_to for check in met(other=outlined).checks), None) == chance
    assert (met(own=outlined).total, met(own=outlined).ac) == (30, GUARD.ac)
