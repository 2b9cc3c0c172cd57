import pytest

from heft.rules.d20 import Extra, Target, Verdict
from heft.rules.dice import Dice
from heft.rules.routine import resolve_routine
from tests.rules.table import D35, NO_WEIGHT, OGRE, RULES, blow, dice, resolve


@pytest.mark.parametrize(
    ("attack", "state", "terms"),
    [
        ({}, {}, [20]),
        ({"touch": True}, {}, [13]),
        ({"flat_footed": True}, {}, [18]),
        ({"touch": True, "flat_footed": True}, {}, [11]),
        ({}, {"prone": True}, [20, -4]),
        ({"ranged": True}, {"prone": True}, [20, 4]),
        ({}, {"charged": True}, [20, -2]),
        ({"touch": True}, {"penalty": -8}, [13, -8]),
        ({"cover": 4}, {"penalty": -4, "prone": True, "charged": True}, [20, -4, -4, -2, 4]),
        ({"verdict": Verdict(ac=17)}, {"penalty": -4, "prone": True}, [17]),
    ],
)
def test_the_ac_that_is_attacked_with_its_working(attack, state, terms):
    outcome = resolve(blow(10, 30, **attack), Target(20, 13, 18, **state))
    assert [term.amount for term in outcome.ac_terms] == terms
    assert outcome.margin == 30 - sum(terms)


@pytest.mark.parametrize(("die", "result", "fell"), [(20, "miss", True), (21, "hit", False)])
def test_a_hit_lost_to_a_miss_chance_is_a_miss(die, result, fell):
    target = Target(15, miss_chance=20)
    outcome = resolve(blow(10, 15, commit=50), target, attacker=OGRE, miss_chance=die, balance=9)
    assert (outcome.result, outcome.fell) == (result, fell)


def test_a_plain_miss_rolls_no_miss_chance():
    assert resolve(blow(10, 14), Target(15, miss_chance=20)).checks == ()


@pytest.mark.parametrize(
    ("rules", "total", "die", "result", "image_lost"),
    [
        (RULES, 20, 3, "image", True),
        (RULES, 20, 4, "hit", False),
        pytest.param(RULES, 15, None, "miss", True, id="Pathfinder: a miss by 5 pops an image"),
        pytest.param(RULES, 14, None, "miss", False, id="Pathfinder: a miss by 6 does not"),
        (D35, 20, 4, "hit", False),
        pytest.param(D35, 12, 1, "image", True, id="3.5: an image has its own AC"),
        pytest.param(D35, 19, 4, "miss", False, id="3.5: the caster has theirs"),
        (D35, 11, None, "miss", False),
    ],
)
def test_three_mirror_images(rules, total, die, result, image_lost):
    outcome = resolve(blow(10, total), Target(20, images=3, image_ac=12), rules, mirror_image=die)
    assert (outcome.result, outcome.image_lost) == (result, image_lost)


def test_striking_an_image_costs_the_penalty_but_no_balance_check():
    outcome = resolve(blow(10, 20, commit=100), Target(15, images=1), attacker=OGRE, mirror_image=1)
    assert (outcome.damage, outcome.stakes.penalty, outcome.balance) == (0, -8, None)


def test_a_routine_wears_the_images_down():
    outcomes = resolve_routine(
        RULES, NO_WEIGHT, [blow(10, 20)] * 3, Target(15, images=2), lambda _: dice(mirror_image=1)
    )
    assert [outcome.result for outcome in outcomes] == ["image", "image", "hit"]
    assert [check.sides for outcome in outcomes for check in outcome.checks] == [3, 2]


@pytest.mark.parametrize(
    ("natural", "die", "result", "damage"),
    [(20, 25, "hit", 8), (20, 26, "crit", 16 + 9), (10, 25, "hit", 8), (10, 26, "hit", 8 + 9)],
)
def test_fortification_negates_a_critical_and_precision_dice(natural, die, result, damage):
    attack = blow(natural, 30, extras=(Extra(9, precision=True),))
    outcome = resolve(attack, Target(15, fortification=25), fortification=die)
    assert (outcome.result, outcome.damage) == (result, damage)


def test_fortification_is_not_rolled_with_nothing_to_negate():
    assert resolve(blow(10, 30), Target(15, fortification=25)).checks == ()


def test_sneak_attack_dice_are_rolled_and_never_multiplied():
    outcome = resolve(blow(20, 30, sneak=Dice(2, 6), sneak_choice=True), sneak_0=2, sneak_1=5)
    assert (outcome.sneak_dice, outcome.damage) == ((2, 5), 16 + 7)
