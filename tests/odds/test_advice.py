import random
from dataclasses import replace
from itertools import product

import pytest

from heft.odds.advice import Enemy, advice
from heft.odds.opponent import Opponent
from heft.odds.routine import landed_odds, with_plan
from heft.rules.d20 import Attacker, Target
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from heft.sheets.defences import read_reduction

RULES = D20Rules()
CLUB = PlannedAttack("Club", 5, (Dice(2, 8),), 7)


@pytest.mark.parametrize("seed", range(40))
def test_no_plan_beats_the_best(seed):
    rng = random.Random(seed)
    rules = D20Rules(base_damage=rng.random() < 0.8, once_per_turn=rng.random() < 0.4)
    attacker = Attacker(rng.choice([200, 400, 900, 4000]), rng.choice([2, 4]), rng.randint(-2, 4))
    kinds = ["melee"] * 4 + ["grapple"]
    attacks = [
        PlannedAttack(
            "", rng.randint(0, 16), (Dice(1, 6),), rng.randint(0, 9), kind=rng.choice(kinds)
        )
        for _ in range(rng.randint(1, 4))
    ]
    defences = read_reduction(rng.choice(["", "5/—", "15/—"]))
    target = Opponent(
        Target(rng.randint(12, 22), images=rng.choice([0, 0, 1, 3]), defences=defences)
    )
    most = max(
        landed_odds(rules, attacker, with_plan(attacks, plan), target).mean_landed
        for plan in product((0, 50, 100), repeat=len(attacks))
    )
    assert advice(rules, attacker, attacks, target).best.odds.mean_landed == most


@pytest.mark.parametrize(
    ("rules", "pounds", "attacks", "plan"),
    [
        pytest.param(
            RULES, 200, [CLUB] * 3, (0, 0, 100), id="a small bonus is for the last attack"
        ),
        pytest.param(RULES, 199, [CLUB] * 2, (0, 0), id="nothing to gain"),
        pytest.param(RULES, 600, [replace(CLUB, kind="ranged")], (0,), id="barred"),
        pytest.param(
            D20Rules(once_per_turn=True),
            8000,
            [replace(CLUB, to_hit=20), CLUB],
            (100, 0),
            id="once a turn, on the surest attack",
        ),
    ],
)
def test_the_best_plan(rules, pounds, attacks, plan):
    assert advice(rules, Attacker(pounds), attacks, Opponent(Target(16))).best.plan == plan


def test_damage_reduction_makes_weight_worth_its_risk():
    # Uncommitted, the club cannot get past DR 25 but on a critical.
    hard = Opponent(Target(16, defences=read_reduction("25/—")))
    clubs = [replace(CLUB, to_hit=8)] * 3
    assert advice(RULES, Attacker(400), clubs, Opponent(Target(16))).best.plan != (100, 100, 100)
    assert advice(RULES, Attacker(400), clubs, hard).best.plan == (100, 100, 100)


def test_each_share_with_what_it_invites():
    # The club hits half the time. The enemy deals 1 a hit, and a point of AC is a face in twenty.
    pin = PlannedAttack("Pin", 0, (Dice(1, 1),), multiplier=1)
    enemy = Enemy(Attacker(), (pin,), Opponent(Target(18)))
    rows = advice(
        RULES, Attacker(600), [replace(CLUB, commit=50)], Opponent(Target(16), Health(1)), enemy
    ).by_share
    assert [row.plan for row in rows] == [(0,), (50,), (100,)]
    assert [row.odds.p_down for row in rows] == [0.5] * 3
    assert [row.odds.p_prone for row in rows] == [0, 0.5 * 0.45, 0.5 * 0.7]
    gains = [row.odds.mean_landed - rows[0].odds.mean_landed for row in rows]
    assert gains == pytest.approx([0, 2.5, 5])
    invited = [0, (4 + 4 * 0.225) / 20, (8 + 4 * 0.35) / 20]
    assert [row.invited_damage for row in rows] == pytest.approx(invited)
