"""A player's script in D&D 3.5, which has marks of its own. The ogre's greatclub is +8."""

from tests.browser.d35e.duel import fighter
from tests.browser.d35e.test_marks import DODGE
from tests.browser.macros import call, hooks_called, listen, run_example
from tests.foundry.systems.d35e import items

DODGE_IT = """(token, foe) => game.modules.get("heft").api
  .mark(token, { dodge: foe, total_defence: true }).then(() => "marked", ({ code }) => code)"""


def test_a_player_declares_dodges_a_foe_that_they_target_and_hears_of_each_attack(duel):
    t = duel(fighter(items.longsword(), DODGE))
    listen(t.player)
    t.player.select(t.fighter)
    run_example(t.player, "declare")
    assert call(t.player, "stakes", t.fighter)[-1]["bonus"] == 2
    # 8 + 10 just meets AC 16 with cover: a base of 4, +4 for Strength and +2 for the weight.
    t.swing(8)
    assert t.hp(t.monster) == 100 - 10

    unseen = t.add_monster((2, 2))
    t.game.settle()
    assert t.player.run(DODGE_IT, t.fighter, unseen) == "invalid"
    assert t.player.run(DODGE_IT, t.fighter, t.monster) == "marked"
    t.turn()
    # AC 18, less 8 for the weight, +1 for Dodge and +4 for total defence.
    t.maul(6)
    (last,) = t.maul(7)
    calls = hooks_called(t.player, f"id === '{last}'")
    assert [one["attacks"][0]["result"] for one in calls] == ["hit", "miss", "hit"]
