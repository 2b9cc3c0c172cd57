"""The odds pages and the handout in a browser. test_dialog.py works out the ogre's figures."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.odds import cast
from tests.browser.odds.cast import FIGHTER, OGRE, WORLD, gm_with_roster
from tests.foundry.systems.pf1 import sheets

ODD_NAME = "<img src=x>&amp; Grand-Duke-of-the-Very-Long-Unbroken_Name_From_the_Northern_Marches"


def cells(page, row):
    return page.locator("tr", has=page.get_by_role("rowheader", name=row)).locator("td")


def test_a_change_is_tried_at_once_and_adopted_by_keyboard(server, open_panel):
    with gm_with_roster(server, [FIGHTER, OGRE]):
        page = open_panel(f"{WORLD}/odds").page
        damage, adopt = page.locator(".pairings .damage"), page.locator("#adopt")
        # Standard: half the blows land for 16, and one in forty is doubled.
        expect(damage).to_have_text(["8.4 damage", "15.5 damage", "15.5 damage"])
        expect(adopt).to_be_disabled()

        page.get_by_label("Largest weight bonus").press_sequentially("4\n")
        expect(damage).to_have_text(["8.4 damage", "15.5 damage", "12.5 damage"])
        expect(page.locator(".pairings strong")).to_have_text(["2%", "20%", "5%"])
        # The one critical in twenty gains 7 + 4, and then deals 17 for its weapon and not 32.
        page.get_by_label("Criticals").select_option("Overflow")
        page.get_by_label("Multiply bonuses").press("Space")
        expect(damage).to_have_text(["8.4 damage", "15.5 damage", "12.3 damage"])
        assert "up to +4" not in server.get(f"{WORLD}/handout")

        adopt.press("Enter")
        expect(damage).to_have_text(["8.4 damage", "12.3 damage", "12.3 damage"])
        expect(adopt).to_be_disabled()
        assert "up to +4" in server.get(f"{WORLD}/handout")

        page.get_by_label("Largest weight bonus").fill("")
        page.get_by_label("Criticals").select_option("Gated")
        page.get_by_label("Multiply bonuses").uncheck()
        adopt.click()
        expect(damage).to_have_text(["8.4 damage", "15.5 damage", "15.5 damage"])


def test_an_unreadable_cap_is_named_and_cannot_be_adopted(server, open_panel):
    with gm_with_roster(server, [FIGHTER, OGRE]):
        page = open_panel(f"{WORLD}/odds").page
        page.get_by_label("Criticals").select_option("Open")
        page.get_by_label("Commit weight once a turn").check()
        page.get_by_label("Largest weight bonus").press_sequentially("lots", delay=150)
        expect(page.locator("#fault")).to_have_text("“lots” is not a whole number.")
        expect(page.locator("#adopt")).to_be_disabled()
        expect(page.get_by_label("Largest weight bonus")).to_have_value("lots")
        page.get_by_label("Largest weight bonus").fill(" +10")
        expect(page.locator(".tally")).to_contain_text("open criticals, cap +10, once a turn")
        expect(page.get_by_label("Largest weight bonus")).to_have_value(" +10")


def test_the_less_dangerous_rows_open_on_request(server, open_panel):
    with gm_with_roster(server, cast.PARTY + cast.MONSTERS):
        page = open_panel(f"{WORLD}/odds").page
        page.get_by_text("The other 6").click()
        expect(page.locator(".pairings tbody tr")).to_have_count(36)


def test_advice_follows_the_pickers_and_the_table(server, open_panel):
    with gm_with_roster(server, cast.PARTY + cast.MONSTERS) as gm:
        page = open_panel(f"{WORLD}/odds/advice").page
        page.get_by_label("Attacker and weapon").select_option("Ogre: Greatclub +7")
        page.locator("#pick-target").select_option("Fighter")
        expect(cells(page, "Expected damage")).to_have_text(["10.5", "13.0", "15.5"])
        expect(page.locator(".plot")).to_contain_text("Drops at 31")
        # At 100%, faces 17 to 19 deal 31 to 33 and the critical 49; at 0%, only that is enough.
        expect(page.locator(".bar-drops")).to_have_count(4)
        page.get_by_label("Chart the damage at").select_option("0%")
        expect(page.locator(".bar-drops")).to_have_count(1)
        mark, bar = (page.locator(part).bounding_box() for part in (".mark", ".bar-drops"))
        assert page.locator(".bar-stands").last.bounding_box()["x"] < mark["x"] < bar["x"]
        page.get_by_label("Who strikes back").select_option("Nobody")
        expect(cells(page, "Damage invited")).to_have_count(0)

        wounded = FIGHTER | {"sheet": FIGHTER["sheet"] | {"health": {"hp": 12, "temp": 3}}}
        cast.report(gm, [wounded, OGRE])
        expect(page.locator(".plot")).to_contain_text("Drops at 16")
        expect(cells(page, "Drops the target")).to_have_text(["45%", "50%", "50%"])
        cast.report(gm, cast.PARTY)
        expect(page.get_by_text("has left the roster")).to_be_visible()


def test_real_sheets_reach_the_preview_and_keep_their_secrets_from_the_handout(duel, open_panel):
    secret = sheets.weapon("Cursed Keen Scimitar", "1d6", threat=15, system={"identified": False})
    table = duel(sheets.fighter(sheets.longsword(), secret))
    page = open_panel(f"/w/{table.game.world_id}/odds").page
    expect(page.locator(".pairings .damage")).to_contain_text(["8.4", "15.5", "15.5"])
    page.get_by_role("link", name="Handout").click()
    expect(page.locator(".arms li")).to_have_text(
        ["Longsword 4–8 19–20/×2", "Unidentified weapon 3–6"]
    )


def odd_d20():
    axe = cast.weapon(ODD_NAME, [9], "1d12")
    odd = [cast.d20(ODD_NAME + n, 5, 9, "900 lb", axe, player=bool(n)) for n in ("", "2")]
    return [*odd, *cast.PARTY, *cast.MONSTERS]


@pytest.mark.parametrize(
    ("system", "creatures", "paths"),
    [
        ("pf1", odd_d20(), ["odds", "odds/advice", "odds/criticals", "odds/spells", "handout"]),
        ("pf1", [], ["odds", "odds/advice", "odds/criticals", "handout"]),
        ("hm3", [cast.harn(ODD_NAME, 17, "?"), *cast.HARN_PARTY], ["odds", "handout"]),
        ("hm3", [], ["odds", "handout"]),
    ],
    ids=["d20", "empty d20", "harn", "empty harn"],
)
def test_every_page_is_accessible_and_names_stay_text(server, open_panel, system, creatures, paths):
    with gm_with_roster(server, creatures, system):
        for path in paths:
            panel = open_panel(f"{WORLD}/{path}")
            for summary in panel.page.locator("main summary").all():
                summary.press("Enter")
            panel.check()
            assert panel.page.locator("main img").count() == 0
            assert (ODD_NAME in panel.page.locator("main").inner_text()) == bool(creatures)


def well_armed():
    """Six who can commit, each with four weapons whose names are as long as magic makes them."""
    names = "+1 Flaming Bastard Sword", "Masterwork Composite Longbow (+3 Str)"
    names += "Cold Iron Morningstar", "Alchemical Silver Dagger"
    weapons = [cast.weapon(name, [9], "2d10", threat=19) for name in names]
    return [
        cast.d20(f"Valeros Ironhand {n}", 18, 30, "320 lb", *weapons, player=True, **cast.FEAT)
        for n in range(6)
    ]


@pytest.mark.parametrize(("system", "party"), [("pf1", well_armed()), ("hm3", cast.HARN_PARTY)])
def test_six_characters_print_on_one_light_page(server, open_panel, system, party):
    with gm_with_roster(server, party, system):
        wordiest = {"crit": "overflow", "max_bonus": 10, "once_per_turn": True, "spells": "base"}
        server.post(f"{WORLD}/settings", wordiest if system == "pf1" else {})
        page = open_panel(f"{WORLD}/handout", color_scheme="dark").page
        expect(page.locator(".party tbody tr")).to_have_count(6)
        for paper in ("A4", "Letter", "A6"):
            count = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            assert count == 1 if paper != "A6" else count > 1
        page.emulate_media(media="print")
        expect(page.get_by_role("button")).to_have_count(0)
        ink = page.locator("#world").evaluate("(title) => getComputedStyle(title).color")
        assert max(map(int, re.findall(r"\d+", ink))) < 64


def test_the_gm_leaves_a_character_off_and_prints(server, open_panel):
    with gm_with_roster(server, cast.PARTY[1:]) as gm:
        page = open_panel(f"{WORLD}/handout").page
        page.get_by_label("Wizard").uncheck()
        expect(page.locator(".party tbody tr")).to_have_count(4)
        cast.report(gm, cast.PARTY)
        expect(page.get_by_label("Fighter")).to_be_checked()
        expect(page.locator(".party tbody tr")).to_have_count(5)
        expect(page.locator("#sheet")).not_to_contain_text("Wizard")
        page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
        page.get_by_role("button", name="Print").click()
        expect(page).to_have_title("printed")
