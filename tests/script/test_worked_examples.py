"""The worked examples of the three house rules, put to `heft resolve`.

Base Damage appeared on Canonfire! in 2014. Thrown Weight is by Roger Bacon. The Strength Damage
Modifier is a HârnMaster fan rule of 2002. A figure marked "published" is the source's own, and the
others follow from docs/rules.md.
"""

import pytest

from heft.script.resolve import answer


def d20(ac, *attacks, attacker=None, **rules):
    request = {"rules": rules, "attacker": attacker or {}, "target": {"ac": ac}}
    return answer({"game": "d20", "attacks": list(attacks), **request})


def roll(natural, total, dice, **more):
    return {"natural": natural, "total": total, "dice": dice, **more}


def results(resolved):
    return [(attack["result"], attack["damage"]) for attack in resolved["attacks"]]


def kukri(natural, total):
    return roll(natural, total, "1d4", threat=18)


def battleaxe(total, bonus):
    return roll(20, total, "1d8", bonus=bonus, multiplier=3)


@pytest.mark.parametrize(
    ("crit", "ac", "attack", "expected"),
    [
        ("gated", 15, roll(13, 15, "1d6", bonus=2, multiplier=3), ("hit", 3 + 2)),
        ("gated", 14, roll(18, 20, "1d8", threat=19), ("hit", 8)),
        ("gated", 18, kukri(18, 18), ("hit", 2)),
        ("gated", 18, kukri(20, 20), ("crit", 4 * 2)),
        ("gated", 19, kukri(20, 20), ("hit", 3)),
        ("gated", 18, kukri(18, 20), ("crit", 4 * 2)),
        ("open", 18, kukri(18, 18), ("crit", 2 * 2)),
        ("open", 18, kukri(20, 20), ("crit", 4 * 2)),
        ("open", 19, kukri(18, 18), ("miss", 0)),
        ("open", 19, kukri(18, 20), ("crit", 3 * 2)),
        ("overflow", 19, roll(4, 13, "1d6", bonus=6), ("miss", 0)),
        ("overflow", 19, roll(20, 29, "1d6", bonus=6), ("crit", 12 + 6)),
        ("overflow", 16, battleaxe(30, bonus=6), ("crit", 4 + 14 + 6)),
    ],
)
def test_base_damage_as_published(crit, ac, attack, expected):
    assert results(d20(ac, attack, crit=crit)) == [expected]


def test_base_damage_where_the_source_slips_or_is_silent():
    # The source prints 12 here, against its own method.
    assert results(d20(16, battleaxe(26, bonus=0), crit="overflow")) == [("crit", 4 + 10)]
    assert results(d20(30, roll(20, 22, "1d8"), roll(1, 31, "1d8"))) == [("hit", 4), ("miss", 0)]
    flaming = roll(20, 25, "1d6", bonus=3, extra=7)
    assert results(d20(10, flaming, multiply_bonuses=True)) == [("crit", (6 + 3) * 2 + 7)]


# The published table gives 72 weapons, Small and Medium. Between them they have these dice. It
# misprints three cells, which docs/rules.md corrects.
@pytest.mark.parametrize(
    ("dice", "base", "maximum"),
    [
        pytest.param("1", 1, 1, id="Small shuriken"),
        pytest.param("1d2", 1, 2, id="Small gauntlet"),
        pytest.param("1d3", 1, 3, id="Small dagger"),
        pytest.param("1d4", 2, 4, id="dagger"),
        pytest.param("1d6", 3, 6, id="club"),
        pytest.param("1d8", 4, 8, id="longsword"),
        pytest.param("2d4", 4, 8, id="falchion"),
        pytest.param("1d10", 5, 10, id="halberd"),
        pytest.param("1d12", 6, 12, id="greataxe"),
        pytest.param("2d6", 6, 12, id="greatsword"),
    ],
)
def test_the_published_weapon_table(dice, base, maximum):
    barely, squarely = roll(10, 15, dice), roll(10, 35, dice)
    assert results(d20(15, barely, squarely)) == [("hit", base), ("hit", maximum)]


FEATS = ["Power Attack", "Thrown Weight"]


@pytest.mark.parametrize(
    ("attacker", "ac", "attacks", "expected", "consequences"),
    [
        pytest.param(
            {"weight": 650},
            15,
            [roll(10, 16, "2d6", bonus=7, commit=50)],
            [("hit", 7 + 7 + 5)],
            {"weight_bonus": 10, "ac_penalty": -4, "prone": False},
            id="half of an ogre's weight",
        ),
        pytest.param(
            {"weight": 310, "dex_mod": 1, "bab": 11, "feats": FEATS},
            20,
            [
                roll(15, 22, "1d12", bonus=4, commit=50),
                roll(5, 7, "1d12", bonus=4, commit=100, balance_roll=13),
                roll(19, 21, "1d12", bonus=4),
            ],
            [("hit", 8 + 4 + 2), ("miss", 0), ("lost", 0)],
            {"weight_bonus": 4, "ac_penalty": -4, "prone": True, "overshoot": 0},
            id="the feat halves the penalty, and a fall costs the third attack",
        ),
        pytest.param(
            {"weight": 1800, "legs": 4, "dex_mod": 1},
            25,
            [roll(3, 14, "1d8", commit=100, balance_roll=10)],
            [("miss", 0)],
            {"weight_bonus": 26, "ac_penalty": -8, "prone": False},
            id="a quadruped just makes DC 15",
        ),
        pytest.param(
            {"weight": 250, "speed": 30, "moved": 45},
            25,
            [roll(3, 14, "1d8", commit=50, balance_roll=9)],
            [("miss", 0)],
            {"ac_penalty": -4, "prone": True, "overshoot": 2 * 30 - 45},
            id="a stumble ends at twice the speed",
        ),
        pytest.param(
            {"weight": 900},
            10,
            [roll(10, 10, "1d8", commit=100, kind="opportunity")],
            [("hit", 4)],
            {"ac_penalty": 0},
            id="no weight goes into an attack of opportunity",
        ),
        pytest.param(
            {"height": 144, "material": "iron"},
            10,
            [roll(10, 10, "2d10", commit=100)],
            [("hit", 10 + 76)],
            {"weight_bonus": 76},
            id="twelve feet of iron",
        ),
    ],
)
def test_thrown_weight(attacker, ac, attacks, expected, consequences):
    resolved = d20(ac, *attacks, attacker=attacker)
    assert results(resolved) == expected
    assert resolved.items() >= consequences.items()


def test_thrown_weight_is_multiplied_when_the_damage_dice_are_rolled():
    critical = roll(20, 30, "1d8", commit=100, rolled=17, confirmed=True)
    resolved = d20(10, critical, attacker={"weight": 400}, base_damage=False)
    assert results(resolved) == [("crit", 17 + 6 * 2)]


SMALL_AND_STRONG = {"strength": 27, "weight": 86}


@pytest.mark.parametrize(
    ("attacker", "strike", "table", "expected"),
    [
        pytest.param(
            {"strength": 20},
            {"d6": 2, "kind": "unarmed"},
            "impact",
            {"d6": 2, "bonus_die": 6},
            id="published: a strong punch gains a d6",
        ),
        pytest.param(
            {"strength": 6, "weight": 86},
            {"d6": 2, "weapon": 4},
            "impact",
            {"d6": 0, "bonus_die": 0, "breakage_penalty": 0},
            id="published: a weak stab loses both dice",
        ),
        pytest.param(
            SMALL_AND_STRONG,
            {"d6": 2},
            "impact",
            {"effective_strength": 17, "d6": 2, "bonus_die": 4, "breakage_penalty": 2},
            id="published: 86 lb can use only Strength 17",
        ),
        pytest.param(
            SMALL_AND_STRONG,
            {"d6": 1, "brace": "hold"},
            "impact",
            {"effective_strength": 27, "bonus_die": 10, "breakage_penalty": 5},
            id="with a hold it can use it all",
        ),
        pytest.param(
            SMALL_AND_STRONG,
            {"d6": 0, "brace": "lean"},
            "impact",
            {"d6": 0, "bonus_die": 0, "stumble_roll": True},
            id="a missed lean calls for a Stumble roll",
        ),
        pytest.param(
            {"strength": 12},
            {"d6": 1},
            "probability",
            {"bonus_die": 2},
            id="the second table starts a point sooner",
        ),
    ],
)
def test_the_strength_damage_modifier(attacker, strike, table, expected):
    request = {"game": "harn", "rules": {"table": table}, "attacker": attacker, "strike": strike}
    assert answer(request).items() >= expected.items()
