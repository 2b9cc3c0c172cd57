"""What all three tables do."""

import pytest
from playwright.sync_api import expect

from tests.browser.pf1.conftest import duel
from tests.browser.practice.table import Table

__all__ = ["duel"]

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}\"'&" + "W" * 22


def test_three_clicks_lead_from_a_fresh_start_to_an_overridden_attack(open_panel, server):
    panel = open_panel("/")
    panel.page.get_by_role("link", name="Open the practice table").click()
    panel.page.wait_for_url("**/table")
    table = Table(panel)
    expect(panel.page.get_by_role("button", name="Roll")).to_be_in_viewport(ratio=1)
    server.dice(13, 1, 1)
    key = table.roll()
    table.expect_hp("Fighter", 49)
    panel.click(key, "Miss")
    table.expect_hp("Fighter", 76)


def test_the_licence_is_one_click_away(open_table):
    table = open_table("pf1")
    table.page.get_by_role("link", name="Open Game License").click()
    expect(table.page.locator("main")).to_contain_text("System Reference Document Copyright 2000")
    table.panel.check()


def test_the_practice_link_returns_to_the_game_last_played(harn):
    harn.roll()
    harn.page.get_by_role("link", name="Pathfinder", exact=True).click()
    harn.expect_hp("Ogre", 29)
    harn.panel.open("/practice")
    expect(harn.turn).to_contain_text("Brawler")


def test_a_double_click_rolls_once(harn):
    harn.page.get_by_role("button", name="Roll").dblclick(delay=150)
    harn.step()
    expect(harn.attacks).to_have_count(1)


def test_removing_and_resetting_ask_first(table):
    sample = table.names()
    table.roll()
    table.edit(sample[-1])
    table.page.once("dialog", lambda dialog: dialog.accept())
    table.save("Remove creature")
    reset = table.page.get_by_role("button", name="Reset")
    table.page.once("dialog", lambda dialog: dialog.dismiss())
    reset.click()
    table.step()
    assert (table.names(), table.attacks.count()) == (sample[:-1], 1)
    table.page.once("dialog", lambda dialog: dialog.accept())
    with table.page.expect_navigation():
        reset.click()
    assert (table.names(), table.attacks.count()) == (sample, 0)
    table.roll()


@pytest.mark.parametrize("face", [1, 20], ids=["a fall", "a critical"])
def test_hostile_names_stay_text(table, face):
    table.edit(table.names()[0])
    table.fill({"Name": HOSTILE})
    table.fill({"Weapon": HOSTILE}, table.page.locator(".weapon").first)
    table.save()
    table.server.dice(*[face] * 12)
    table.roll()
    expect(table.turn).to_contain_text(HOSTILE)
    expect(table.attacks.locator("h3")).to_contain_text(HOSTILE)
    expect(table.page.locator("main img")).to_have_count(0)
    table.panel.check()
    table.edit(HOSTILE)
    expect(table.page.get_by_label("Name", exact=True)).to_have_value(HOSTILE)
    table.panel.check()


def test_every_page_of_the_panel_serves_a_practice_world(table):
    table.roll()
    tabs = table.page.get_by_role("navigation", name="Pages").get_by_role("link")
    for address in [tab.get_attribute("href") for tab in tabs.all()]:
        assert table.page.goto(table.server.address + address).ok, address


def test_a_foundry_world_is_untouched(duel, open_table):
    real = duel()
    key = real.swing(12)
    before = real.hp(real.ogre), real.hp(real.fighter), real.ac(real.ogre), len(real.world.messages)
    table = open_table("pf1")
    table.configure(base_damage=False)
    table.panel.click(table.roll(13), "Half")
    table.page.once("dialog", lambda dialog: dialog.accept())
    table.page.get_by_role("button", name="Reset").click()
    expect(table.attacks).to_have_count(0)
    real.game.settle()
    after = real.hp(real.ogre), real.hp(real.fighter), real.ac(real.ogre), len(real.world.messages)
    assert after == before
    real.swing(7)
    # Base Damage is still on there: 4 for meeting AC 17, and 4 for Strength.
    assert real.hp(real.ogre) == before[0] - 8
    real.game.click(key, "Undo")
    assert real.hp(real.ogre) == 30 - 8
    address = f"{real.server.address}/w/{real.game.world_id}/table"
    assert table.page.goto(address).status == 404
