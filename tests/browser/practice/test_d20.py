"""The ogre has +8 for 2d8+7, AC 16 and 600 lb; the fighter AC 19 and 76 hit points."""

from playwright.sync_api import expect


def test_a_roll_lands_and_is_overridden_undone_and_redone(d20):
    d20.server.dice(13, 1, 1, 20)
    expect(d20.form).to_contain_text("+10 damage, −8 AC")
    key = d20.roll()
    # Base 8, margin 2, Strength 7 and weight 10.
    d20.expect_hp("Fighter", 76 - 27)
    expect(d20.figure("Ogre").locator(".ac")).to_have_text("8")
    d20.panel.check()
    for button, hp in (("Miss", 76), ("Undo", 49), ("Half", 63), ("Undo", 49), ("Undo", 76)):
        d20.panel.click(key, button)
        d20.expect_hp("Fighter", hp)
    d20.expect_statuses("Ogre")
    d20.panel.click(key, "Redo")
    d20.expect_hp("Fighter", 49)


def test_a_typed_die_is_checked_used_and_spent(d20):
    d20.choose("None")
    d20.type_dice("21")
    d20.page.keyboard.press("Enter")
    expect(d20.form).to_contain_text("“21” is not a face of a d20")
    expect(d20.form.locator("#die-0")).to_have_value("21")
    expect(d20.attacks).to_have_count(0)
    d20.panel.check()
    d20.roll(" Nat 20 ")
    d20.expect_hp("Fighter", 76 - (32 + 7))
    expect(d20.form.locator("#die-0")).to_have_value("")
    expect(d20.form.get_by_role("radio", name="None")).to_be_checked()


def test_a_fall_loses_the_other_attacks_until_the_miss_is_made_a_hit(d20):
    d20.pick("Dire Bear", "Ogre")
    d20.choose("50% weight")
    d20.form.get_by_label("Target").select_option(label="Fighter")
    d20.server.dice(*[1] * 7)
    d20.roll(1, 2, 6, cards=2)
    expect(d20.turn).to_contain_text("Dire Bear’s turn")
    expect(d20.attacks.locator(".result")).to_have_text(["Lost", "Miss", "Lost"])
    d20.expect_statuses("Dire Bear", "−4 AC", "Prone")
    expect(d20.form).to_contain_text("Dire Bear fell this turn")
    d20.panel.check()
    d20.panel.click(d20.attacks.last.get_attribute("id").removeprefix("attack-"), "Hit")
    d20.expect_statuses("Dire Bear", "−4 AC")
    # Claws of 4 + 1 + 10 + 26 and 4 + 2 + 10, and a bite of 8 + 5.
    d20.expect_hp("Fighter", 76 - 41 - 16 - 13)


def test_a_charge_stumbles_and_the_penalty_ends_on_the_ogre_s_turn(d20):
    d20.form.get_by_label("Charge").fill("30 ft")
    d20.server.dice(1, 1, 1)
    d20.roll(2)
    d20.expect_statuses("Ogre", "−8 AC", "Stumbled 15 ft", "Prone")
    for _ in range(5):
        d20.step()
    expect(d20.form.get_by_label("Attacker").locator(":checked")).to_have_text("Cleric")
    d20.expect_statuses("Ogre", "−8 AC", "Stumbled 15 ft", "Prone")
    d20.step()
    expect(d20.turn).to_have_text("Round 2 · Ogre’s turn")
    d20.expect_statuses("Ogre", "Prone")
    d20.page.get_by_role("button", name="Stand up").press("Enter")
    d20.expect_statuses("Ogre")
    expect(d20.page.get_by_role("link", name="Edit Ogre")).to_be_focused()
    d20.step("Back")
    expect(d20.turn).to_have_text("Round 1 · Cleric’s turn")


def test_a_held_blow_lands_when_it_is_approved(d20):
    d20.configure(hold="dropping")
    d20.pick("Dire Bear", "Rogue")
    d20.form.get_by_label("Weapon").select_option(label="Bite")
    expect(d20.form.locator(".swing")).to_have_count(1)
    key = d20.roll(5)
    d20.expect_statuses("Dire Bear", "−8 AC")
    d20.expect_hp("Rogue", 45)
    d20.panel.click(key, "Approve")
    d20.expect_hp("Rogue", 45 - (8 + 5 + 52))
    d20.page.get_by_role("button", name="Heal").click()
    d20.expect_hp("Rogue", 45)


def test_a_creature_is_added_with_its_attacks_after_its_faults_are_named(d20):
    d20.page.get_by_role("link", name="Add a creature").click()
    d20.fill({"Name": "Owlbear", "Initiative": "20", "AC": "high", "Maximum hit points": "52 hp"})
    d20.fill({"Weapon": "Claw", "Attack bonus": "+9/+9", "Damage": "1d6+five"})
    d20.page.get_by_label("Size").select_option("Large")
    d20.page.get_by_role("button", name="Add a weapon").click()
    weapons = d20.page.locator(".weapon")
    d20.fill({"Weapon": "Bite", "Attack bonus": "+4", "Damage": "1d8+2"}, weapons.last)
    d20.page.get_by_role("button", name="Add to the table").click()
    expect(d20.page.locator(".fault:visible")).to_contain_text(["whole number", "not plain dice"])
    expect(d20.page.get_by_label("AC", exact=True)).to_be_focused()
    d20.panel.check()
    d20.fill({"AC": "15"})
    weapons.first.get_by_role("button", name="Remove").click()
    d20.save("Add to the table")
    assert d20.names()[:2] == ["Owlbear", "Ogre"]
    d20.pick("Owlbear", "Fighter")
    d20.roll(15)
    # Base 4 and 2, and +22 for the published 1,500 lb.
    d20.expect_hp("Fighter", 76 - 28)


def test_everything_outlasts_a_crash_and_lands_once(d20):
    key = d20.roll(13)
    d20.step()
    d20.server.kill()
    expect(d20.page.locator("#lost")).to_be_visible()
    d20.server.start()
    expect(d20.page.locator("#lost")).to_be_hidden(timeout=20_000)
    d20.panel.click(key, "Half")
    d20.expect_hp("Fighter", 76 - 13)
    d20.page.reload()
    d20.expect_hp("Fighter", 76 - 13)
    d20.expect_statuses("Ogre", "−8 AC")
    expect(d20.turn).to_contain_text("Fighter’s turn")


def test_a_live_update_leaves_the_form_as_it_is(d20, open_table):
    d20.pick("Fighter", "Dire Bear")
    d20.choose("50% weight", attack=1)
    d20.form.get_by_label("Flat-footed").check()
    d20.form.locator("#die-0").press_sequentially("1")
    other = open_table(d20.world.removeprefix("practice-").removesuffix(".table"))
    other.roll(13)
    d20.expect_hp("Fighter", 49)
    d20.page.keyboard.type("2")
    expect(d20.form.locator("#die-0")).to_have_value("12")
    expect(d20.form.get_by_label("Target").locator(":checked")).to_have_text("Dire Bear")
    expect(d20.form.get_by_role("radio", name="50% weight").nth(1)).to_be_checked()
    expect(d20.form.get_by_label("Flat-footed")).to_be_checked()


def test_a_die_typed_while_the_page_is_loading_is_the_one_used(open_table):
    table, scripts = open_table("pf1"), []
    table.page.route("**/panel.js", lambda route: scripts.append(route))
    table.page.reload(wait_until="commit")
    table.type_dice(13)
    first_key = table.form.locator("[name=key]").input_value()
    scripts[0].continue_()
    expect(table.form.locator("[name=key]")).not_to_have_value(first_key)
    table.server.dice(*[1] * 4)
    table.roll()
    table.expect_hp("Fighter", 76 - 27)


def test_the_players_card_follows_the_attack(d20):
    d20.type_dice("13")
    key = d20.roll()
    card = d20.page.locator("#chat .heft-card")
    expect(card.locator(".heft-damage")).to_have_text("27")
    d20.panel.click(key, "Miss")
    expect(card).to_contain_text("GM's ruling")
    d20.panel.check()


def test_a_published_creature_is_filled_in_and_an_attacker_that_is_down_is_warned_of(open_table):
    table = open_table("pf1")
    page = table.page
    page.get_by_role("link", name="Add a creature").click()
    page.get_by_role("combobox", name="Start from a Pathfinder creature").fill("trol")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Troll", exact=True).click()
    expect(page.get_by_label("Regeneration")).to_be_visible()
    expect(page.locator("#weapons .weapon")).to_have_count(2)
    table.panel.check()
    table.fill({"Hit points now": "-1"})
    table.save("Add to the table")
    table.expect_statuses("Troll", "Dying")
    table.pick("Troll (down)", "Fighter")
    expect(table.form).to_contain_text("Troll is dying, and could not attack in play.")


def test_a_touch_spell_follows_the_setting_and_its_save_takes_one_click(open_table):
    table = open_table("pf1")
    table.pick("Cleric", "Dire Bear")
    table.form.get_by_label("Weapon or spell").select_option(label="Inflict Serious Wounds")
    expect(table.form).to_contain_text("This table leaves spells to the game system.")
    table.configure(spells="base")
    expect(table.form.locator("#spells-off")).to_have_count(0)
    key = table.roll(6)
    table.expect_hp("Dire Bear", 105)
    table.panel.check()
    table.panel.click(key, "Half: 12")
    # Base 12, margin 4 against touch AC 10, and 8 for the caster's level.
    table.expect_hp("Dire Bear", 105 - (12 + 4 + 8) // 2)
