"""Saying, before the roll, what the system does not record."""

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets

CLAWS = sheets.natural("Claw", count=2)


def hud_button(tab, token, name):
    tab.open_hud(token)
    return tab.page.locator("#token-hud").get_by_role("button", name=name, exact=True)


def test_the_dialog_shows_the_stakes_and_keeps_the_choice_through_a_redraw(duel):
    t = duel(first="ogre")
    dialog = play.open_dialog(t.gm, t.ogre)
    stakes = dialog.form.locator(".heft-stakes")
    expect(stakes.locator("span")).to_have_text(
        ["+5 damage, −4 AC, DC 10", "+10 damage, −8 AC, DC 15"]
    )
    stakes.first.click()
    dialog.set("flanking")
    expect(stakes.first).to_have_attribute("aria-pressed", "true")
    t.game.resolved(dialog.full({"d20": [9]}))
    assert (t.hp(t.fighter), t.ac(t.ogre)) == (50 - (8 + 7 + 5), 13)


def test_each_attack_of_a_routine_has_its_own_share_even_when_haste_adds_a_row(duel):
    t = duel(sheets.fighter(weight="400 lb"), sheets.ogre(hp=200))
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.locator(".heft-attack").last.get_by_role("button", name="100%").click()
    dialog.set("haste-attack")
    key = t.game.resolved(dialog.full({"d20": [7, 7, 12]}))
    damage = t.game.card(t.player, key).locator(".heft-damage")
    expect(damage).to_have_text(["8", "8", "14"])


def test_there_is_no_commitment_for_the_light_or_at_range(duel):
    t = duel(sheets.fighter(weight="150 lb"), sheets.ogre(sheets.javelin()))
    for tab, token in ((t.player, t.fighter), (t.gm, t.ogre)):
        form = play.open_dialog(tab, token).form
        expect(form.locator(".heft-declare")).to_be_visible()
        expect(form.locator(".heft-stakes")).to_have_count(0)
    expect(hud_button(t.player, t.fighter, "100%")).to_have_count(0)


def test_the_hud_declares_for_the_turn_and_no_longer(duel):
    t = duel(sheets.fighter(hp=200), sheets.ogre(CLAWS, sheets.natural("Bite")), first="ogre")
    hud_button(t.gm, t.ogre, "100%").click()
    reminder = t.gm.page.locator("#heft-reminders")
    expect(reminder).to_contain_text("100% (+10 damage, −8 AC, DC 15)")
    for item in ("Claw", "Bite"):
        key = t.game.resolved(play.attack(t.gm, t.ogre, item, dice={"d20": [15, 15]}))
        assert "100% weight" in t.text(key)

    t.turn("nextRound")
    expect(reminder).to_be_empty()
    key = t.game.resolved(play.attack(t.gm, t.ogre, "Bite", dice={"d20": [15]}))
    assert "weight" not in t.text(key)


def test_a_commitment_in_the_dialog_carries_from_claws_to_bite_until_it_is_taken_back(duel):
    t = duel(sheets.fighter(hp=200), sheets.ogre(CLAWS, sheets.natural("Bite")), first="ogre")
    t.smash(15, 15, share=100, item="Claw")
    reminder = t.gm.page.locator("#heft-reminders")
    expect(reminder).to_contain_text("100%")
    bite = t.game.resolved(play.attack(t.gm, t.ogre, "Bite", dice={"d20": [15]}))
    assert "100% weight" in t.text(bite)

    dialog = play.open_dialog(t.gm, t.ogre, "Bite")
    dialog.form.locator(".heft-stakes[aria-pressed=true]").click()
    assert "weight" not in t.text(t.game.resolved(dialog.full({"d20": [15]})))
    expect(reminder).to_be_empty()


def test_each_attack_gets_its_target_in_the_dialog(duel):
    t = duel()
    second = t.add_ogre((9, 4))
    t.game.settle()
    dialog = play.open_dialog(t.player, t.fighter)
    part = dialog.form.get_by_role("group", name="Target", exact=True)
    expect(part.get_by_role("button")).to_have_text(
        ["Flat-footed", "Touch", "Cover +2", "Cover +4"]
    )
    t.player.target(t.ogre, second)
    rows = part.get_by_role("group")
    rows.first.get_by_role("button", name="Ogre 2").click()
    rows.last.get_by_role("button", name="Ogre 1").click()
    dialog.set("flanking")
    t.game.resolved(dialog.full({"d20": [7, 10]}))
    # With flanking, 19 and 17 against AC 17.
    assert (t.hp(second), t.hp(t.ogre)) == (30 - (4 + 2 + 4), 30 - (4 + 4))

    for token in (t.ogre, second):
        t.world.update(token, {"displayName": 0})
    t.game.settle()
    t.player.target(second)
    t.player.target(second, t.ogre)
    dialog = play.open_dialog(t.player, t.fighter)
    expect(part).not_to_contain_text("Ogre")
    rows.first.get_by_role("button", name="creature 2").click()
    key = t.game.resolved(dialog.single([7]))
    assert "→ creature 2" in t.text(key)
    assert t.hp(t.ogre) == 30 - 8 - 8


def test_an_unused_declaration_is_cleared_with_a_notice(duel):
    t = duel()
    hud_button(t.player, t.fighter, "50%").click()
    t.turn()
    assert "what you declared for Fighter is cleared" in t.player.notifications[-1]["text"]


def test_out_of_turn_is_an_attack_of_opportunity_unless_the_roller_says_otherwise(duel):
    t = duel(sheets.fighter(hp=200))
    assert "barred on an attack of opportunity" in t.text(t.smash(11, share=100))
    assert t.ac(t.ogre) == 17

    dialog = play.open_dialog(t.gm, t.ogre)
    expect(dialog.form.locator(".heft-stakes").last).to_have_attribute("aria-pressed", "true")
    dialog.form.get_by_label("Kind of attack").select_option("ordinary")
    t.game.resolved(dialog.full({"d20": [11]}))
    assert t.ac(t.ogre) == 9
    t.turn()
    assert t.ac(t.ogre) == 17


def test_a_trip_deals_no_damage(duel):
    t = duel()
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_label("Kind of attack").first.select_option("trip")
    key = t.game.resolved(dialog.full({"d20": [15, 12]}))
    assert t.results(key) == ["Manoeuvre", "Hit"]
    assert t.hp(t.ogre) == 22


def test_a_grappled_creature_cannot_commit(duel):
    t = duel(first="ogre")
    t.gm.run("(token) => token.actor.setCondition('grappled', true)", t.ogre)
    assert "barred in a grapple" in t.text(t.smash(15, share=100))


def test_flat_footed_and_cover_before_the_roll(duel):
    t = duel(ogre=sheets.ogre(dex=18))
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_role("button", name="Flat-footed").click()
    dialog.form.get_by_role("button", name="Cover +2").click()
    t.game.resolved(dialog.single([6]))
    assert t.hp(t.ogre) == 30 - (4 + 1 + 4)


def test_the_gm_marks_a_creature_from_the_hud(duel):
    t = duel(ogre=sheets.ogre(hp=200))
    hud_button(t.gm, t.ogre, "Heft").click()
    marks = t.gm.page.locator(".heft-marks")
    marks.get_by_role("button", name="Immune to criticals").click()
    marks.get_by_role("button", name="20%").click()
    expect(marks.locator("[aria-pressed=true]")).to_have_count(2)
    marks.get_by_role("button", name="One image more").click()
    expect(marks.locator("output")).to_have_text("1")

    t.server.dice(20)
    assert "Lost to the miss chance: rolled 20" in t.text(t.swing(15))
    t.server.dice(21, 1)
    image = t.swing(15)
    assert t.results(image) == ["Struck an image"]
    t.server.dice(21)
    assert t.results(t.swing(19, 19)) == ["Hit"]
    assert t.hp(t.ogre) == 200 - 12

    t.game.click(image, "Undo")
    hud_button(t.gm, t.ogre, "Heft").click()
    expect(marks.locator("output")).to_have_text("1")


def test_an_unlinked_monsters_sidebar_sheet_says_why_it_cannot_commit(duel):
    t = duel(first="ogre")
    t.gm.run("(actor) => { actor.items.getName('Greatclub').use(); }", t.ogre_actor)
    controls = play.Dialog(t.gm).form.locator(".heft-declare")
    expect(controls).to_contain_text("Double-click Ogre's token")
    expect(controls.locator(".heft-stakes")).to_have_count(0)
