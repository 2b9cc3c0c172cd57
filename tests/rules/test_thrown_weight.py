from dataclasses import replace

import pytest

from heft import labels
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker
from heft.rules.routine import ac_penalty, overshoot, resolve_routine
from heft.rules.settings import D20Rules
from tests.rules.table import AC_15, OGRE, RULES, blow, dice, having, resolve

FEATS = ("Power Attack", "Thrown Weight")


def turn(attacks, balance=20, rules=RULES, attacker=OGRE):
    return resolve_routine(rules, attacker, attacks, AC_15, lambda _: dice(balance=balance))


@pytest.mark.parametrize(
    ("pounds", "bonus"),
    [
        *((None, 0), (199.9, 0), (200, 2), (299, 2), (300, 4), (999, 16), (1000, 18), (1199, 18)),
        *((1200, 20), (1999, 26), (2000, 28), (2499, 28), (2500, 30), (250_000, 1020)),
    ],
)
def test_full_bonus(pounds, bonus):
    assert thrown_weight.full_bonus(RULES, pounds) == bonus


@pytest.mark.parametrize(
    ("feats", "max_bonus", "share", "expected"),
    [
        ((), None, 50, (5, -4, 10)),
        ((), None, 100, (10, -8, 15)),
        (FEATS, None, 50, (5, -2, 10)),
        (FEATS, None, 100, (10, -4, 15)),
        (("power attack (Combat)", " THROW  Weight"), None, 100, (10, -4, 15)),
        ((), 7, 100, (7, -8, 15)),
        ((), 7, 50, (3, -4, 10)),
        ((), 99, 100, (10, -8, 15)),
    ],
)
def test_stakes(feats, max_bonus, share, expected):
    attacker = replace(OGRE, traits=having(*feats), bab=1)
    stakes = thrown_weight.stakes(D20Rules(max_bonus=max_bonus), attacker, share)
    assert (stakes.bonus, stakes.penalty, stakes.dc) == expected


@pytest.mark.parametrize(
    ("attacker", "lacking"),
    [
        (Attacker(600, bab=1, traits=having(FEATS[1])), "Power Attack"),
        (Attacker(600, bab=0, traits=having(*FEATS)), "base attack bonus +1"),
        (Attacker(199, bab=1, traits=having(*FEATS)), "200 lb"),
    ],
)
def test_a_feat_without_its_prerequisites_gives_nothing_and_says_so(attacker, lacking):
    assert not thrown_weight.has_feat(attacker)
    [note] = labels.feat_notes(attacker)
    assert lacking in note


@pytest.mark.parametrize(
    ("rules", "attacker", "attack", "why"),
    [
        (RULES, OGRE, {"kind": "ranged"}, "ranged"),
        (RULES, OGRE, {"ranged": True}, "ranged"),
        (RULES, OGRE, {"kind": "grapple"}, "grapple"),
        (RULES, replace(OGRE, grappling=True), {}, "grapple"),
        (RULES, OGRE, {"kind": "disarm"}, "disarm"),
        (RULES, OGRE, {"kind": "trip"}, "trip"),
        (RULES, OGRE, {"kind": "opportunity"}, "opportunity"),
        (RULES, Attacker(199), {}, "no_bonus"),
        (D20Rules(max_bonus=1), OGRE, {}, "no_bonus"),
        (RULES, Attacker(), {}, "weight_unknown"),
        (D20Rules(thrown_weight=False), OGRE, {}, "off"),
    ],
)
def test_an_ignored_declaration_gains_and_costs_nothing(rules, attacker, attack, why):
    attacks = [blow(5, 5, commit=50, **attack), blow(10, 15, commit=50, **attack)]
    miss, hit = turn(attacks, 1, rules, attacker)
    assert (miss.balance, hit.damage, ac_penalty([miss, hit])) == (None, 4, 0)
    assert hit.ignored == why


@pytest.mark.parametrize(
    ("natural", "multiply", "damage"), [(10, True, 8 + 10), (20, False, 16 + 10), (20, True, 36)]
)
def test_the_bonus_is_flat_past_the_cap_and_of_the_weapons_type(natural, multiply, damage):
    rules = D20Rules(multiply_bonuses=multiply)
    [hit] = resolve(blow(natural, 30, commit=100), rules=rules, attacker=OGRE).hits
    assert [(part.amount, *part.types) for part in hit.parts] == [(damage, "slashing")]


@pytest.mark.parametrize(
    ("share", "die", "dex_mod", "legs", "fell"),
    [
        (50, 10, 0, 2, False),
        (50, 10, -1, 2, True),
        (100, 14, 0, 2, True),
        (100, 14, 1, 2, False),
        (100, 11, 0, 3, False),
        (100, 10, 0, 8, True),
        (100, 11, 0, 0, True),
        pytest.param(50, 1, 9, 2, False, id="a natural 1 can pass"),
        pytest.param(100, 20, -6, 2, True, id="a natural 20 can fail"),
    ],
)
def test_balance_check(share, die, dex_mod, legs, fell):
    attacker = Attacker(600, legs, dex_mod)
    assert resolve(blow(5, 5, commit=share), attacker=attacker, balance=die).fell is fell


@pytest.mark.parametrize(
    ("speed", "moved", "feet"),
    [(30, 0, 0), (30, 5, 0), (30, 25, 10), (30, 40, 20), (30, 45, 15), (30, 60, 0), (30, 90, 0)],
)
def test_only_a_fall_stumbles_on_and_within_twice_the_speed(speed, moved, feet):
    attacker = replace(OGRE, speed=speed, moved=moved)
    assert overshoot(turn([blow(5, 5, commit=50)], 1, attacker=attacker)) == feet
    assert overshoot(turn([blow(5, 5, commit=50)], 20, attacker=attacker)) == 0


@pytest.mark.parametrize(
    ("balance", "results", "penalty"),
    [(10, ["miss", "hit", "hit"], -8), (9, ["miss", "lost", "lost"], -4)],
)
def test_the_worst_penalty_among_the_attacks_made(balance, results, penalty):
    attacks = [blow(5, 5, commit=50), blow(10, 15, commit=100), blow(10, 15, commit=50)]
    outcomes = turn(attacks, balance)
    assert ([outcome.result for outcome in outcomes], ac_penalty(outcomes)) == (results, penalty)


def test_once_per_turn_is_spent_by_the_first_declaration_that_counts():
    attacks = [blow(10, 15, commit=100, kind="grapple"), blow(10, 15, commit=50)]
    outcomes = turn([*attacks, blow(10, 15, commit=100)], rules=D20Rules(once_per_turn=True))
    assert ([outcome.damage for outcome in outcomes], ac_penalty(outcomes)) == ([4, 9, 4], -4)
