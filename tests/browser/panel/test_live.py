"""Live updates never cost the GM what they were typing or aiming at."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.referee.night import WORLD
from tests.referee.table import Actor, Table
from tests.web.tab import Tab


@pytest.fixture
def table(server):
    """Foundry plays no part here, so a table in memory stands for it. `swing(10)` deals 7."""
    with closing(Tab.paired(server)) as tab:
        ogre, fighter = Actor("Ogre"), Actor("Fighter", player=True, x=1)
        in_memory = Table(tab.call, ogre, fighter)
        in_memory.sync()
        in_memory.swing = lambda *naturals: in_memory.attack(ogre, fighter, *naturals)
        in_memory.fighter = fighter
        yield in_memory


def test_a_form_in_use_survives_updates_and_a_refusal(table, open_panel):
    key = table.swing(10)
    panel = open_panel()
    form = panel.editor(key)
    form.get_by_label("Weight committed").select_option(label="50%")
    damage = form.get_by_label("Final damage")
    damage.press_sequentially("1x")
    # Enough to push it off the first page.
    for _ in range(21):
        latest = table.swing(2)
    expect(panel.attack(latest)).to_be_attached()
    expect(damage).to_be_focused()

    panel.page.keyboard.press("Enter")
    expect(panel.attack(key).get_by_role("alert")).to_have_text("“1x” is not a whole number.")
    panel.page.keyboard.press("Backspace")
    panel.page.keyboard.type("2\n")
    expect(panel.attack(key)).to_have_count(0)
    table.sync()
    assert (table.fighter.hp, table.actors["Actor.Ogre"].ac_penalty) == (88, -4)


def test_a_stale_second_panel_is_refused_and_shown_the_current_state(table, open_panel):
    key = table.swing(10)
    first, second = open_panel(), open_panel()
    damage = second.editor(key).get_by_label("Final damage")
    damage.fill("20")
    first.click(key, "Miss")
    expect(second.attack(key).locator(".result")).to_have_text("Miss")
    damage.press("Enter")
    expect(second.attack(key).get_by_role("alert")).to_contain_text("has changed since you looked")
    expect(damage).to_have_value("20")
    table.sync()
    assert table.fighter.hp == 100

    expect(second.editor(key).locator("[name=revision]")).to_have_value("2")
    second.click(key, "Save ruling")
    table.sync()
    assert table.fighter.hp == 80


def test_a_new_attack_moves_nothing_under_the_pointer(table, open_panel):
    aimed = table.swing(10)
    panel = open_panel()
    undo = panel.attack(aimed).get_by_role("button", name="Undo")
    undo.hover()
    place = undo.bounding_box()
    newer = table.swing(14)
    table.attack(table.fighter, [], 10)
    expect(panel.page.get_by_text("A new attack is waiting")).to_be_visible()
    expect(panel.page.get_by_text("1 without a target")).to_be_visible()
    assert undo.bounding_box() == pytest.approx(place, abs=1)
    panel.page.mouse.down()
    panel.page.mouse.up()
    expect(panel.attack(aimed)).to_have_attribute("data-revision", "2")

    panel.page.mouse.move(0, 0)
    expect(panel.attack(newer)).to_have_attribute("data-revision", "1")
    table.sync()
    assert table.fighter.hp == 100 - 11


def test_a_double_click_is_one_ruling_and_closing_the_editor_cancels(table, open_panel):
    key = table.swing(10)
    panel = open_panel()
    attack, mouse = panel.attack(key), panel.page.mouse
    for revision, label in enumerate(("Half", "Miss", "Undo"), 2):
        attack.get_by_role("button", name=label, exact=True).hover()
        for count in (1, 2):
            mouse.down(click_count=count)
            mouse.up(click_count=count)
            expect(attack).to_have_attribute("data-revision", str(revision))
    mouse.move(0, 0)
    table.sync()
    assert table.fighter.hp == 100 - 7 // 2

    panel.editor(key).get_by_label("Final damage").fill("30")
    attack.get_by_text("Edit", exact=True).click()
    expect(attack.locator("[data-typed]")).to_have_count(0)
    panel.editor(key).get_by_label("Cover bonus").fill("2")
    panel.click(key, "Save ruling")
    table.sync()
    assert table.fighter.hp == 100


def test_quick_clicks_on_a_counter_all_count_and_an_unsaved_setting_is_not_shown(
    table, open_panel, server
):
    key = table.swing(6, 6)
    feed = open_panel(f"/attack/{key}").attack(key)
    feed.get_by_role("button", name="+1 attack").click(click_count=4)
    expect(feed.locator(".result")).to_have_text(["Hit", "Hit"])

    panel = open_panel(f"/w/{WORLD}/roster")
    page, ogre = panel.page, panel.creature("Ogre")
    ogre.get_by_role("button", name="One image more").click(click_count=4)
    expect(ogre.locator(".tally")).to_have_text("4")

    panel.open(f"/w/{WORLD}/settings")
    server.stop()
    page.get_by_label("Hold everything").click()
    expect(page.locator("#error-hold")).to_contain_text("Heft did not answer")
    expect(page.get_by_label("Apply at once")).to_be_checked()
    server.start()
    expect(page.get_by_text("The panel has lost Heft.")).to_be_hidden()
    expect(page.get_by_label("Apply at once")).to_be_checked()


def test_the_keyboard_keeps_its_place_and_can_search(table, open_panel):
    key = table.swing(10)
    panel = open_panel()
    page, attack = panel.page, panel.attack(key)
    attack.get_by_role("button", name="Miss").focus()
    newer = table.swing(2)
    expect(panel.attack(newer)).to_be_visible()
    page.keyboard.press("Enter")
    expect(attack.get_by_role("button", name="Hit")).to_be_focused()

    page.get_by_label("Search by name").press_sequentially("wolf")
    expect(page.get_by_text("No attack matches")).to_be_visible()
    page.get_by_label("Search by name").fill("fight")
    expect(page.locator("article")).to_have_count(2)
