"""One click in the panel shows the players a recap, and another the handout."""

from playwright.sync_api import expect

from tests.browser.game import card_id
from tests.foundry.world import Ref


def test_the_recap_goes_to_chat_and_the_handout_to_the_journal(duel, open_panel):
    t = duel()
    t.world.update(t.fighter, {"name": "[[1d4]] <b>Fighter"})
    t.game.settle()
    # 19 against AC 17 deals 10, twice. The GM then hides the second roll.
    t.swing(9)
    hidden = t.swing(9)
    t.world.update(Ref(f"ChatMessage.{hidden}"), {"whisper": [t.world.users["gm"].id]})
    t.game.settle()
    # Its card stays as private once the roll is deleted, and after a ruling too.
    t.world.delete(Ref(f"ChatMessage.{hidden}"))
    t.game.click(hidden, "+2")
    t.game.click(hidden, "Undo")
    expect(t.game.card(t.gm, hidden)).to_be_visible()
    assert t.world.stored(f"ChatMessage.{card_id(hidden)}")["whisper"]
    t.turn()
    # 22 against AC 18 deals 8 + 4 + 7.
    t.smash(15)

    panel = open_panel(f"/w/{t.game.world_id}/fights")
    panel.check()
    panel.page.get_by_role("button", name="Post to chat").click()
    expect(panel.page.get_by_role("status")).to_have_text("Posted to chat.")
    rows = t.player.page.locator(".heft-recap tbody tr")
    expect(rows.first.locator("th, td")).to_have_text(["[[1d4]] <b>Fighter", "1 of 1", "10", "19"])

    def pages():
        read = """() => game.journal.map((entry) => [
          entry.testUserPermission(game.user, "OBSERVER"),
          entry.pages.map(({ text }) => text.content),
        ])"""
        t.world.settle()
        ((readable, (page,)),) = t.player.run(read)
        assert readable
        return page

    page = panel.open(f"/w/{t.game.world_id}/handout").page
    panel.check()
    page.get_by_role("button", name="Put in the journal").click()
    expect(page.get_by_role("status")).to_contain_text("Added")
    assert "Base Damage" in pages()
    assert "<span>[</span><span>[</span>1d4]] &lt;b&gt;Fighter" in pages()

    page.get_by_role("checkbox").uncheck()
    expect(page.locator("#sheet")).not_to_contain_text("Fighter")
    page.get_by_role("button", name="Put in the journal").click()
    expect(page.get_by_role("status")).to_contain_text("Updated")
    assert "Fighter" not in pages()
