"""The read-only check of what Heft needs, and what a missing piece switches off."""

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play


def run_self_test(tab):
    tab.open_menu("heft.connection")
    tab.page.get_by_role("button", name="Run the self-test").click()
    return tab.page.locator("#heft-connection output")


def reload_without(t, member):
    """Takes something away from the game system, in every browser, before Heft looks for it."""
    for tab in (t.gm, t.player):
        tab.page.route(
            "**/modules/heft/module/heft.js",
            lambda route: route.fulfill(
                content_type="text/javascript",
                body=f"Hooks.once('setup', () => delete {member});{route.fetch().text()}",
            ),
        )
        tab.reload()


def test_the_self_test_passes_and_writes_nothing(duel):
    t = duel()
    writes = len(t.world.writes)
    expect(run_self_test(t.gm)).to_contain_text("checks passed")
    assert len(t.world.writes) == writes


def test_a_missing_piece_switches_off_just_its_own_feature(duel):
    t = duel(first="ogre")
    reload_without(t, "CONFIG.Actor.documentClass.prototype.setCondition")
    t.game.connected(t.gm)
    t.gm.target(t.fighter)
    t.game.settle()
    (notice,) = t.gm.notifications
    assert "cannot lay creatures prone" in notice["text"]

    key = t.smash(2, share=100, balance=[1])
    assert (t.ac(t.ogre), t.is_prone(t.ogre)) == (9, False)
    assert "prone" in t.text(key)
    expect(run_self_test(t.gm)).to_contain_text("setCondition")


def test_without_the_damage_calculation_the_system_is_left_alone(duel):
    t = duel()
    reload_without(t, "pf1.applications.ApplyDamage")
    t.world.until(lambda: t.gm.notifications)
    assert "Heft is switched off in this world" in t.gm.notifications[0]["text"]
    t.player.target(t.ogre)
    key = play.open_dialog(t.player, t.fighter).single([9])
    expect(play.damage_link(t.gm, key)).to_have_count(1)
    expect(t.player.page.locator(".heft-declare")).to_have_count(0)
