import pytest

from heft.rules.d20 import Extra, Target, Verdict
from heft.rules.settings import D20Rules
from tests.rules.table import OGRE, blow, resolve


@pytest.mark.parametrize(
    ("natural", "total", "verdict", "result", "damage"),
    [
        (1, 3, Verdict(result="hit"), "hit", 4 + 3),
        (20, 30, Verdict(result="hit"), "hit", 8 + 3),
        (20, 30, Verdict(result="miss"), "miss", 0),
        (5, 15, Verdict(result="crit"), "crit", 16 + 3),
        (10, 14, Verdict(ac=12), "hit", 6 + 3),
        (10, 15, Verdict(damage=40), "hit", 40),
        (10, 15, Verdict(damage=0), "hit", 0),
        (10, 15, Verdict(half=True), "hit", 3),
        (10, 15, Verdict(damage=1, half=True), "hit", 1),
    ],
)
def test_the_gms_word_replaces_the_dice(natural, total, verdict, result, damage):
    outcome = resolve(blow(natural, total, 3, verdict=verdict))
    assert (outcome.result, outcome.damage) == (result, damage)


@pytest.mark.parametrize(("crit", "damage"), [("gated", 16), ("open", 8), ("overflow", 8)])
def test_a_declared_critical_passes_every_defence(crit, damage):
    target = Target(15, crit_immune=True, fortification=100, miss_chance=50, images=4)
    outcome = resolve(blow(5, 10, verdict=Verdict(result="crit")), target, D20Rules(crit=crit))
    assert (outcome.result, outcome.damage, outcome.checks) == ("crit", damage, ())


@pytest.mark.parametrize(("typed", "exact"), [(None, False), (4, True)])
def test_only_typed_damage_passes_damage_reduction(typed, exact):
    [hit] = resolve(blow(10, 15, verdict=Verdict(damage=typed))).hits
    assert hit.exact is exact


def test_half_damage_rounds_the_total_and_keeps_the_types():
    attack = blow(10, 18, extras=(Extra(5, types=("fire",)),), verdict=Verdict(half=True))
    [hit] = resolve(attack).hits
    assert [(part.amount, *part.types) for part in hit.parts] == [(4, "slashing"), (2, "fire")]


@pytest.mark.parametrize(("die", "balance", "fell"), [(1, "kept", False), (20, "fell", True)])
def test_the_gm_decides_a_balance_check(die, balance, fell):
    attack = blow(5, 5, commit=50, verdict=Verdict(balance=balance))
    assert resolve(attack, attacker=OGRE, balance=die).fell is fell
