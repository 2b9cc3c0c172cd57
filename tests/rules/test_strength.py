import pytest

from heft.rules.settings import HarnRules
from heft.rules.strength import Strike, Striker, resolve_strike

RULES = HarnRules()


@pytest.mark.parametrize(
    ("table", "strengths", "d6", "bonus_die"),
    [
        *((table, [0], 0, 0) for table in ("impact", "probability")),
        *((table, [1, 2, 3], 1, 0) for table in ("impact", "probability")),
        *((table, [4, 5, 6], 2, 0) for table in ("impact", "probability")),
        *((table, [7, 8, 9], 3, 0) for table in ("impact", "probability")),
        ("impact", [10, 11, 12], 4, 0),
        ("impact", [13, 14, 15], 4, 2),
        ("impact", [16, 17, 18], 4, 4),
        ("impact", [19, 20, 21], 4, 6),
        ("impact", [22, 23, 24], 4, 8),
        ("impact", [25, 26, 27], 4, 10),
        ("impact", [28, 29, 30], 4, 12),
        ("probability", [10, 11], 4, 0),
        ("probability", [12, 13, 14], 4, 2),
        ("probability", [27, 28, 29], 4, 12),
    ],
)
def test_what_strength_makes_of_4d6(table, strengths, d6, bonus_die):
    for strength in strengths:
        impact = resolve_strike(HarnRules(table), Striker(strength), Strike(4))
        assert (impact.d6, impact.bonus_die) == (d6, bonus_die), strength


def test_dice_are_removed_down_to_none():
    assert resolve_strike(RULES, Striker(2), Strike(1)).d6 == 0


@pytest.mark.parametrize(
    ("pounds", "brace", "effective"),
    [(89.9, "none", 17), (90, "none", 18), (900, "none", 27), (86, "lean", 27), (86, "hold", 27)],
)
def test_weight_caps_strength_unless_braced(pounds, brace, effective):
    impact = resolve_strike(RULES, Striker(27, pounds), Strike(2, brace=brace))
    assert impact.effective_strength == effective


def test_no_known_weight_is_no_cap():
    impact = resolve_strike(RULES, Striker(27), Strike(2))
    assert (impact.effective_strength, impact.weight_cap) == (27, None)


@pytest.mark.parametrize(
    ("d6", "brace", "stumble", "bonus_die"),
    [(0, "lean", True, 0), (1, "lean", False, 6), (0, "hold", False, 0), (0, "none", False, 0)],
)
def test_a_miss_adds_no_die_and_only_leaning_risks_a_stumble(d6, brace, stumble, bonus_die):
    impact = resolve_strike(RULES, Striker(20, 200), Strike(d6, brace=brace))
    assert (impact.stumble_roll, impact.bonus_die) == (stumble, bonus_die)


def test_a_hit_that_loses_all_its_dice_is_no_miss():
    assert not resolve_strike(RULES, Striker(3), Strike(1, brace="lean")).stumble_roll


@pytest.mark.parametrize(
    ("striker", "kind", "penalty"),
    [
        (Striker(5), "weapon", 0),
        (Striker(13), "weapon", 0),
        (Striker(14), "weapon", 1),
        (Striker(27), "weapon", 5),
        (Striker(27, 86), "weapon", 2),
        (Striker(27), "unarmed", 0),
    ],
)
def test_breakage_penalty(striker, kind, penalty):
    assert resolve_strike(RULES, striker, Strike(2, kind=kind)).breakage_penalty == penalty


@pytest.mark.parametrize("strength", [4, 25])
@pytest.mark.parametrize("d6", [0, 3])
@pytest.mark.parametrize(
    ("scope", "kind"), [("melee", "missile"), ("unarmed", "missile"), ("unarmed", "weapon")]
)
def test_outside_the_scope_nothing_applies(scope, kind, d6, strength):
    impact = resolve_strike(HarnRules(scope=scope), Striker(strength), Strike(d6, 0, kind, "lean"))
    assert (impact.d6, impact.bonus_die, impact.breakage_penalty) == (d6, 0, 0)
    assert not impact.stumble_roll


@pytest.mark.parametrize("scope", ["melee", "unarmed"])
def test_an_unarmed_strike_is_within_either_scope(scope):
    assert (
        resolve_strike(HarnRules(scope=scope), Striker(20), Strike(2, 0, "unarmed")).bonus_die == 6
    )
