from playwright.sync_api import expect


def test_a_strike_is_rolled_overridden_and_undone(harn):
    harn.server.dice(3, 5, 6)
    key = harn.roll()
    harn.expect_statuses("Guard", "Struck for 14")
    harn.panel.check()
    editor = harn.panel.editor(key)
    editor.locator('[name="number.impact"]').fill("20")
    editor.get_by_role("button", name="Save ruling").click()
    harn.expect_statuses("Guard", "Struck for 20")
    harn.panel.click(key, "Undo")
    harn.expect_statuses("Guard", "Struck for 14")


def test_typed_dice_are_checked_and_a_weak_arm_keeps_none(harn):
    harn.pick("Cutpurse", "Guard")
    harn.type_dice("8")
    harn.page.keyboard.press("Enter")
    expect(harn.form).to_contain_text("“8” is not 2d6")
    harn.roll("3, 5")
    harn.expect_statuses("Guard", "Struck for 4")


def test_a_missed_lean_ends_in_a_fall_that_outlasts_a_crash(harn):
    harn.pick("Small Champion", "Brawler")
    harn.choose("Lean in")
    harn.choose("Miss")
    harn.server.dice(6, 6, 6)
    key = harn.roll()
    harn.expect_statuses("Small Champion", "Prone")
    harn.panel.check()
    harn.server.kill()
    harn.server.start()
    harn.page.reload()
    harn.expect_statuses("Small Champion", "Prone")
    harn.panel.click(key, "Undo")
    harn.expect_statuses("Small Champion")


def test_a_block_breaks_a_weapon_until_it_is_mended(harn):
    harn.form.get_by_label("Weapon").select_option("Club")
    harn.choose("Block")
    harn.form.get_by_label("Blocked with").select_option("Shield")
    harn.server.dice(*[3] * 6)
    harn.roll()
    harn.expect_statuses("Brawler", "Club broken")
    expect(harn.form.get_by_label("Weapon").locator("option")).to_have_text(["Fist, 0 blunt"])
    harn.page.get_by_role("button", name="Heal and repair").click()
    harn.expect_statuses("Brawler")


def test_an_edited_fighter_s_held_strike_lands_when_it_is_approved(harn):
    harn.edit("Brawler")
    harn.fill({"Strength": "11"})
    harn.panel.check()
    harn.save()
    harn.configure(hold="always")
    key = harn.roll("2 2")
    harn.expect_statuses("Guard")
    harn.panel.click(key, "Approve")
    harn.expect_statuses("Guard", "Struck for 4")
