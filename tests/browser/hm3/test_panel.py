"""HârnMaster in the GM's panel: the roster, the feed and the log."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.hm3.bout import person, wiry, words


@pytest.fixture
def generation():
    """The panel is the same for both."""
    return 12


def test_the_roster_shows_the_working_and_takes_a_weight(bout, open_panel):
    table = bout(wiry(), person("Guard", strength=0, others=0))
    panel = open_panel(f"/w/{table.game.world_id}/roster")
    fighter = panel.creature("Fighter")
    assert [words(cell) for cell in fighter.locator("dd").all()] == [
        "86 lb from the description",
        "27",
        "17 capped",
        "+1d4 +1d10 braced",
    ]
    expect(panel.creature("Guard")).to_contain_text("Every ability on its sheet is 0")

    fighter.locator("summary").click()
    fighter.get_by_label("Weight").fill("50 kg")
    fighter.get_by_role("button", name="Save").click()
    expect(fighter).to_contain_text("entered by the GM")
    panel.check()
    assert "capped at 22 by a weight of 110.2 lb: +1d8" in table.text(table.strike(1, 1))


def test_the_gm_overrides_impact_bracing_stumble_and_breakage(bout, open_panel):
    table = bout(wiry(), breakage=True)
    hit = table.strike(3, 3, heft=[4])
    block = table.block(heft=[1] * 6)
    panel = open_panel(f"/w/{table.game.world_id}/feed")

    editor = panel.editor(hit)
    editor.get_by_label("Impact").fill("2")
    editor.get_by_role("button", name="Save ruling").click()
    expect(panel.attack(hit)).to_contain_text("The dice gave 15")

    table.server.dice(1, 1, 1)
    for label in ("Lean", "Falls", "Defender's breaks"):
        panel.click(block, label)
    table.game.settle()
    assert (table.is_prone(table.fighter), table.swords()) == (True, (True, False))
    assert table.injure(hit) == 2
    panel.check()

    log = table.server.get(f"/w/{table.game.world_id}/log.csv")
    first, second = csv.DictReader(log.splitlines())
    assert (first["Modifier"], first["System's impact"], first["Impact"]) == ("'+1d4", "11", "2")
    assert (second["Stumble"], second["Weapon broken"]) == ("fell", "defender")

    recap = panel.open(f"/w/{table.game.world_id}/fights").page.locator("#recap")
    expect(recap).to_contain_text("Impact dealt, round by round")
    expect(recap.locator("#scores tbody td")).to_have_text(["1 of 2", "2", "0", "–", "0", "2"])
    expect(recap).to_contain_text("Fighter missed, and fell over.")
