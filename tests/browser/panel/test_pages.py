"""The checklist, the roster, and how every page looks."""

from playwright.sync_api import expect

from tests.browser.pf1.duel import Duel
from tests.foundry.systems.pf1 import sheets

HOSTILE = "<img src=x onerror=alert(1)> [[1d20]]"


def test_the_checklist_ticks_itself(new_game, open_panel, tmp_path):
    panel = open_panel()
    page, done = panel.page, panel.page.locator(".step.done")
    panel.check()
    folder = tmp_path / "Foundry"
    page.get_by_label("Foundry’s data folder").fill(str(folder))
    page.locator("#install button").click()
    expect(page.locator("#step-install").get_by_role("alert")).to_contain_text("no folder at")
    (folder / "Data" / "modules").mkdir(parents=True)
    page.locator("#install button").click()
    expect(done).to_have_count(1)
    assert (folder / "Data" / "modules" / "heft" / "module.json").exists()

    t = Duel(new_game(), None, sheets.ogre(weight="8000 lb"), "ogre", (6, 4)).open()
    expect(done).to_have_count(2)
    expect(page.locator(".choice dd:first-of-type").first).to_have_text("+52")
    page.get_by_role("button", name="Play with the cap").click()
    expect(done).to_have_count(3)
    t.game.settle()
    t.smash(11, share=100)
    expect(done).to_have_count(4)
    assert t.hp(t.fighter) == 50 - (8 + 7 + 10)

    page.get_by_role("link", name="Connection", exact=True).click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(t.gm.page.locator("#heft-status")).to_have_text("Pair Heft")
    expect(page.locator("summary", has_text="not paired")).to_contain_text("This is the cause")


def test_the_roster_edits_an_actor_or_one_token_and_marks_with_one_click(duel, open_panel):
    t = duel(prepare=lambda table: table.add_ogre((9, 4)))
    panel = open_panel(f"/w/{t.game.world_id}/roster")
    page, both = panel.page, panel.creature("Ogre ×2")
    both.locator("summary").click()
    weight = both.get_by_role("textbox", name="Weight").first
    weight.fill("rather a lot")
    weight.press("Enter")
    expect(both.get_by_role("alert").filter(has_text="is not a weight")).to_be_visible()
    expect(weight).to_have_value("rather a lot")
    weight.fill("100 st")
    weight.press("Enter")
    expect(both).to_contain_text("Read as 1,400 lb")
    expect(both.locator(".facts")).to_contain_text("+22")

    page.get_by_text("Each token").click()
    uuid = t.gm.run("(token) => token.actor.uuid", t.ogre)
    ogre = page.locator(f'[id="creature-{uuid}"]')
    ogre.locator("summary").click()
    ogre.get_by_role("textbox", name="Weight").first.fill("300")
    panel.check()
    ogre.get_by_role("button", name="Save for this token").click()
    expect(ogre.locator(".facts")).to_contain_text("300 lb")
    expect(page.locator(".facts", has_text="1,400 lb")).to_have_count(1)

    ogre.get_by_role("button", name="Immune").click()
    expect(ogre.get_by_role("button", name="Immune")).to_have_attribute("aria-pressed", "true")
    assert t.results(t.swing(19, 19)) == ["Hit"]
    ogre.get_by_role("button", name="One image more").click()
    expect(ogre.locator(".tally")).to_have_text("1")
    t.server.dice(1)
    assert t.results(t.swing(9)) == ["Struck an image"]
    expect(ogre.locator(".tally")).to_have_text("0")


def test_a_sidebar_actor_is_prepared_before_it_is_on_a_map(duel, open_panel):
    t = duel()
    panel = open_panel(f"/w/{t.game.world_id}/roster")
    page, brute = panel.page, panel.creature("Brûte")
    uuid = t.gm.run(
        "async (data) => (await Actor.implementation.create(data)).uuid",
        sheets.ogre() | {"name": "Brûte"},
    )
    t.game.settle()
    page.get_by_label("Search by name").fill("brute")
    expect(page.get_by_text("No creature matches")).to_be_visible()
    # The stand-in draws no sheet.
    t.gm.run(
        "(id) => void Hooks.callAll('renderActorSheet', {actor: game.actors.get(id)})", uuid[6:]
    )
    expect(brute).to_contain_text("not on a map")
    brute.locator("summary").click()
    brute.get_by_role("combobox", name="Weighs like").first.fill("hill giant")
    brute.get_by_role("button", name="Save").click()
    expect(brute.locator(".facts")).to_contain_text("1,100 lb")


def test_every_page_is_accessible_and_shows_a_hostile_name_as_text(duel, open_panel):
    t = duel(prepare=lambda table: table.world.update(table.ogre, {"name": HOSTILE}))
    t.game.configure(hold="dropping")
    key = t.full_attack(19, 19, 12)
    t.turn()
    t.smash(2, share=100, balance=[3])
    t.gm.page.locator("#heft-status").click()
    t.gm.page.get_by_text("Run the self-test").click()
    world = f"/w/{t.game.world_id}"

    panel = open_panel("/connection", permissions=["clipboard-read", "clipboard-write"])
    page = panel.page
    page.get_by_role("button", name="Copy report").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert "pf1" in page.evaluate("navigator.clipboard.readText()")
    panel.check()
    for path in (f"{world}/feed", f"/attack/{key}", f"{world}/roster"):
        panel.open(path)
        if path.endswith("roster"):
            panel.creature(HOSTILE).locator("summary").first.click()
            page.get_by_text("Only this token").click()
        expect(page.locator("article").get_by_role("heading", name=HOSTILE).first).to_be_visible()
        expect(page.locator("main img")).to_have_count(0)
        panel.check()
    for path in (f"{world}/settings", "/setup", "/nothing"):
        panel.open(path).check()
