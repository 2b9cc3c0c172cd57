"""A whole strike between published creatures, with a weapon from the system's own compendium."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import Game
from tests.browser.hm3.bout import Bout
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import with_every_ability


@pytest.mark.real_only("the compendiums are the publishers'")
@pytest.mark.parametrize("generation", [12, 13, 14])
def test_a_stock_aklash_adds_1d6_to_a_stock_mace_and_undo_takes_it_off(server, foundry, generation):
    world = play.hm3_world(foundry, generation, modules=["hm-bestiary"])
    # Strength 19 at 400 lb, and an impact of 6.
    aklash = with_every_ability(world.stock("ivashu", "Aklash"))
    aklash["items"].append(world.stock("possessions", "Mace"))
    gargun = with_every_ability(world.stock("gargun", "Gargu-Khanu"))
    table = Bout(Game(world, server), aklash, gargun, linked=True).open()

    key = table.strike(4, 1, weapon="Mace", heft=[5])
    button = play.button(table.gm, key, "injury")
    assert "Strength 19: +1d6." in table.text(key)
    assert "6 + (4 + 1 + 5) = 16" in table.shown(key)

    table.game.click(key, "Undo")
    assert "6 + (4 + 1) = 11" in table.shown(key)
    expect(button).to_have_attribute("data-impact", "11")

    table.game.click(key, "Redo")
    assert table.injure(key) == 16
    expect(button).to_be_disabled()
    button.evaluate("(it) => { it.disabled = false; it.click(); }")
    table.game.settle()
    assert table.injuries(table.guard) == 1
