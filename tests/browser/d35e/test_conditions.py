"""What wounds cause and an undo ends, and what no write may change. The fighter's 10 deals 12."""

from tests.browser.d35e.duel import dummy, ogre
from tests.foundry.systems.d35e import actors, items, play

DYING = {"dying", "unconscious", "helpless"}


def defeated(t, token):
    return t.gm.run("(token) => token.combatant.defeated", token)


def test_a_skeleton_is_dead_and_defeated_at_0_until_somebody_heals_it(duel):
    t = duel(monster=dummy(hp=12, creature_type="undead"))
    key = t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (0, {"dead"})
    assert (t.effects(t.monster), defeated(t, t.monster)) == ({"dead"}, True)
    t.game.click(key, "Undo")
    assert (t.conditions(t.monster), t.effects(t.monster)) == (set(), set())
    assert not defeated(t, t.monster)

    t.swing(10)
    # The system would have it dying at −3.
    t.change(t.monster, "attributes.hp.value", -3)
    t.world.until(lambda: t.conditions(t.monster) == t.effects(t.monster) == {"dead"})
    t.change(t.monster, "attributes.hp.value", 4)
    t.world.until(lambda: not (defeated(t, t.monster) or t.effects(t.monster)))
    assert t.conditions(t.monster) == set()


def test_one_with_diehard_fights_on_below_0_unless_token_status_is_off(duel):
    t = duel(monster=actors.npc("Goblin", items.feat("Diehard"), hp=10, ac=16))
    first = t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-2, {"disabled"})
    t.change(t.monster, "attributes.hp.value", -1)
    t.world.until(lambda: t.conditions(t.monster) == t.effects(t.monster) == {"disabled"})
    t.game.type(first, "damage", 37)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-26, {"dead"})
    assert defeated(t, t.monster)
    t.game.click(first, "Undo")
    t.change(t.monster, "attributes.hp.value", 10)
    t.world.until(lambda: not t.conditions(t.monster))

    t.game.configure(token_status=False)
    key = t.swing(10)
    assert t.conditions(t.monster) == DYING
    t.game.click(key, "Undo")
    assert t.conditions(t.monster) == set()


def test_an_ogre_that_dies_with_its_penalty_on_stays_dead(duel):
    t = duel(monster=ogre(hp=2), first="monster")
    t.hud(t.gm, t.monster, "100%")
    [miss] = t.maul(1, balance=[1])
    t.turn()
    t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-10, {"dead", "prone"})

    t.turn()
    assert (t.item(t.monster, "Thrown Weight"), t.ac(t.monster)) == (None, 16)
    assert t.conditions(t.monster) == {"dead", "prone"}
    t.game.click(miss, "Undo")
    assert (t.conditions(t.monster), t.effects(t.monster)) == ({"dead"}, {"dead"})


def test_a_penalty_and_a_fall_leave_the_dead_dead_and_the_banished_banished(duel):
    gone, monster = {"dead": True, "banished": True}, ogre()
    monster["system"]["attributes"]["conditions"] |= gone
    t = duel(monster=monster, first="monster")
    t.change(t.monster, "attributes.conditions", gone)
    assert t.effects(t.monster) == set(gone)
    keys = []
    for share, d20, ac, fallen in (("50%", 15, 12, set()), ("100%", 1, 8, {"prone"})):
        t.hud(t.gm, t.monster, share)
        keys += t.maul(d20, balance=[1])
        assert (t.ac(t.monster), t.conditions(t.monster)) == (ac, {"dead", "banished"} | fallen)
    for key in reversed(keys):
        t.game.click(key, "Undo")
    assert (t.ac(t.monster), t.conditions(t.monster)) == (16, {"dead", "banished"})


def test_hits_on_a_corpse_and_their_undoing_leave_it_dead(duel):
    t = duel(monster=dummy(hp=9))
    play.give(t.gm, t.monster, items.stoneskin(10))
    t.change(t.monster, "attributes.conditions.dead", True)
    keys = []
    # The first empties the pool, and the second leaves as much as would leave the living dying.
    for left in (7, -5):
        keys.append(t.swing(10))
        t.game.click(keys[-1], "Approve")
        assert (t.hp(t.monster), t.conditions(t.monster)) == (left, {"dead"})
    for key, left in zip(reversed(keys), (7, 9), strict=True):
        t.game.click(key, "Undo")
        assert (t.hp(t.monster), t.conditions(t.monster)) == (left, {"dead"})
    assert t.effects(t.monster) == {"dead", "Stoneskin"}


def test_a_stable_creature_is_dying_again_only_while_a_lethal_wound_stands(duel):
    t = duel(monster=dummy(dr=[["10", "any"]]))
    t.change(t.monster, "attributes.hp.value", -1)
    t.change(t.monster, "attributes.conditions.stable", True)
    stable = {"stable", "unconscious", "helpless"}
    assert t.conditions(t.monster) == stable

    t.swing(14, fields={"nonLethal": True})
    assert (t.hp(t.monster, "nonlethal"), t.conditions(t.monster)) == (2, stable)
    key = t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-3, DYING)
    t.game.click(key, "Undo")
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-1, stable)


def test_undo_brings_back_the_dead_and_the_dying_but_wakes_no_sleeper(duel):
    t = duel(monster=dummy(hp=11))
    t.change(t.monster, "attributes.conditions.unconscious", True)
    first = t.swing(10)
    t.turn("nextRound")
    second = t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-13, {"dead", "unconscious", "helpless"})
    t.game.click(first, "Undo")
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-1, DYING)
    assert t.effects(t.monster) == DYING
    t.game.click(second, "Undo")
    assert (t.hp(t.monster), t.conditions(t.monster)) == (11, {"unconscious", "helpless"})


def test_one_killed_outright_is_dying_when_an_earlier_scratch_is_undone(duel):
    t = duel(monster=dummy(hp=10))
    scratch = t.swing(6)
    t.swing(10)
    assert (t.hp(t.monster), t.conditions(t.monster)) == (10 - 8 - 12, {"dead"})
    t.game.click(scratch, "Undo")
    assert (t.hp(t.monster), t.conditions(t.monster)) == (-2, DYING)


def test_undo_wakes_one_who_was_knocked_out(duel):
    t = duel(monster=dummy(hp=11))
    key = t.swing(14, fields={"nonLethal": True})
    assert t.conditions(t.monster) == {"unconscious", "helpless"}
    t.game.click(key, "Undo")
    assert (t.conditions(t.monster), t.ac(t.monster)) == (set(), 16)
