"""The AC penalty, the fall and the stumble."""

import pytest
from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets

STURDY = sheets.fighter(hp=500)


def commit(t):
    t.smash(15, share=100)
    assert t.ac(t.ogre) == 9


def step(t, method, *args):
    t.gm.run("(combat, method, args) => combat[method](...args)", t.combat, method, list(args))
    t.world.settle()


ENDINGS = {
    "first in the order": ("ogre", [], ["nextTurn"], "nextTurn"),
    "last in the order": ("fighter", ["nextTurn"], ["nextTurn"], "nextTurn"),
    "a round skipped": ("fighter", ["nextTurn"], ["nextRound"], "nextRound"),
    "rewound into its turn": ("ogre", [], ["nextTurn"], "previousTurn"),
    "rewound to before its turn": ("fighter", ["nextTurn"], [], "previousTurn"),
    "rewound a round": ("ogre", ["nextRound"], [], "previousTurn"),
    "the combat deleted": ("ogre", [], ["nextTurn"], "delete"),
}


@pytest.mark.parametrize("running", [True, False], ids=["server up", "server down"])
@pytest.mark.parametrize(("first", "before", "keeping", "ending"), ENDINGS.values(), ids=ENDINGS)
def test_the_penalty_ends_as_the_next_turn_starts(duel, first, before, keeping, ending, running):
    t = duel(STURDY, first=first)
    for method in before:
        t.turn(method)
    commit(t)
    if not running:
        t.server.stop()
    for method in keeping:
        step(t, method)
    t.gm.page.wait_for_timeout(100 if running else 900)
    assert t.ac(t.ogre) == 9
    step(t, ending)
    t.world.until(lambda: t.ac(t.ogre) == 17)


def test_alone_in_the_order_with_a_lagging_clock(duel):
    def alone(table):
        table.combat = table.world.add_combat(table.ogre)

    t = duel(STURDY, first=None, prepare=alone)
    commit(t)
    clock = t.world.hold(lambda write: write.type == "Setting", stage="commit", seconds=3)
    t.gm.run("(combat) => { combat.nextTurn(); }", t.combat)
    t.world.until(lambda: t.ac(t.ogre) == 17)
    clock.release()
    t.game.settle()
    commit(t)


def test_editing_initiative_neither_ends_nor_strands_the_penalty(duel):
    t = duel(STURDY, first="ogre")
    commit(t)
    t.turn()
    step(t, "setInitiative", t.gm.run("(token) => token.combatant.id", t.ogre), -5)
    t.game.settle()
    assert t.ac(t.ogre) == 9
    t.turn()
    assert t.ac(t.ogre) == 17


def test_penalties_do_not_stack_and_the_worst_applies(duel):
    t = duel(STURDY, first="ogre")
    for share, ac in ((50, 13), (100, 9), (50, 9)):
        t.smash(15, share=share)
        assert t.ac(t.ogre) == ac
        assert play.icons(t.gm, t.ogre) == [f"Thrown Weight (−{17 - ac} AC)"]


@pytest.mark.parametrize("change", ["delete()", "update({ 'system.active': false })"])
def test_a_penalty_already_ended_by_hand_raises_no_error(duel, change):
    t = duel(STURDY, first="ogre", generation=14)
    commit(t)
    t.gm.run(f"(token) => token.actor.items.find((item) => item.flags.heft).{change}", t.ogre)
    t.turn("nextRound")
    assert t.ac(t.ogre) == 17
    commit(t)
    assert [note for note in t.gm.notifications if note["type"] == "error"] == []


def test_outside_combat_the_penalty_lasts_a_round_of_game_time(duel):
    t = duel(STURDY, first=None)
    commit(t)
    for seconds, ac in ((5, 9), (1, 17)):
        t.gm.run("(seconds) => game.time.advance(seconds)", seconds)
        t.game.settle()
        assert t.ac(t.ogre) == ac


def test_of_three_unlinked_tokens_only_one_falls(duel):
    def pack(table):
        table.others = [table.add_ogre((9, 4)), table.add_ogre((8, 6))]

    t = duel(STURDY, first="ogre", prepare=pack)
    sidebar = t.world.stored(t.ogre_actor)
    t.smash(2, share=100, balance=[3])
    assert (t.ac(t.ogre), t.is_prone(t.ogre)) == (9, True)
    for token in t.others:
        assert (t.ac(token), t.is_prone(token)) == (17, False)
        assert t.results(t.smash(15, token=token)) == ["Hit"]
    assert t.world.stored(t.ogre_actor) == sidebar


def test_the_fallen_make_no_attack_of_opportunity_until_they_stand(duel):
    t = duel(STURDY, first="ogre")
    t.smash(2, share=100, balance=[3])
    t.turn()
    assert t.results(t.smash(19)) == ["Lost"]
    t.gm.run("(token) => token.actor.setCondition('prone', false)", t.ogre)
    assert t.results(t.smash(19)) == ["Hit"]


def charge_and_fall(t, to=(6, 4)):
    t.move(t.ogre, *to)
    return t.smash(2, share=100, balance=[3], charge=True)


def test_a_wall_stops_the_stumble(duel):
    def walled(table):
        table.world.update(table.fighter, {"x": 600, "y": 300})
        table.world.add_wall((9, 0), (9, 9))

    t = duel(first="ogre", ogre_at=(0, 4), prepare=walled)
    key = charge_and_fall(t)
    assert t.square(t.ogre) == (7, 4)
    assert "Stumbles on 5 ft" in t.text(key)


def test_with_no_free_square_the_token_falls_where_it_stands(duel):
    t = duel(first="ogre", ogre_at=(2, 4))
    key = charge_and_fall(t)
    assert t.square(t.ogre) == (6, 4)
    assert "Has no room to stumble" in t.text(key)


def test_with_the_gm_on_another_scene_the_card_gives_the_distance(duel):
    t = duel(sheets.fighter(weight="300 lb"), ogre_at=(16, 4))
    t.move(t.fighter, 14, 4)
    t.gm.view(t.world.add_scene("Elsewhere"))
    t.server.dice(1)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.locator(".heft-stakes").last.click()
    key = t.game.resolved(dialog.single([2]))
    assert t.square(t.fighter) == (14, 4)
    assert t.is_prone(t.fighter)
    assert "Stumbles on 15 ft (move the token by hand)" in t.text(key)


@pytest.mark.parametrize(
    ("grid", "words"),
    [({"distance": 1.5, "units": "m"}, "4.5 m"), ({"type": 0}, "15 ft")],
    ids=["metric", "no grid"],
)
def test_the_stumble_on_other_grids(duel, grid, words):
    t = duel(
        first="ogre",
        ogre_at=(0, 4),
        prepare=lambda table: table.world.update(table.world.scene, {"grid": grid}),
    )
    key = charge_and_fall(t)
    assert t.square(t.ogre) == (9, 4)
    assert f"Stumbles on {words}" in t.text(key)


def test_a_hidden_enemy_is_named_only_to_the_gm_and_one_out_of_reach_to_nobody(duel):
    def ambush(table):
        table.add_ogre((10, 4), name="Lurker", hidden=True)
        table.add_ogre((15, 4), name="Distant")
        table.add_ogre((8, 5), name="Flier", elevation=60)
        table.add_ogre((8, 2), name="Walled")
        table.world.add_wall((7, 4), (11, 4))

    t = duel(sheets.fighter(weight="300 lb"), prepare=ambush)
    t.turn("nextRound")
    t.server.dice(1)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.locator(".heft-stakes").last.click()
    key = t.game.resolved(dialog.single([2]))
    expect(t.game.card(t.gm, key)).to_contain_text("opportunity: Ogre, Lurker (hidden).")
    assert "opportunity: Ogre." in t.text(key)
    assert "Lurker" not in str(t.world.messages)
