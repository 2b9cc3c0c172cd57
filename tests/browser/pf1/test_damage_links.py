"""The system's own damage links, on an attack that was rolled while Heft was stopped."""

from tests.foundry.systems.pf1 import play, sheets


def test_a_link_counts_as_applied_only_for_its_own_hit_and_only_if_hit_points_change(duel):
    t = duel(sheets.fighter(sheets.longbow(), sheets.feat("Manyshot")), sheets.ogre(hp=200))
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    t.world.settle()
    dialog = play.open_dialog(t.player, t.fighter).set("manyshot")
    key = dialog.full({"d20": [15, 18], "d8": [3, 4, 6]})

    def click(row, **link):
        play.damage_link(t.gm, key, row, **link).click()
        t.world.settle()

    def applied():
        message = next(one for one in t.world.messages if one["_id"] == key)
        assert "used" not in message["flags"]["heft"]
        return sorted(message["flags"]["heft"].get("applied", ()))

    click(0)
    t.world.until(t.world.take_errors)  # The system throws when no token is selected.
    assert (applied(), t.hp(t.ogre)) == ([], 200)

    t.gm.select(t.ogre)
    click(2, half=True)
    assert (t.world.until(applied), t.hp(t.ogre)) == (["2"], 200 - 3)
    # Manyshot's arrow is part of the first attack.
    click(1)
    t.world.until(lambda: applied() == ["0", "2"])
    assert t.hp(t.ogre) == 200 - 3 - 4
