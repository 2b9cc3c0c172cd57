"""An attack rolled in Foundry comes back resolved."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game import card_id
from tests.foundry.systems.pf1 import play, sheets

HOSTILE_NAME = "<img src=x onerror=alert(1)> [[1d20]] @UUID[Actor.x] https://a.example"


@pytest.mark.parametrize("generation", [13, 14])
def test_a_longsword_hit_shows_on_both_pages_and_lands_once(duel, generation):
    t = duel(generation=generation)
    key = t.swing(9)

    # 19 against AC 17: base 4 + margin 2, and 4 for Strength.
    for tab in (t.gm, t.player):
        expect(t.game.card(tab, key).locator(".heft-result")).to_have_text("Hit")
        expect(t.game.card(tab, key).locator(".heft-damage")).to_have_text("10")
        expect(play.damage_link(tab, key)).to_have_count(0)
    assert t.hp(t.ogre) == 20
    assert t.world.stored(f"ChatMessage.{key}")["flags"]["core"] == {"canPopout": True}

    t.gm.reload()
    t.game.connected(t.gm)
    t.game.settle()
    assert t.hp(t.ogre) == 20
    assert len(t.world.messages) == 2


@pytest.mark.parametrize("generation", [13, 14])
def test_a_failed_charge_stumbles_falls_and_opens_the_guard(duel, generation):
    ogre = sheets.ogre(sheets.greatclub(), sheets.natural("Bite"))
    t = duel(ogre=ogre, first="ogre", ogre_at=(0, 4), generation=generation)
    t.turn("nextRound")
    t.move(t.ogre, 6, 4)
    charge = t.smash(2, share=100, balance=[5], charge=True)

    # Half of 30 ft, through the fighter's square to the free ones behind it.
    assert t.square(t.ogre) == (9, 4)
    assert t.is_prone(t.ogre)
    assert play.armor_class(t.gm, t.ogre) == {"normal": 9, "touch": 0, "flatFooted": 9}
    text = t.text(charge)
    assert "Balance 4 against DC 15 (rolled 5): falls" in text
    assert "Stumbles on 15 ft" in text
    assert "May take an attack of opportunity: Fighter." in text

    assert t.results(t.smash(19, item="Bite")) == ["Lost"]
    assert t.hp(t.fighter) == 50

    # 12 would miss AC 17. Against 17 − 8, − 4 prone and − 2 for the charge, the margin is 9.
    t.turn()
    reply = t.swing(2)
    assert t.hp(t.ogre) == 30 - (8 + 4)
    expect(t.game.card(t.gm, reply)).to_contain_text("9 margin")

    t.turn()
    assert t.ac(t.ogre) == 17


@pytest.mark.parametrize(
    ("mode", "readers"),
    [
        ("publicroll", {"gm", "player", "other"}),
        ("gmroll", {"gm", "player"}),
        ("blindroll", {"gm"}),
        ("selfroll", {"player"}),
    ],
)
def test_the_card_is_as_private_as_its_roll(duel, mode, readers):
    t = duel(prepare=lambda table: table.world.add_user("other"))
    tabs = {"gm": t.gm, "player": t.player, "other": t.world.open("other")}
    own_mode = "blindroll" if mode == "publicroll" else "publicroll"
    t.gm.run("(mode) => game.settings.set('core', 'rollMode', mode)", own_mode)
    key = t.game.resolved(play.attack(t.player, t.fighter, dice={"d20": [9, 2]}, mode=mode))

    assert {name for name, tab in tabs.items() if tab.message(card_id(key)).count()} == readers
    assert t.hp(t.ogre) == 20


def test_revealing_a_roll_reveals_its_card(duel):
    t = duel()
    key = t.game.resolved(play.attack(t.player, t.fighter, dice={"d20": [9, 2]}, mode="blindroll"))
    t.gm.run("(id) => game.messages.get(id).update({ whisper: [], blind: false })", key)
    expect(t.game.card(t.player, key)).to_be_visible()


def test_players_get_the_working_only_against_their_own(duel):
    t = duel()
    ours = t.swing(9)
    t.turn()
    theirs = t.smash(13)

    stored = next(message for message in t.world.messages if message["_id"] == card_id(ours))
    assert "margin" not in str(stored)
    # As a figure of its own: a token's random id may hold those digits.
    assert not re.search(r"\b17\b", stored["content"])
    expect(t.game.card(t.gm, ours)).to_contain_text("2 margin")
    assert "2 margin" in t.text(theirs)
    expect(t.game.card(t.player, ours).locator("button, input")).to_have_count(0)


def test_a_name_stays_text(duel):
    def rename(table):
        table.world.update(table.ogre, {"name": HOSTILE_NAME})

    t = duel(prepare=rename)
    key = t.swing(9)
    expect(t.game.card(t.gm, key).locator("footer")).to_be_visible()
    for tab in (t.gm, t.player):
        card = t.game.card(tab, key)
        assert card.locator(".heft-who strong").last.text_content() == HOSTILE_NAME
        expect(card.locator("img, a")).to_have_count(0)


def test_with_the_server_stopped_the_systems_own_card_works(duel):
    t = duel()
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    key = play.open_dialog(t.player, t.fighter).single([9, 3])

    expect(t.player.message(key)).to_contain_text("Heft is away.")
    expect(t.gm.page.locator("#heft-status")).to_have_text("Heft is away")
    t.gm.select(t.ogre)
    play.damage_link(t.gm, key).click()
    t.world.until(lambda: t.hp(t.ogre) == 30 - (3 + 4))


def test_an_unidentified_weapon_keeps_its_secret(duel):
    unknown = {"identified": False, "unidentified": {"name": "Old club"}}
    t = duel(ogre=sheets.ogre(sheets.weapon("Club of Smiting", system=unknown)), first="ogre")
    text = t.text(t.smash(15))
    assert "Old club" in text
    assert "Smiting" not in text
