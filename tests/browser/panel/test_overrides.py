"""The GM's last word, from the panel, with Foundry following."""

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets


def test_hit_miss_undo_redo_with_healing_in_between(duel, open_panel):
    t = duel()
    panel = open_panel()
    t.set_hp(t.ogre, 20)
    key = t.swing(9)
    expect(panel.attack(key).locator(".status")).to_have_text("Landed")
    assert t.hp(t.ogre) == 10
    for healed, label, hp in ((3, "Miss", 23), (2, "Undo", 15), (1, "Redo", 26), (0, "Hit", 16)):
        t.set_hp(t.ogre, t.hp(t.ogre) + healed)
        panel.click(key, label)
        t.game.settle()
        assert t.hp(t.ogre) == hp, label
    assert "GM's ruling" in t.text(key)
    panel.editor(key)
    expect(panel.attack(key).locator(".revisions li")).to_have_count(5)


def test_a_committed_miss_made_a_hit_stands_up_moves_back_and_restores_attacks(duel, open_panel):
    ogre = sheets.ogre(sheets.greatclub(), sheets.natural("Bite"))
    t = duel(sheets.fighter(hp=100), ogre, first="ogre", ogre_at=(0, 4))
    t.move(t.ogre, 6, 4)
    key = t.smash(2, share=100, balance=[3])
    bite = t.smash(19, item="Bite")
    panel = open_panel()
    expect(panel.attack(bite).locator(".result")).to_have_text("Lost")
    assert (t.square(t.ogre), t.is_prone(t.ogre)) == ((9, 4), True)

    panel.click(key, "Hit")
    t.game.settle()
    assert (t.square(t.ogre), t.is_prone(t.ogre)) == ((6, 4), False)
    expect(panel.attack(bite).locator(".result")).to_have_text("Hit")
    assert t.hp(t.fighter) == 100 - (8 + 7 + 10) - (8 + 5)


def test_the_chat_card_opens_the_editor_and_a_new_target_moves_the_damage(duel, open_panel):
    t = duel()
    second = t.add_ogre((9, 4))
    key = t.swing(9)
    panel = open_panel(f"/attack/{key}")
    form = panel.attack(key).locator("form.ruling")
    form.get_by_label("Target").select_option(label="Ogre 2")
    form.get_by_label("Reason").fill("Wrong ogre")
    panel.click(key, "Save ruling")
    t.game.settle()
    assert (t.hp(t.ogre), t.hp(second)) == (30, 20)
    expect(panel.attack(key).locator(".revisions")).to_contain_text("Wrong ogre")
    expect(form.get_by_label("Reason")).to_have_value("")


def test_a_held_killing_blow_shows_the_player_nothing_until_approved(duel, open_panel):
    t = duel(sheets.fighter(hp=5), first="ogre")
    panel = open_panel(f"/w/{t.game.world_id}/settings")
    panel.page.get_by_label("Hold what would drop a player character").check()
    expect(panel.page.get_by_role("status")).to_contain_text("Saved")
    panel.page.get_by_role("link", name="Attacks").click()
    key = t.smash(11)
    expect(panel.attack(key)).to_contain_text("Fighter would drop.")
    expect(t.game.card(t.player, key)).to_have_count(0)
    assert t.hp(t.fighter) == 5

    panel.click(key, "Approve")
    expect(t.game.card(t.player, key)).to_contain_text("Fighter drops.")
    assert t.hp(t.fighter) == 5 - 15


def test_a_flagged_attack_resolves_again_with_one_click(duel, open_panel):
    t = duel(first="ogre")
    smash = t.smash(15, share=100)
    t.turn()
    reply = t.swing(3)
    panel = open_panel()
    panel.click(smash, "Undo")
    t.game.settle()
    assert t.hp(t.ogre) == 18
    panel.click(reply, "Resolve again")
    t.game.settle()
    assert t.hp(t.ogre) == 30


def test_an_override_made_while_foundry_is_closed_lands_when_it_connects(duel, open_panel):
    t = duel()
    key = t.swing(9)
    panel = open_panel()
    t.gm.page.goto("about:blank")
    expect(panel.page.locator("#state")).to_have_text("Foundry not connected")
    panel.click(key, "Half")
    expect(panel.attack(key)).to_contain_text("This lands when Foundry next connects.")
    assert play.hit_points(t.player, t.ogre)["value"] == 20

    t.gm.page.go_back()
    expect(panel.attack(key).locator(".status")).to_have_text("Landed", timeout=20_000)
    t.world.settle()
    assert play.hit_points(t.player, t.ogre)["value"] == 25


def test_attacks_made_while_heft_was_away_wait_in_a_panel_left_open(duel, open_panel):
    t = duel(ogre=sheets.ogre(hp=100))
    panel = open_panel()
    lost = panel.page.get_by_text("The panel has lost Heft.")
    expect(lost).to_be_hidden()
    t.server.stop()
    expect(lost).to_be_visible()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    by_hand, applied, *dismissed = (
        play.open_dialog(t.player, t.fighter).single([9]) for _ in range(4)
    )
    t.gm.select(t.ogre)
    play.damage_link(t.gm, by_hand).click()
    t.world.until(lambda: t.hp(t.ogre) < 100)
    left = t.hp(t.ogre)

    t.server.start()
    t.game.connected(t.gm)
    expect(panel.page.locator("#returned")).to_contain_text("3 attacks were handed back")
    expect(lost).to_be_hidden()
    expect(panel.attack(by_hand).locator(".status")).to_have_text("Applied by hand")
    panel.check()
    panel.click(applied, "Apply")
    panel.page.get_by_role("button", name="Dismiss all").click()
    for key in dismissed:
        expect(panel.attack(key).locator(".status")).to_have_text("Dismissed")
    t.game.settle()
    assert t.hp(t.ogre) == left - 10
