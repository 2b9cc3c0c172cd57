"""The weight cap, leaning and holding, and the Stumble roll."""

from playwright.sync_api import expect

from tests.browser.hm3.bout import person, wiry, words
from tests.foundry.systems.hm3 import play


def test_strength_27_at_86_lb_adds_1d4_or_1d10_leaning_and_stumbles_on_a_miss(bout):
    table = bout(wiry())
    key = table.strike(3, 3, heft=[4])
    assert "4 d4 added" in table.text(key)
    assert "Strength 27, capped at 17 by a weight of 86 lb: +1d4." in table.text(key)

    key = table.strike(3, 3, brace="Lean", heft=[10])
    assert "weight cap of 17 lifted by leaning: +1d10." in table.text(key)
    assert table.injure(key) == 21

    key = table.strike(brace="Lean", heft=[4, 4, 3])
    assert "Stumble roll 11 against 11 (rolled 4 + 4 + 3): stays up." in table.text(key)
    assert not table.is_prone(table.fighter)

    key = table.strike(brace="Lean", heft=[4, 4, 4])
    assert "Stumble roll 12 against 11 (rolled 4 + 4 + 4): falls prone." in table.text(key)
    assert table.is_prone(table.fighter)


def test_a_blocked_lean_is_a_miss_and_a_hold_costs_nothing(bout):
    table = bout(wiry())
    assert "Stumble" not in table.text(table.strike(brace="Hold", heft=[6, 6, 6]))
    assert "Stumble" not in table.text(table.strike(heft=[6, 6, 6]))
    assert "falls prone" in table.text(table.block(brace="Lean", heft=[6, 6, 6]))


def test_one_stumble_is_one_roll_when_the_combat_table_calls_for_it_too(bout):
    table = bout(wiry())
    key = table.strike(brace="Lean", outcome="atkStumble", heft=[1, 1, 1])
    expect(play.button(table.player, key, "stumble")).to_have_count(0)
    key = table.strike(outcome="atkStumble")
    expect(play.button(table.player, key, "stumble")).to_be_visible()


def test_the_dialog_offers_bracing_only_to_those_it_helps(bout):
    table = bout(wiry(), person("Guard", strength=20))
    play.start_attack(table.gm, table.guard, table.fighter, "Sword")
    assert words(table.gm.page.locator(".dialog .heft-declare")) == "Strength modifier +1d6"

    play.start_attack(table.player, table.fighter, table.guard, "Sword")
    offered = words(table.player.page.locator(".dialog .heft-declare"))
    assert "+1d4 unless braced" in offered
    assert "Lean Modifier: +1d10" in offered


def test_a_brace_from_the_hud_lasts_for_the_turn_and_shows_on_the_attack_card(bout):
    table = bout(wiry())
    table.player.open_hud(table.fighter)
    table.player.page.locator("#token-hud").get_by_role("button", name="Lean").click()
    reminder = table.player.page.locator("#heft-reminders")
    expect(reminder).to_contain_text("leaning in")
    card = table.attack()
    assert "Braced: leaning in" in table.shown(card, table.gm)

    table.gm.run("(combat) => combat.nextTurn()", table.combat)
    expect(reminder).to_be_empty()
    (key,) = play.defend(table.gm, card, "dodge", impact=[1, 1])
    assert "d10 added" in table.text(table.game.resolved(key))


def test_a_defending_player_reports_the_gms_lean(bout):
    table = bout(guard=wiry("Guard"))
    key = table.strike(by="guard", brace="Lean", heft=[6, 6, 6])
    assert "Stumble roll: falls prone." in table.text(key)
    assert (table.is_prone(table.guard), table.is_prone(table.fighter)) == (True, False)


def test_a_lean_that_the_attack_card_does_not_declare_is_handed_back(bout):
    table = bout(guard=wiry("Guard"))
    key = table.strike(by="guard")
    source = next(message for message in table.world.messages if message["_id"] == key)
    stamp = source["flags"]["heft"]["stamp"] | {"declared": [{"brace": "lean"}]}
    copy = {"content": source["content"], "flags": {"heft": {"stamp": stamp}}}
    post = "async (data) => (await ChatMessage.create(data)).id"
    table.player.reload()
    key = table.player.run(post, copy)
    expect(table.gm.message(key)).to_contain_text("does not declare this brace")
    assert not table.is_prone(table.guard)
