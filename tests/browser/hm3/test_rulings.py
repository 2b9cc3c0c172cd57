"""The GM's overrides, undo and holds, and play without the server."""

from playwright.sync_api import expect

from tests.browser.hm3.bout import person, wiry
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import missile


def test_an_override_and_an_undo_change_what_the_button_carries(bout):
    table = bout(wiry())
    key = table.strike(3, 3, heft=[4, 9])
    button = play.button(table.gm, key, "injury")
    table.game.click(key, "Hold")
    expect(button).to_have_attribute("data-impact", "20")
    table.game.type(key, "impact", 7)
    expect(button).to_have_attribute("data-impact", "7")
    assert "GM's ruling" in table.text(key)

    # No die is rolled again on the way back.
    for impact in ("20", "15", "11"):
        table.game.click(key, "Undo")
        expect(button).to_have_attribute("data-impact", impact)
    assert "5 + (3 + 3) = 11" in table.shown(key)
    table.game.click(key, "Redo")
    assert table.injure(key) == 15


def test_an_override_after_the_injury_names_it_for_the_gm(bout):
    table = bout(person("Fighter", strength=20))
    key = table.strike(1, 1, heft=[1])
    assert table.injure(key) == 8
    table.game.settle()
    table.game.type(key, "impact", 14)
    assert "strikes for 14 impact" in table.shown(key)
    expect(table.game.card(table.gm, key)).to_contain_text(
        "The injury (Thorax, S2) was already rolled with impact 8. Edit it on Guard's sheet"
    )
    expect(play.button(table.gm, key, "injury")).to_be_disabled()
    assert table.injuries(table.guard) == 1


def test_the_gm_overrules_the_brace_and_the_stumble(bout):
    table = bout(wiry())
    key = table.strike(heft=[6, 6, 6])
    for label, prone in (("Lean", True), ("Stays up", False), ("Undo", True), ("Undo", False)):
        table.game.click(key, label)
        assert table.is_prone(table.fighter) == prone, label

    other = table.strike(heft=[6, 6, 6])
    table.gm.run("(combat) => combat.nextTurn()", table.combat)
    table.game.settle()
    for label, prone in (("Redo", True), ("Undo", False)):
        table.game.click(key, label)
        assert table.is_prone(table.fighter) == prone, label
    table.game.click(other, "Lean")
    assert "would have fallen" in table.text(other)
    assert not table.is_prone(table.fighter)
    table.game.click(other, "Lay it prone")
    assert table.is_prone(table.fighter)


def test_a_hit_on_a_players_character_is_held_until_the_gm_approves(bout):
    table = bout(guard=person("Guard", strength=20))
    table.game.configure(hold="dropping")
    assert "Hit" in table.text(table.strike(1, 1))

    key = table.strike(4, 1, by="guard", heft=[6])
    button = play.button(table.player, key, "injury")
    assert table.game.card(table.player, key).count() == 0
    assert "Held for the GM" in table.shown(key)
    table.game.click(key, "Undo")
    table.game.click(key, "Redo")
    expect(button).to_be_disabled()
    button.evaluate("(it) => { it.disabled = false; it.click(); }")

    table.game.type(key, "impact", 9)
    table.game.click(key, "Approve")
    assert table.injuries(table.fighter) == 0
    assert table.injure(key, table.player) == 9


def test_a_sword_and_a_javelin_outside_the_rule_are_held_and_kept_secret(bout):
    table = bout(guard=person("Guard", strength=20, gear=[missile("Javelin")]))
    table.game.configure(scope="unarmed", hold="dropping", secrecy="words")
    sword = table.strike(4, 1, by="guard")
    card = play.attack(table.gm, table.guard, table.fighter, "Javelin")
    table.world.settle()
    javelin = table.game.resolved(play.defend(table.player, card, "dodge", impact=[4, 2])[-1])

    for key, impact in ((sword, 5 + 4 + 1), (javelin, 6 + 4 + 2)):
        assert "Held for the GM" in table.shown(key)
        expect(play.button(table.player, key, "injury")).to_be_disabled()
        table.game.click(key, "Approve")
        assert f"= {impact}" not in table.shown(key)
        assert str(impact) not in table.text(key)
        assert table.injure(key, table.player) == impact


def test_with_the_server_stopped_the_systems_own_card_works(bout):
    table = bout(person("Fighter", strength=20))
    table.server.stop()
    table.world.until(lambda: not table.world.setting("heft.desk"))
    table.world.settle()
    (miss,), (key,) = table.roll(), table.roll(4, 1)
    table.world.settle()
    assert "Heft" not in table.shown(miss)
    assert "Heft is away" in table.shown(key)
    assert table.injure(key) == 10

    table.server.start()
    table.game.connected(table.gm)
    table.game.settle()
    assert table.game.card(table.gm, key).count() == 0
    assert table.injure(table.strike(4, 1, heft=[6])) == 16


def test_the_button_is_dead_until_a_silent_server_is_given_up(bout):
    table = bout(guard=person("Guard", strength=20))
    card = table.attack(by="guard")
    table.server.freeze()
    (key,) = play.defend(table.player, card, "dodge", impact=[4, 1])
    button = play.button(table.player, key, "injury")
    expect(button).to_be_disabled()
    assert "Waiting for Heft" in table.shown(key)

    expect(button).to_be_enabled(timeout=15_000)
    table.server.thaw()
    table.game.connected(table.gm)
    table.game.settle()
    assert table.injure(key, table.player) == 10
