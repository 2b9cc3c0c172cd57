"""A player's script in HârnMaster, which has bracing and no marks."""

from tests.browser.hm3.bout import wiry
from tests.browser.macros import call, hooks_called, listen


def test_a_player_braces_by_script_and_hears_of_the_impact(bout):
    t = bout(wiry())
    listen(t.player)
    assert call(t.player, "stakes", t.fighter) == [
        {"brace": brace, "modifier": "+1d10", "unbraced": "+1d4"} for brace in ("lean", "hold")
    ]
    assert call(t.gm, "stakes", t.guard) == []
    assert call(t.gm, "declare", t.guard, {"brace": "lean"}).startswith("not_offered")
    assert call(t.player, "declare", t.fighter, {"cover": 2}).startswith("not_offered")
    assert call(t.player, "mark", t.fighter).startswith("not_offered: Marks do not apply in")

    assert call(t.player, "declare", t.fighter, {"brace": "lean"})["brace"] == "lean"
    key = t.strike(3, 3, heft=[10])
    t.game.type(key, "impact", 9)
    # Rolling the injury changes the system's card, and not the attack.
    assert t.injure(key) == 9
    miss = t.strike(heft=[1, 1, 1])
    calls = hooks_called(t.player, f"id === '{miss}'")
    assert [(one["event"], one["attacks"][0]["damage"]) for one in calls] == [
        ("Landed", 5 + 3 + 3 + 10),
        ("Changed", 9),
        ("Landed", None),
    ]
