"""Attacks that are rolled while Heft is stopped, and applied afterwards."""

from tests.foundry.systems.pf1 import play, sheets


def test_apply_meets_the_ac_at_the_roll_and_outlives_the_attacker(duel):
    t = duel(sheets.fighter(hp=200), first="ogre")
    t.smash(15, share=100)
    hurt = t.hp(t.fighter)
    t.turn()
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))

    # 12 to hit: a margin of 3 over the ogre's AC of 9, and a miss once the penalty has ended.
    play.open_dialog(t.player, t.fighter).single([2])
    t.gm.run("(combat) => combat.nextTurn()", t.combat)
    t.world.until(lambda: t.ac(t.ogre) == 17)
    gone = t.add_ogre((9, 4))
    t.world.settle()
    play.open_dialog(t.gm, gone).full({"d20": [11]})
    t.world.delete(gone)
    t.gm.reload()

    t.server.start()
    t.game.connected(t.gm)
    t.game.settle()
    t.server.post(f"/w/{t.game.world_id}/returned/apply", {})
    t.world.until(lambda: t.hp(t.fighter) < hurt)
    t.game.settle()
    assert (t.hp(t.ogre), t.hp(t.fighter)) == (30 - (4 + 3 + 4), hurt - (8 + 7))
