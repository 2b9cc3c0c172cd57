"""Which of a Pathfinder sheet's precision dice are sneak attack dice."""

import pytest

from heft.rules.dice import Dice
from heft.sheets.systems.pf1 import read_sheet
from tests.referee.table import Actor


@pytest.mark.parametrize(
    ("feature", "feat", "count"),
    [
        ("Sneak Attack (SLA)", False, 4),
        pytest.param("Attaque sournoise", False, 4, id="a translated class feature"),
        ("Accomplished Sneak Attacker", True, 4),
        ("Precise Strike", True, 3),
        pytest.param("Frappe précise", True, 3, id="a translated feat"),
        ("Studied Strike", False, 3),
    ],
)
def test_another_d6_beside_sneak_attack_3d6(feature, feat, count):
    dice = [
        {"number": 3, "faces": 6, "feature": "Sneak Attack"},
        {"number": 1, "faces": 6, "feature": feature, "feat": feat},
    ]
    assert read_sheet(Actor("Rogue").facts()["sheet"] | {"sneak": dice}).sneak == Dice(count, 6)
