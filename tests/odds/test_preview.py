import pytest

from heft.odds.charts import damage_bands, damage_by_ac
from heft.odds.opponent import Opponent
from heft.odds.preview import Character, Monster, preview
from heft.rules.d20 import Attacker, Target
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

# Hits on all but a 1 at full damage, and has no critical.
SLAM = PlannedAttack("Slam", 40, (Dice(1, 6),), multiplier=1)
OGRE = Monster("Ogre", Attacker(600), (SLAM,))
GOBLIN = Monster("Goblin", Attacker(45), (SLAM,))
PARTY = [
    Character(name, Opponent(Target(ac), Health(hp)), hp)
    for name, ac, hp in (("Fighter", 20, 30), ("Wizard", 12, 12))
]


def test_three_settings_side_by_side_with_the_dangerous_rows_first():
    rows = preview(D20Rules(), D20Rules(max_bonus=4), [GOBLIN, OGRE], PARTY).rows
    assert [f"{row.creature.name} {row.character.name}" for row in rows] == [
        *("Ogre Wizard", "Ogre Fighter", "Goblin Wizard", "Goblin Fighter")
    ]
    rounds = rows[0].standard, rows[0].present, rows[0].proposed
    assert [r.mean_landed for r in rounds] == pytest.approx([0.95 * 3.5, 0.95 * 16, 0.95 * 10])
    assert [(r.p_down, r.plan) for r in rounds] == [(0, (0,)), (0.95, (100,)), (0, (100,))]


def test_a_creature_past_the_limits_is_named_and_the_rest_are_shown():
    titan = Monster("Titan", Attacker(), (PlannedAttack("Maul", 40, (Dice(200, 1000),)),))
    shown = preview(D20Rules(), D20Rules(), [titan, OGRE], PARTY)
    assert (shown.too_large, len(shown.rows)) == ((titan,), 2)


def test_damage_against_ac_under_each_critical_rule():
    axe = PlannedAttack("Battleaxe", 0, (Dice(1, 8),), multiplier=3)
    chart = damage_by_ac(D20Rules(base_damage=False), Attacker(), axe, [16, 20])
    # Against AC 16, faces 16 to 19 deal 4 + 5 + 6 + 7, and a 20 just reaches the max.
    assert {series.name: dict(series.points) for series in chart} == {
        "standard": pytest.approx({16: 4.5 * (5 + 2 * 5 / 20) / 20, 20: 4.5 * (1 + 2 / 20) / 20}),
        "gated": {16: (22 + 24) / 20, 20: 4 / 20},
        "open": {16: (22 + 24) / 20, 20: 12 / 20},
        "overflow": {16: (22 + 8) / 20, 20: 4 / 20},
    }


@pytest.mark.parametrize("hit_points", [1, 7, 150, 299, 300])
def test_no_band_of_damage_straddles_the_hit_points(hit_points):
    bands = damage_bands([(total, 1 / 300) for total in range(300)], hit_points)
    assert len(bands) <= 65
    assert not [band for band in bands if band.low < hit_points <= band.high]
    dropping = sum(band.chance for band in bands if band.low >= hit_points)
    assert dropping == pytest.approx((300 - hit_points) / 300)


def test_a_rare_tail_shares_the_last_band_unless_the_hit_points_lie_in_it():
    distribution = [(0, 0.5), (10, 0.4999), (40, 0.00005), (900, 0.00005)]
    assert [band.low for band in damage_bands(distribution, 5)] == [0, 10]
    last = damage_bands(distribution, 30)[-1]
    assert (last.low, last.chance) == (30, pytest.approx(0.0001))
