"""Damage multipliers and the coup de grace, with a weapon of 1d8+4."""

import pytest

from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, D20Roll, Damage, Extra, Target
from heft.rules.dice import Dice
from heft.rules.settings import D20Rules
from tests.rules.table import D8, OGRE, RULES, blow, having, resolve

ROLLED = D20Rules(base_damage=False)
ASLEEP = Target(15, traits=having(under=["sleep"]))
FLAMES = (Extra(3, types=("fire",)),)


@pytest.mark.parametrize(
    ("rules", "natural", "total", "times", "damage"),
    [
        (RULES, 10, 16, 2, 2 * (5 + 4)),
        (RULES, 10, 30, 3, 3 * (8 + 4)),
        (RULES, 20, 30, 2, 8 * 3 + 4 + (8 + 4)),
        pytest.param(D20Rules(multiply_bonuses=True), 20, 30, 3, 5 * (8 + 4), id="×3 and ×3 is ×5"),
    ],
)
def test_a_multiplier_adds_helpings_and_weight_and_extra_dice_count_once(
    rules, natural, total, times, damage
):
    assert resolve(blow(natural, total, 4, multiplier=3, times=times), rules=rules).damage == damage
    if natural < 20:
        attack = blow(natural, total, 4, FLAMES, times=times, commit=100)
        assert resolve(attack, rules=rules, attacker=OGRE).damage == damage + 10 + 3


def test_with_base_damage_off_each_helping_is_rolled():
    lance = Damage(D8, 4, rolled=2 + 4, rolled_critical=2 + 3 + 5 + 3 * 4)
    faces = {"times_1_0": 7, "times_2_0": 1}
    assert resolve(blow(10, 30, damage=lance, times=3), rules=ROLLED, **faces).damage == 10 + 3 * 4
    critical = blow(20, 30, damage=lance, multiplier=3, times=2, confirmation=D20Roll(20, 20))
    assert resolve(critical, rules=ROLLED, **faces).damage == 17 + 4 * 4


@pytest.mark.parametrize("crit", ["gated", "open", "overflow"])
@pytest.mark.parametrize(("natural", "total"), [(1, -5), (20, 60)])
def test_a_coup_de_grace_deals_max_times_multiplier_whatever_the_roll(crit, natural, total):
    attack = blow(natural, total, 4, kind="coup_de_grace", multiplier=3, commit=100)
    outcome = resolve(attack, ASLEEP, D20Rules(crit=crit), OGRE)
    assert (outcome.result, outcome.damage, outcome.stakes) == ("crit", 8 * 3 + 4, None)
    assert (outcome.fortitude_dc(landed=23), outcome.doubts) == (33, ())


def test_a_coup_de_grace_passes_images_and_takes_sneak_attack():
    target = Target(15, images=3, traits=ASLEEP.traits)
    attack = blow(1, 1, 4, kind="coup_de_grace", sneak=Dice(1, 6))
    assert resolve(attack, target, sneak_0=5).damage == 8 * 2 + 4 + 5


def test_with_base_damage_off_a_coup_de_grace_rolls_its_critical():
    attack = blow(1, 1, kind="coup_de_grace", multiplier=3, damage=Damage(D8, 4, rolled=2 + 4))
    assert resolve(attack, ASLEEP, ROLLED, critical_1_0=7, critical_2_0=1).damage == 10 + 3 * 4


@pytest.mark.parametrize(("natural", "result"), [(1, "miss"), (10, "hit")])
def test_on_a_creature_immune_to_criticals_it_is_an_ordinary_attack(natural, result):
    target = Target(15, crit_immune=True, traits=ASLEEP.traits)
    outcome = resolve(blow(natural, 30, kind="coup_de_grace"), target)
    assert (outcome.result, outcome.fortitude_dc(8)) == (result, None)


def test_a_coup_de_grace_on_one_who_is_not_marked_helpless_is_in_doubt():
    assert resolve(blow(1, 1, kind="coup_de_grace")).doubts == ("helpless",)


def test_ability_damage_keeps_its_roll_and_takes_no_weight():
    touch = Damage((Dice(1, 6),), types=("strength",), rolled=2)
    outcome = resolve(blow(10, 30, damage=touch, commit=100), attacker=OGRE)
    assert (outcome.damage, outcome.ignored) == (2, "no_hit_points")


@pytest.mark.parametrize(("mount_speed", "feet"), [(None, 0), (50, 2 * 50 - 80), (80, 80 // 2)])
def test_a_rider_s_stumble_is_limited_by_its_mount_s_speed(mount_speed, feet):
    assert thrown_weight.stumble(Attacker(speed=20, moved=80, mount_speed=mount_speed)) == feet
