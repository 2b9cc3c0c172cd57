from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from heft.odds.routine import TooLarge, routine_odds, standard
from heft.odds.swing import keep_feet
from heft.rules.d20 import Attacker, Target
from heft.rules.dice import Dice
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from tests.odds.brute_force import routine_chances

OGRE = Attacker(600, dex_mod=1)
CLAW = PlannedAttack("Claw", 6, (Dice(1, 4),), -2, threat=19, commit=50)
BITE = PlannedAttack("Bite", 11, (Dice(1, 3),), 3, -2, (Dice(1, 3),), multiplier=3, commit=100)
KEEN = PlannedAttack("Keen", 1, (Dice(1, 2),), 1, threat=18)

EVERY_SETTING = [
    D20Rules(*choices)
    for choices in product(
        (True, False),
        ("gated", "open", "overflow"),
        (False, True),
        (True, False),
        (None, 5),
        (False, True),
    )
]


def assert_matches_brute_force(rules, attacker, attacks, target):
    damage, endings, lost = Counter(), Counter(), 0
    for (dealt, penalty, its_lost, prone), chance in routine_chances(
        rules, attacker, attacks, target
    ).items():
        damage[dealt] += chance
        endings[penalty, prone] += chance
        lost += its_lost * chance
    odds = routine_odds(rules, attacker, attacks, target, 12)
    # Both round an exact fraction once, so they agree to the last bit.
    assert odds.distribution == tuple((n, float(p)) for n, p in sorted(damage.items()))
    assert odds.mean_damage == float(sum(n * p for n, p in damage.items()))
    assert odds.p_drop == float(sum(p for n, p in damage.items() if n >= 12))
    assert odds.p_prone == float(sum(p for (_, prone), p in endings.items() if prone))
    assert odds.attacks_lost == float(lost)
    assert {(e.penalty, e.prone): e.chance for e in odds.endings} == {
        ending: float(p) for ending, p in endings.items()
    }


@pytest.mark.parametrize("rules", EVERY_SETTING, ids=lambda r: "-".join(map(str, vars(r).values())))
def test_one_to_three_attacks_under_every_setting(rules):
    for count in (1, 2, 3):
        assert_matches_brute_force(rules, OGRE, (CLAW, BITE, KEEN)[:count], Target(16))


@pytest.mark.parametrize("edition", ["pathfinder", "3.5"])
@pytest.mark.parametrize(
    "target",
    [
        Target(16, miss_chance=20),
        Target(16, miss_chance=100, images=1),
        Target(18, images=2, image_ac=12),
        Target(16, fortification=25, images=1),
        Target(16, crit_immune=True),
        Target(22, touch_ac=12, prone=True, charged=True, penalty=-4),
        Target(60),
        Target(-20),
    ],
)
def test_every_defence(target, edition):
    attacks = CLAW, replace(KEEN, kind="ranged", touch=True, commit=100), CLAW
    assert_matches_brute_force(D20Rules(edition=edition), OGRE, attacks, target)


def test_confirmation_meets_fortification():
    attack = PlannedAttack("Claw", 0, (Dice(1, 1),), 2, commit=100)
    target = Target(18, fortification=75, images=1)
    assert_matches_brute_force(D20Rules(base_damage=False), OGRE, (attack,), target)


@pytest.mark.parametrize("crit", ["gated", "open", "overflow"])
def test_big_dice_at_every_ac(crit):
    attack = PlannedAttack("Scythe", 10, (Dice(3, 8),), -14, threat=15, multiplier=4, commit=50)
    for ac in range(-10, 35, 3):
        assert_matches_brute_force(D20Rules(crit=crit), OGRE, (attack,), Target(ac))


def test_a_longsword_worked_by_hand():
    sword = [PlannedAttack("Longsword", 5, (Dice(1, 8),), 3, threat=19)]
    # Faces 10 to 13 deal 7 to 10, 14 to 18 deal 11, and 19 and 20 deal 19.
    odds = routine_odds(D20Rules(), Attacker(), sword, Target(15), 11)
    assert (odds.mean_damage, odds.p_drop) == ((34 + 55 + 38) / 20, 7 / 20)
    printed = routine_odds(standard(D20Rules()), Attacker(), sword, Target(15))
    assert printed.mean_damage == pytest.approx(7.5 * (0.55 + 0.1 * 0.55))
    assert printed.p_drop is None


@pytest.mark.parametrize(
    ("attacker", "share", "chance"),
    [
        (Attacker(), 0, 1),
        (Attacker(), 50, 0.55),
        (Attacker(), 100, 0.3),
        (Attacker(legs=4, dex_mod=1), 100, 0.55),
        (Attacker(dex_mod=9), 50, 1),
        (Attacker(dex_mod=-6), 100, 0),
    ],
)
def test_keep_feet(attacker, share, chance):
    assert keep_feet(attacker, share) == chance


@pytest.mark.parametrize(
    "attacks",
    [
        [replace(CLAW, dice=(Dice(200, 1000),))],
        [replace(CLAW, bonus=3**n % 9973) for n in range(40)],
    ],
)
def test_a_routine_far_past_real_play_is_refused(attacks):
    with pytest.raises(TooLarge, match="limit"):
        routine_odds(D20Rules(), OGRE, attacks, Target(16))
