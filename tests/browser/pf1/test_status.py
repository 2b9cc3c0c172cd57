"""Disabled, dying, dead and defeated on the token. The fighter's 11 deals 12."""

from tests.foundry.systems.pf1 import play, sheets

WOUNDS = {"disabled", "dying", "stable", "dead"}
DEAD = {"dead", "defeated"}
SET_HP = "(token, value) => token.actor.update({ 'system.attributes.hp.value': value })"
SET = "(token, id) => token.actor.setCondition(id, true)"
ADD_EFFECT = "({ actor }, data) => actor.createEmbeddedDocuments('ActiveEffect', [data])"
IS_DEFEATED = "(token) => token.combatant.defeated"


def status(t, token):
    shown = WOUNDS.intersection(play.conditions(t.gm, token))
    return shown | {"defeated"} if t.gm.run(IS_DEFEATED, token) else shown


def becomes(t, token, expected):
    t.world.until(lambda: status(t, token) == expected)


def test_a_goblin_at_minus_26_is_dead_and_its_status_follows_undo_and_healing(duel):
    t = duel(ogre=sheets.ogre(hp=30), prepare=lambda table: table.add_ogre((12, 4)))
    before = len(t.world.writes)
    t.swing(11)
    assert not [w for w in t.world.writes[before:] if w.type in ("ActiveEffect", "Combatant")]

    t.set_hp(t.ogre, -14)
    assert status(t, t.ogre) == set()
    t.set_hp(t.ogre, 12)
    t.swing(11)
    assert (t.hp(t.ogre), status(t, t.ogre)) == (0, {"disabled"})
    key = t.swing(11)
    t.game.type(key, "damage", 26)
    assert (t.hp(t.ogre), status(t, t.ogre)) == (-26, DEAD)
    assert not t.world.stored(t.ogre_actor)["effects"]
    t.game.type(key, "damage", 9)
    assert (t.hp(t.ogre), status(t, t.ogre)) == (-9, {"dying"})

    # It follows the hit points with Heft stopped, and once, though the GM has two tabs open.
    t.server.stop()
    second = t.world.open("gm")
    second.page.locator("#heft-status").wait_for()
    before = len(t.world.writes)
    second.run(SET_HP, t.ogre, -10)
    becomes(t, t.ogre, DEAD)
    assert [w.type for w in t.world.writes[before:]].count("Combatant") == 1
    t.gm.run(SET_HP, t.ogre, 1)
    becomes(t, t.ogre, set())


def test_a_skeleton_is_dead_at_0_unless_the_setting_is_off(duel):
    t = duel(ogre=sheets.ogre(hp=12, creatureTypes=["undead"]))
    t.set_hp(t.ogre, 12)
    key = t.swing(11)
    assert (t.hp(t.ogre), status(t, t.ogre)) == (0, DEAD)
    # As another module would, at the same moment.
    t.gm.run(ADD_EFFECT, t.ogre, {"name": "Dead", "statuses": ["dead"]})
    t.game.click(key, "Undo")
    assert (t.hp(t.ogre), status(t, t.ogre)) == (12, set())

    t.game.configure(token_status=False)
    t.swing(11)
    assert (t.hp(t.ogre), status(t, t.ogre)) == (0, set())


def test_a_player_heals_their_own_and_undo_leaves_what_the_gm_set(duel):
    t = duel(sheets.fighter(hp=14), sheets.ogre(sheets.natural("Slam", "1d2")), first="ogre")
    t.set_hp(t.fighter, 7)
    t.smash(15)
    assert (t.hp(t.fighter), status(t, t.fighter)) == (7 - 8, {"dying"})
    t.player.run(SET_HP, t.fighter, 0)
    becomes(t, t.fighter, {"disabled"})
    t.player.run(SET_HP, t.fighter, -2)
    becomes(t, t.fighter, {"dying"})

    stabilise = "({ actor }) => actor.setConditions({ dying: false, stable: true })"
    t.gm.run(stabilise, t.fighter)
    t.turn("nextRound")
    key = t.smash(15)
    assert status(t, t.fighter) == DEAD
    t.game.click(key, "Undo")
    assert (t.hp(t.fighter), status(t, t.fighter)) == (-2, {"stable"})

    t.set_hp(t.fighter, 7)
    key = t.smash(15)
    t.gm.run(SET, t.fighter, "dead")
    t.game.click(key, "Undo")
    assert (t.hp(t.fighter), status(t, t.fighter)) == (7, {"dead"})
