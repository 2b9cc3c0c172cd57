"""Buffs whose defence no sheet can hold. Against AC 15, a 14 deals 11."""

import pytest

from tests.referee.cast import enters, longbow
from tests.referee.table import longsword

MAGIC = {"bypass": {"enhancementBonus": 1, "item": {}}}


@pytest.mark.parametrize(
    ("attack", "lands"), [(longbow(14), 1), (longbow(14) | MAGIC, 11), (longsword(14), 11)]
)
def test_protection_from_arrows_stops_only_mundane_missiles(table, ogre, attack, lands):
    wizard = enters(table, "Wizard", {"buffs": ["Protection from Arrows"]})
    table.attack(ogre, wizard, 14, attack=attack)
    assert 100 - wizard.hp == lands
