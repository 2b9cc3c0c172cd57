"""Touch AC, a target for each attack, and a sheet that is not in play."""

from playwright.sync_api import expect

from tests.browser.d35e.duel import fighter
from tests.foundry.systems.d35e import play


def test_touch_ac_is_one_click_before_or_after_the_roll(duel):
    t = duel()
    t.dialog(t.player, t.fighter, "Longsword", d20=[2]).get_by_role("button", name="Touch").click()
    play.answer(t.player)
    [key] = t.answered(t.player)
    # 12 misses AC 16, and beats touch AC 8 by 4.
    assert t.hp(t.monster) == 100 - (8 + 4)
    t.game.click(key, "Touch")
    assert t.hp(t.monster) == 100


def test_the_dialog_gives_a_target_and_its_commitment_carries_to_the_next_roll(duel):
    t = duel(fighter(weight="400 lb"))
    second = t.add_monster((9, 4))
    t.game.settle()
    t.player.target(t.monster, second)
    controls = t.dialog(t.player, t.fighter, "Longsword", d20=[10, 15])
    rows = controls.get_by_role("group", name="Target", exact=True).get_by_role("group")
    rows.first.get_by_role("button", name="Ogre 2").click()
    rows.last.get_by_role("button", name="Ogre 1").click()
    controls.locator(".heft-stakes").last.click()
    play.answer(t.player, full=True)
    t.answered(t.player)
    # The longsword's 8 + 4, and 6 for 400 lb.
    assert (t.hp(second), t.hp(t.monster)) == (100 - 18, 100 - 18)
    t.player.target(second)
    assert "100% weight" in t.text(t.swing(10))


def test_an_unlinked_monsters_sidebar_sheet_says_why_it_cannot_commit(duel):
    t = duel(first="monster")
    play.ready(t.gm)
    use = "(actor) => { actor.items.getName('Greatclub').use({ ev: new MouseEvent('click') }); }"
    t.gm.run(use, t.monster_actor)
    controls = t.gm.page.locator(f"{play.DIALOG} .heft-declare")
    expect(controls).to_contain_text("Double-click Ogre's token")
    expect(controls.locator(".heft-stakes")).to_have_count(0)
