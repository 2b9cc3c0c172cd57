"""The defences that are a choice, and a lance's charge. The ogre's greatclub is +8."""

from playwright.sync_api import expect

from tests.browser.d35e.duel import fighter
from tests.foundry.systems.d35e import items, play

DODGE = items.feat("Dodge", combatChanges=[["defenseOptional", "", "", "featAC", "1"]])


def press(t, name):
    t.hud(t.player, t.fighter, "Heft")
    button = t.player.page.locator(".heft-marks").get_by_role("button", name=name)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    t.player.page.keyboard.press("Escape")


def test_a_player_dodges_one_foe_and_defends_until_their_next_turn(duel):
    t = duel(fighter(items.longsword(), DODGE))
    press(t, "Dodge")
    press(t, "Total defence +4")
    t.turn()
    assert t.results(*t.maul(14), *t.maul(15)) == ["Miss", "Hit"]
    t.turn()
    t.turn()
    assert t.results(*t.maul(10), *t.maul(11)) == ["Miss", "Hit"]


def test_a_spirited_charge_with_a_lance_deals_triple(duel):
    lance = items.weapon("Lance", "1d8", "P")
    t = duel(fighter(lance, items.feat("Spirited Charge"), weight="150 lb"))
    controls = t.dialog(t.player, t.fighter, "Lance", d20=[12])
    controls.get_by_role("button", name="Mounted").click()
    play.answer(t.player, {"charge": True})
    t.answered(t.player)
    assert t.hp(t.monster) == 100 - 3 * (8 + 4)
