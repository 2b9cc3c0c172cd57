"""The breakage penalty, on the system's own rolls and on those that it skips."""

from playwright.sync_api import expect

from tests.browser.hm3.bout import person, wiry
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import creature, weapon


def test_each_weapon_takes_its_own_wielders_penalty_on_the_systems_roll(bout):
    guard = person("Guard", strength=17)
    table = bout(person("Fighter", strength=20), guard, linked=False, breakage=True)
    key = table.block([3, 3, 2, 3, 3, 3])
    assert "Rolled 8 + 3 for Strength = 11, against quality 11" in table.text(key)
    expect(table.game.card(table.gm, key)).to_contain_text("Rolled 9 + 2 for Strength = 11")
    assert table.swords() == (True, True)

    assert "Guard's Sword breaks" in table.text(table.block([3, 3, 2, 3, 3, 4]))
    assert table.swords() == (True, False)


def test_a_penalty_can_move_the_break_and_undo_moves_it_back(bout):
    table = bout(person("Fighter", strength=20), linked=False, breakage=True)
    cards = table.roll(defence="block", outcome="block", breakage=[3, 3, 3, 4, 4, 4])
    key = table.game.resolved(cards[-1])
    assert table.swords() == (False, True)
    assert "Guard's Sword holds, as the other broke first." in table.text(key)
    for card in cards:
        assert "overruled" in table.shown(card)
        assert "broke!" not in table.shown(card)

    table.game.click(key, "Undo")
    assert table.swords() == (True, False)
    assert [("Guard's Sword broke!" in table.shown(card)) for card in cards] == [False, True, True]


def test_heft_rolls_the_checks_that_the_system_skips_for_a_linked_token(bout):
    table = bout(person("Fighter", strength=20), breakage=True)
    key = table.block(heft=[3, 3, 3, 1, 1, 1])
    assert "Fighter's Sword breaks. Heft rolled 9 + 3 for Strength = 12" in table.text(key)
    assert table.swords() == (False, True)

    table.game.click(key, "Defender's breaks")
    assert table.swords() == (True, False)
    table.game.click(key, "Defender's breaks")
    assert table.swords() == (True, True)
    assert "Fighter's Sword holds, by the GM's ruling." in table.text(key)


def test_a_weapon_of_quality_0_is_not_broken_and_the_gm_is_told(bout):
    table = bout(person("Fighter", quality=0), linked=False, breakage=True)
    key = table.block([6, 6, 6, 1, 1, 1])
    assert table.swords() == (True, True)
    expect(table.game.card(table.gm, key)).to_contain_text("Fighter's Sword has no quality entered")


def test_the_gm_is_told_when_the_systems_setting_is_off(bout):
    table = bout(person("Fighter", strength=27))
    key = table.block(heft=[6] * 6)
    assert table.swords() == (True, True)
    expect(table.game.card(table.gm, key)).to_contain_text("Weapon damage is off")


def test_a_block_that_throws_and_is_clicked_again_is_one_strike_and_keeps_its_brace(bout):
    table = bout(guard=wiry("Guard"), linked=False, breakage=True)
    card = table.attack(brace="Lean", by="guard")
    # The guard's sword breaks, and Foundry refuses the player's write to it.
    play.start_defence(table.player, card, "block", outcome="block", breakage=[6, 6, 6, 1, 1, 1])
    table.posted(lambda: play.answer_defence(table.player, "block"), count=2)
    table.world.until(table.world.take_errors)

    table.server.dice(1, 1, 1)
    cards = play.defend(table.player, card, "block", outcome="block", breakage=[1, 1, 2, 1, 1, 1])
    key = table.game.resolved(cards[-1])
    stamped = [m["_id"] for m in table.world.messages if "stamp" in m["flags"].get("heft", {})]
    assert (stamped, table.game.claim(key)) == ([key], "owned")
    assert "Stumble roll: stays up." in table.text(key)
    expect(table.game.card(table.gm, key)).to_contain_text("Rolled 4 + 5 for Strength")


def test_blocking_a_beast_strains_only_the_persons_weapon(bout):
    bear = creature("Bear", weapon("Claw", edged=3, quality=0), strength=28)
    table = bout(person("Fighter", strength=20), bear, breakage=True)
    key = table.block(weapon="Claw", by="guard", heft=[6, 6, 6, 3, 3, 3])
    assert "Bear's Claw holds. Fighter's Sword breaks." in table.text(key)
    assert not table.has_sword(table.fighter)
