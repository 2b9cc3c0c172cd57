"""The AC of a creature whose condition the GM takes off, from totals that still hold it.

Each wears 4 points of armour and has a dodge bonus of 1.
"""

import pytest

from heft.rules.d20 import Attacker, Verdict
from heft.sheets.dexterity import RawDexterity
from tests.rules.table import D35, RULES, blow, resolve
from tests.sheets import d35e, test_pf1


def totals(ac, flat_footed, dex_mod):
    return {"ac": ac, "touch_ac": ac - 4, "flat_footed_ac": flat_footed, "dex_mod": dex_mod}


def acs(rules, sheet, *waived):
    """Normal, touch and flat-footed."""
    verdict = Verdict(waived=frozenset(waived))
    attacks = ({}, {"touch": True}, {"flat_footed": True})
    blows = (blow(10, 30, verdict=verdict, **attack) for attack in attacks)
    return tuple(resolve(one, sheet.target, rules, Attacker()).ac for one in blows)


@pytest.mark.parametrize(
    ("score", "max_dex", "expected"),
    [(16, None, (18, 14, 14)), (16, 1, (16, 12, 14)), (8, None, (14, 10, 13))],
)
def test_without_helpless_a_creature_has_its_own_dexterity(score, max_dex, expected):
    own = {"dexterity": {"score": score}, "max_dex": max_dex, "dodge_bonus": 1}
    asleep = test_pf1.sheet(conditions=["sleep"], loses_dexterity=True, **own | totals(9, 9, -5))
    bound = d35e.sheet(conditions=["helpless"], **own | totals(10, 9, -5))
    # The stock buff gives it no Dexterity, whose modifier is 0.
    held = d35e.sheet(buffs=["Paralyzed"], **own | totals(15, 14, 0))
    for rules, sheet in ((RULES, asleep), (D35, bound), (D35, held)):
        assert acs(rules, sheet)[0] == 14 - 5 - 4
        assert acs(rules, sheet, "helpless") == expected


def test_a_dodge_bonus_comes_back_with_dexterity_in_3_5():
    stunned = d35e.sheet(conditions=["stunned"], dodge_bonus=1, **totals(12, 12, 3))
    assert acs(D35, stunned, "stunned") == (18, 14, 14)


def test_the_other_conditions_stay():
    facts = {"dexterity": {"score": 18}, "dodge_bonus": 1, **totals(9, 9, -5)}
    sheet = d35e.sheet(conditions=["helpless", "pinned", "fatigued"], **facts)
    assert acs(D35, sheet, "helpless")[0] == 14 - 5 - 4
    assert acs(D35, sheet, "helpless", "pinned")[0] == 14 + 3 + 1


def changes(*pairs):
    return {"changes": [{"type": kind, "amount": amount} for kind, amount in pairs]}


@pytest.mark.parametrize(
    ("facts", "pathfinder", "d35"),
    [
        (changes(("enh", 2), ("enh", 4), ("racial", 2)), 5, 5),
        (changes(("replace", 8), ("size", -2)), -2, -2),
        ({"drain": 1}, 1, 1),
        ({"damage": 1, "penalty": 1}, 2, 1),
        ({"damage": 30}, -5, -5),
    ],
    ids=str,
)
def test_the_modifier_of_a_score_of_14(facts, pathfinder, d35):
    dexterity = RawDexterity(score=14, **facts)
    assert (dexterity.modifier("pathfinder"), dexterity.modifier("3.5")) == (pathfinder, d35)
