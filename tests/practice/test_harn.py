import pytest

from heft.errors import Refused
from heft.web.panel.forms import FormError


def struck(harn, name):
    return list(harn[name].struck.values())


@pytest.mark.parametrize(
    ("attacker", "brace", "formula", "impact"),
    [
        ("Brawler", "none", "3d6+0", 3 + 5 + 6),
        ("Cutpurse", "none", "4", 4),
        ("Small Champion", "none", "2d6+1d4+6", 3 + 5 + 4 + 6),
        ("Small Champion", "lean", "2d6+1d10+6", 3 + 5 + 10 + 6),
    ],
)
def test_the_sample_fighters_show_the_rule(harn, attacker, brace, formula, impact):
    harn.face = 10
    key = harn.roll(attacker, "Guard", "3 5", brace=brace)
    assert (harn.record(key).outcome.hit.formula, struck(harn, "Guard")) == (formula, [impact])


def test_an_undone_strike_is_taken_back_whole(harn):
    key = harn.roll("Brawler", "Guard", "3+5")
    harn.rule(key, impact=20)
    assert struck(harn, "Guard") == [20]
    harn.rule(key, "undo")
    harn.rule(key, "undo")
    assert struck(harn, "Guard") == []
    harn.rule(key, "redo")
    assert struck(harn, "Guard") == [3 + 5 + 1]


def test_a_block_breaks_the_poorer_weapon_until_the_gm_says_otherwise(harn):
    # 3d6 make 9, and Strength 20 adds 3: past the club's quality of 9.
    harn.face = 3
    key = harn.roll("Brawler", "Guard", weapon="Club", result="block", blocker="Sword")
    assert (harn["Brawler"].broken, harn["Guard"].broken) == ({"Club"}, set())
    harn.rule(key, breakage="defender")
    assert (harn["Brawler"].broken, harn["Guard"].broken) == (set(), {"Sword"})


@pytest.mark.parametrize("typed", ["8", "3 5 1", "3 7", "three"])
def test_the_dice_must_be_those_of_the_strike(harn, typed):
    with pytest.raises(FormError, match="d6"):
        harn.roll("Brawler", "Guard", typed)


def test_a_strike_outside_the_rule_is_refused_with_the_reason(harn):
    harn.configure(scope="unarmed")
    with pytest.raises(Refused, match="does not cover this strike"):
        harn.roll("Cutpurse", "Guard")
    assert harn.turn == (1, "Brawler")


@pytest.mark.parametrize("outside", [{"scope": "unarmed"}, {"strength": False}], ids=str)
def test_a_hold_covers_a_strike_outside_the_rule_which_keeps_its_own_impact(harn, outside):
    harn.configure(hold="always", **outside)
    key = harn.roll("Brawler", "Guard", "3 5", weapon="Club")
    assert struck(harn, "Guard") == []
    harn.rule(key, "approve")
    club = next(one for one in harn["Brawler"].weapons if one.name == "Club")
    assert struck(harn, "Guard") == [3 + 5 + club.impact]


def test_a_typed_weight_reaches_the_cap(harn):
    harn.edit("Brawler", weight="30 kg")
    # 66 lb caps Strength at 13.
    assert harn.record(harn.roll("Brawler", "Guard")).outcome.hit.formula == "2d6+1d2+0"


def test_two_weapons_cannot_share_a_name(harn):
    with pytest.raises(FormError, match="by name"):
        harn.edit("Guard", weapon__1="Sword")
