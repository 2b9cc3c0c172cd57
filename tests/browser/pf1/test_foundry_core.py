"""Heft's writes on scene levels, across regions, and in a chat log that is ordered by time."""

import pytest

from tests.browser.game import card_id

# The ogre charges from square 0 to 6, misses, and stumbles 15 ft on through the fighter.
CHARGED_TO, WHOLE_STUMBLE = (6, 4), (9, 4)
# Its centre crosses into this at the stumble's first step.
REGION = {"shapes": [{"type": "rectangle", "x": 750, "y": 0, "width": 900, "height": 900}]}


def charge_and_fall(t):
    t.move(t.ogre, *CHARGED_TO)
    return t.smash(2, share=100, balance=[3], charge=True)


@pytest.mark.parametrize(("walled", "end"), [("ground", WHOLE_STUMBLE), ("loft", CHARGED_TO)])
def test_a_stumble_meets_only_what_is_on_its_own_level(duel, walled, end):
    def build_loft(table):
        world = table.world
        levels = {name: world.create("Level", {}, world.scene).id for name in ("ground", "loft")}
        for token in (table.fighter, table.ogre):
            world.update(token, {"level": levels["loft"]})
        table.add_ogre(WHOLE_STUMBLE, level=levels["ground"])
        world.add_wall((9.5, 0), (9.5, 9), levels=[levels[walled]])

    t = duel(first="ogre", ogre_at=(0, 4), prepare=build_loft, generation=14)
    key = charge_and_fall(t)
    assert t.square(t.ogre) == end
    assert ("Has no room to stumble" in t.text(key)) == (end == CHARGED_TO)


@pytest.mark.parametrize(("trap", "end", "feet"), [(False, WHOLE_STUMBLE, 15), (True, (7, 4), 5)])
def test_a_stumble_into_a_region_is_recorded_whole_and_undone(duel, trap, end, feet):
    t = duel(first="ogre", ogre_at=(0, 4))
    t.move(t.ogre, *CHARGED_TO)
    t.world.create("Region", REGION, t.world.scene)
    if trap:
        t.gm.run("() => Hooks.once('moveToken', (token) => token.pauseMovement())")
    key = t.smash(2, share=100, balance=[3], charge=True)
    assert t.square(t.ogre) == end
    assert f"Stumbles on {feet} ft" in t.text(key)

    t.game.click(key, "Undo")
    assert t.square(t.ogre) == CHARGED_TO


def test_the_card_is_below_the_attack_of_a_player_whose_clock_is_fast(duel):
    t = duel()
    t.player.close()
    t.player = t.world.open("player", clock=90)
    t.player.target(t.ogre)
    key = t.swing(15)
    for tab in (t.gm, t.player):
        drawn = tab.chat.evaluate_all("(all) => all.map((one) => one.dataset.messageId)")
        assert drawn[-2:] == [key, card_id(key)]
