"""Buffs whose defence no sheet can hold. Against AC 15, a 14 deals 11."""

import pytest

from heft.protocol.effects import Drain
from tests.referee.cast import enters, hits_written, longbow
from tests.referee.night import WORLD
from tests.referee.table import longsword
from tests.referee.test_views import gm_card

MAGIC = {"bypass": {"enhancementBonus": 1, "item": {}}}


@pytest.mark.parametrize(
    ("attack", "lands"), [(longbow(14), 1), (longbow(14) | MAGIC, 11), (longsword(14), 11)]
)
def test_protection_from_arrows_stops_only_mundane_missiles(table, ogre, attack, lands):
    wizard = enters(table, "Wizard", {"buffs": ["Protection from Arrows"]})
    table.attack(ogre, wizard, 14, attack=attack)
    assert 100 - wizard.hp == lands


@pytest.mark.parametrize("spell", ["Stoneskin", "Protection from Arrows"])
def test_a_ward_runs_out_with_its_charges(night, table, ogre, spell):
    wizard = enters(table, "Wizard", {"buffs": [{"name": spell, "id": "ward", "charges": 14}]})
    key = table.attack(ogre, wizard, 14, 14, 14, attack=longbow(14, 14, 14))
    assert [hit.lethal for hit in hits_written(night, key)] == [11 - 10, 11 - 4, 11]
    assert "caster level" not in gm_card(night, key)


def test_the_gm_is_told_what_a_ward_without_charges_has_stopped(night, table, ogre):
    wizard = enters(table, "Wizard", {"buffs": ["Stoneskin"]})
    key = table.attack(ogre, wizard, 14, 14)
    assert "Stoneskin on Wizard stopped 20" in gm_card(night, key)
    assert "Stoneskin" not in table.cards[key]["html"]


def test_what_a_ward_stops_of_a_splash_comes_off_its_charges(night, table):
    wizard = enters(table, "Wizard", {"buffs": [{"name": "Stoneskin", "id": "ward", "charges": 4}]})
    with night.referee.reading(WORLD) as world:
        (hit,) = world.game.splash(world, longbow(14), 6, [world.creatures[wizard.uuid]])
    assert (hit.lethal, hit.drains) == (2, (Drain(pool="ward", points=4),))
