"""Who takes each attack. Heft guesses nothing."""

import pytest
from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets


def with_second_ogre(table):
    table.second = table.add_ogre((9, 4), name="Ogre 2")


def choose(tab, card, label, line):
    card.locator(".heft-line").nth(line).get_by_role("button", name=label, exact=True).click()


def test_only_the_rollers_target_is_damaged(duel):
    def more(table):
        with_second_ogre(table)
        table.third = table.add_ogre((8, 6))

    t = duel(prepare=more)
    t.gm.select(t.second)
    t.gm.target(t.third)
    t.swing(9)
    assert [t.hp(token) for token in (t.ogre, t.second, t.third)] == [20, 30, 30]
    assert t.world.stored(t.ogre_actor)["system"]["attributes"]["hp"]["offset"] == 0


@pytest.mark.imitation_only("before 11.10 the system throws on Foundry 13 as it clears targets")
def test_the_attack_keeps_its_target_when_the_system_clears_targets(duel):
    t = duel()
    t.player.run("() => game.settings.set('pf1', 'clearTargetsAfterAttack', true)")
    t.swing(9)
    assert t.player.run("() => game.user.targets.size") == 0
    assert t.hp(t.ogre) == 20


def test_attacks_left_over_wait_for_the_roller_to_choose(duel):
    t = duel(ogre=sheets.ogre(hp=9), prepare=with_second_ogre)
    key = t.full_attack(9, 12)
    assert t.results(key) == ["Hit", "No target"]
    assert "Ogre drops." in t.text(key)
    assert t.hp(t.ogre) == -1

    t.player.target(t.second)
    choose(t.player, t.game.card(t.player, key), "My target", 1)
    t.world.until(lambda: t.hp(t.second) == 1)
    t.game.settle()
    assert t.results(key) == ["Hit", "Hit"]
    assert "ruling" not in t.text(key)


def test_a_target_at_exactly_0_takes_the_next_attack(duel):
    t = duel(ogre=sheets.ogre(hp=10))
    assert t.results(t.full_attack(9, 12)) == ["Hit", "Hit"]
    assert t.hp(t.ogre) == -8


def test_nonlethal_above_hit_points_drops_the_target(duel):
    t = duel(sheets.fighter(sheets.sap()), sheets.ogre(hp=12, nonlethal=6))
    assert t.results(t.full_attack(7, 12)) == ["Hit", "No target"]


def test_with_several_targets_each_attack_is_assigned_or_discarded(duel):
    def more(table):
        with_second_ogre(table)
        table.world.add_user("other")

    t = duel(prepare=more)
    other = t.world.open("other")
    t.player.target(t.ogre, t.second)
    key = t.full_attack(9, 12)
    assert t.results(key) == ["No target", "No target"]
    expect(t.game.card(other, key).locator("button")).to_have_count(0)

    choose(t.player, t.game.card(t.player, key), "Ogre 2", 0)
    t.world.until(lambda: t.hp(t.second) == 20)
    t.game.settle()
    t.game.click(key, "Discard", line=1)
    assert t.results(key) == ["Hit", "Discarded"]
    assert t.hp(t.ogre) == 30


def test_an_attack_without_a_target_causes_no_penalty_or_fall(duel):
    t = duel(first="ogre")
    t.gm.target()
    key = t.smash(2, share=100, balance=[1])
    assert (t.ac(t.ogre), t.is_prone(t.ogre)) == (17, False)

    t.gm.target(t.fighter)
    t.game.click(key, "My target")
    assert (t.ac(t.ogre), t.is_prone(t.ogre)) == (9, True)


def test_a_later_roll_does_not_go_on_into_one_whom_this_turn_dropped(duel):
    t = duel(
        sheets.fighter(hp=5), sheets.ogre(sheets.greatclub(), sheets.natural("Bite")), first="ogre"
    )
    t.smash(11)
    down = t.hp(t.fighter)
    assert t.results(t.smash(15, item="Bite")) == ["No target"]
    assert t.hp(t.fighter) == down < 0


def test_a_players_forged_flags_get_them_nothing(duel):
    t = duel()
    honest = t.swing(9)
    stamp = next(m for m in t.world.messages if m["_id"] == honest)["flags"]["heft"]["stamp"]
    post = """async (stamp) =>
      (await ChatMessage.create({ content: "x", flags: { heft: { stamp } } })).id"""

    attack = stamp["attack"]
    endless = attack["bypass"] | {"enhancementBonus": 10**12}
    forgeries = [
        ("only from a creature's owner", {"attacker": t.ogre.uuid, "targets": [t.fighter.uuid]}),
        ("is unknown to this version", {"declared": [{"ac": 1}]}),
        ("cover bonus cannot be less than 0", {"declared": [{"cover": -10}]}),
        ("is unknown to this version", {"attack": attack | {"ac": 1}}),
        ("cannot be more than 100", {"attack": attack | {"bypass": endless}}),
        ("cannot find the attacker", {"attacker": "Actor.nobody0000000000"}),
        ("is not a function", {"targets": 7}),
    ]
    for why, forged in forgeries:
        key = t.player.run(post, {**stamp, **forged})
        expect(t.player.message(key)).to_contain_text(why)

    # Nor can they rule on an attack, send it again, or move one that has a target.
    emit = "(request) => game.socket.emit('module.heft', request)"
    for action in ("undo", "rule", "assign", "constructor"):
        t.player.run(emit, {"action": action, "key": honest, "index": 0, "target": t.fighter.uuid})
    reset = "(id) => game.messages.get(id).update({ 'flags.heft.owned': false })"
    t.player.run(reset, honest)
    t.game.settle()
    assert (t.hp(t.ogre), t.hp(t.fighter)) == (20, 50)


def test_another_player_cannot_assign_an_attack(duel):
    t = duel(prepare=lambda table: table.world.add_user("other"))
    other = t.world.open("other")
    t.player.target()
    key = t.swing(9)
    request = {"action": "assign", "key": key, "index": 0, "target": t.ogre.uuid}
    ask = """async (request) => {
      const { askLeaseHolder } = await import("/modules/heft/module/foundry/relay.js");
      return askLeaseHolder(request).then(() => "Done", ({ message }) => message);
    }"""
    assert other.run(ask, request).startswith("Only the roller")
    assert t.hp(t.ogre) == 30
    assert t.player.run(ask, request) == "Done"
    t.world.until(lambda: t.hp(t.ogre) == 20)
    assert play.damage_link(t.player, key).count() == 0


def test_a_forged_penalty_does_not_make_a_character_unreadable(duel):
    t = duel(first="ogre")
    buff = sheets.buff("Forged") | {"flags": {"heft": {"penalty": {"value": 0.5, "expiry": {}}}}}
    t.player.run("(t, buff) => t.actor.createEmbeddedDocuments('Item', [buff])", t.fighter, buff)
    t.smash(11)
    assert t.hp(t.fighter) == 50 - 15
