"""Pairing, the lease, and play going on whatever happens to Heft."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.game import Game, card_id
from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.world import GAMEMASTER
from tests.server import Server


def is_hit_point_write(write):
    return "offset" in str(write.data)


def test_pairing_takes_the_code_once_and_as_people_type_it(new_game):
    game = new_game()
    gm = game.open_gm(pair=False)
    expect(gm.page.locator("#heft-status")).to_have_text("Pair Heft")
    game.pair(gm, "AAA-AAA")
    expect(gm.page.locator("#heft-connection")).to_contain_text("That is not the code")
    expect(gm.page.locator("#heft-status")).to_have_text("Pair Heft")
    pasted = f" {game.server.address}/setup?world=x#step-pair "
    gm.run("(address) => game.settings.set('heft', 'address', address)", pasted)

    game.pair(gm, f" {game.server.pairing_code().lower().replace('-', ' ')} ")
    game.connected(gm)
    gm.reload()
    game.connected(gm)
    token = gm.run("() => game.settings.get('heft', 'token')")
    game.server.stop()
    assert token not in str(game.world.snapshot()) + game.server.output


def test_players_never_dial_heft(duel):
    t = duel()
    sockets = []
    t.player.page.on("websocket", lambda socket: sockets.append(socket.url))
    t.player.reload()
    t.player.target(t.ogre)
    t.swing(9)
    assert sockets
    assert not [url for url in sockets if str(t.server.port) in url]
    expect(t.player.page.locator("#heft-status")).to_have_count(0)


@pytest.mark.parametrize(
    "origin", [{}, {"https": True}, {"lan": True}], ids=["http", "https", "lan"]
)
def test_heft_dials_exactly_the_configured_address(duel, origin):
    t = duel(**origin)
    sockets = []
    t.gm.page.on("websocket", lambda socket: sockets.append(socket.url))
    t.gm.reload()
    t.game.connected(t.gm)
    t.game.settle()
    assert [url for url in sockets if url.startswith(f"ws://127.0.0.1:{t.server.port}/")]
    t.swing(9)
    assert t.hp(t.ogre) == 20


@pytest.mark.parametrize("fault", ["refused", "throws"])
def test_one_message_says_what_to_check(new_game, fault):
    game = new_game()
    game.server.stop()
    gm = game.open_gm(pair=False)
    if fault == "throws":
        gm.page.add_init_script(
            """const Real = WebSocket;
            globalThis.WebSocket = class extends Real { constructor(url, ...rest) {
              if (String(url).includes("EIO")) throw new DOMException("insecure", "SecurityError");
              super(url, ...rest);
            } };"""
        )
        gm.reload()
    game.world.until(lambda: gm.notifications)
    gm.page.wait_for_timeout(3000)
    (notice,) = gm.notifications
    assert f"Heft is not answering at {game.server.address}" in notice["text"]


def test_heft_can_start_after_foundry(duel):
    t = duel()
    t.server.stop()
    t.gm.reload()
    missed = play.open_dialog(t.player, t.fighter).single([9])
    t.server.start()
    t.game.connected(t.gm)
    t.game.settle()
    t.swing(9)
    assert t.game.claim(missed) == "returned"
    assert t.hp(t.ogre) == 20


def test_a_combat_that_starts_without_heft_gets_a_notice(duel):
    t = duel(first=None)
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    combat = t.world.add_combat(t.fighter, t.ogre, started=False)
    t.gm.run("(combat) => combat.startCombat()", combat)
    t.world.until(lambda: any("started without Heft" in n["text"] for n in t.gm.notifications))


def test_a_server_that_dies_between_request_and_answer(duel):
    t = duel()
    t.server.freeze()
    key = play.open_dialog(t.player, t.fighter).single([9])
    t.server.kill()
    expect(play.damage_link(t.gm, key)).to_have_count(1)
    t.server.start()
    t.game.connected(t.gm)
    t.game.settle()
    assert (t.game.claim(key), t.hp(t.ogre)) == ("returned", 30)


def test_a_late_answer_never_takes_a_returned_attack_back(duel):
    t = duel()
    t.server.freeze()
    key = play.open_dialog(t.player, t.fighter).single([9])
    expect(play.damage_link(t.player, key)).to_have_count(1, timeout=10_000)
    t.server.thaw()
    t.game.connected(t.gm)
    t.game.settle()
    assert (t.game.claim(key), t.hp(t.ogre)) == ("returned", 30)


def test_with_no_gm_the_systems_card_works_at_once(duel):
    t = duel()
    t.gm.close()
    t.player.until("() => !game.users.activeGM")
    key = play.open_dialog(t.player, t.fighter).single([9])
    assert t.game.claim(key) == "returned"


@pytest.mark.parametrize("fault", ["reload", "kill"])
def test_a_hit_whose_receipt_was_lost_lands_once(duel, fault):
    t = duel(ogre=sheets.ogre(dr=[sheets.resist(5)]))
    written = t.world.hold(is_hit_point_write)
    key = play.open_dialog(t.player, t.fighter).single([15])
    written.wait()
    if fault == "reload":
        t.gm.reload()
    else:
        t.server.kill()
        t.server.start()
    written.release()
    t.game.resolved(key)
    assert t.hp(t.ogre) == 30 - 7
    t.game.click(key, "Undo")
    assert t.hp(t.ogre) == 30


def test_a_tab_that_lost_foundry_lands_nothing_until_it_is_reloaded(duel):
    t = duel()
    t.gm.go_offline()
    t.world.update(t.ogre, {"delta.system.attributes.hp.offset": -5})
    t.gm.go_online()
    expect(t.gm.page.locator("#heft-status")).to_have_text("Heft needs a reload")
    t.world.until(lambda: not t.world.setting("heft.desk"))
    assert t.game.claim(play.attack(t.player, t.fighter, dice={"d20": [9]})) == "returned"

    t.gm.reload()
    t.game.connected(t.gm)
    t.player.until("() => game.settings.get('heft', 'desk')")
    t.game.settle()
    t.game.resolved(play.attack(t.player, t.fighter, dice={"d20": [9]}))
    assert t.hp(t.ogre) == 30 - 5 - 10


def test_a_hit_that_a_new_tab_cannot_confirm_goes_to_the_gm(duel):
    t = duel()
    written = t.world.hold(is_hit_point_write, stage="commit")
    key = play.open_dialog(t.player, t.fighter).single([9])
    written.wait()
    t.gm.reload()
    t.game.resolved(key)
    card = t.game.card(t.gm, key)
    expect(card).to_contain_text("The damage may not have landed")

    # The old tab's write arrives after all. Retrying finds its receipt.
    written.release()
    t.world.until(lambda: t.hp(t.ogre) == 20)
    card.get_by_role("button", name="Retry").click()
    expect(card).not_to_contain_text("may not have landed")
    t.game.settle()
    assert t.hp(t.ogre) == 20


@pytest.mark.parametrize("fault", ["close", "freeze"])
def test_two_gms_and_three_tabs_answer_once(duel, fault):
    t = duel(
        sheets.fighter(weight="300 lb"),
        ogre_at=(13, 2),
        prepare=lambda table: table.world.add_user("second gm", GAMEMASTER),
    )
    second_tab, _ = t.game.open_gm(), t.game.open_gm("second gm")
    t.move(t.fighter, 12, 4)
    t.server.dice(1, 20)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.locator(".heft-stakes").last.click()
    t.game.resolved(dialog.single([2]))
    assert len(t.world.messages) == 2
    assert (t.square(t.fighter), t.ac(t.fighter), t.is_prone(t.fighter)) == ((14, 4), 10, True)
    assert t.server.script.read_text() == "20"

    t.turn("nextRound")
    first = t.gm
    getattr(first, fault)()
    t.gm = t.game.gm = second_tab
    second_tab.until(
        "async () => (await import('/modules/heft/module/gm/lease-holder.js')).holdsLease()",
        timeout=20,
    )
    key = play.open_dialog(t.player, t.fighter).single([13])
    if fault == "freeze":
        t.world.until(lambda: t.game.claim(key))
        first.thaw()
    t.game.resolved(key)
    assert len(t.world.messages) == 4
    assert t.hp(t.ogre) == 20


def test_no_stale_attack_moves_a_token_later(duel):
    t = duel(first="ogre", ogre_at=(0, 4))
    t.move(t.ogre, 6, 4)
    t.server.dice(1)
    penalty = t.world.hold(lambda write: write.type == "Item")
    dialog = play.open_dialog(t.gm, t.ogre)
    dialog.form.locator(".heft-stakes").last.click()
    key = dialog.full({"d20": [2]})
    penalty.wait()
    t.server.kill()
    penalty.release()
    t.gm.run("(combat) => combat.nextTurn()", t.combat)
    t.server.start()
    t.game.resolved(key)
    assert t.square(t.ogre) == (6, 4)
    assert "move the token by hand" in t.text(key)


@pytest.mark.parametrize(("dice_take", "earliest"), [(1.5, 1.4), ("never", 2.5)])
def test_the_result_waits_for_dice_so_nice_but_not_for_ever(duel, dice_take, earliest):
    t = duel(dice_so_nice=dice_take)
    dialog = play.open_dialog(t.player, t.fighter)
    rolled = time.monotonic()
    key = dialog.single([9])
    t.world.until(lambda: t.hp(t.ogre) == 20)
    assert time.monotonic() - rolled > earliest
    expect(t.player.message(card_id(key))).to_be_visible()


def test_a_deleted_target_is_reported_and_can_be_dismissed(duel):
    t = duel()
    claimed = t.world.hold(lambda write: "'owned': True" in str(write.data))
    key = play.open_dialog(t.player, t.fighter).single([9])
    claimed.wait()
    t.world.delete(t.ogre)
    claimed.release()
    t.game.resolved(key)
    card = t.game.card(t.gm, key)
    expect(card).to_contain_text("The damage did not land. The token or actor no longer exists.")
    card.get_by_role("button", name="Dismiss").click()
    expect(card).not_to_contain_text("did not land")


def test_an_unsupported_system_gets_one_notice_and_nothing_else(new_game):
    game = new_game(None)
    gm = game.open_gm(pair=False)
    game.world.until(lambda: gm.notifications)
    (notice,) = gm.notifications
    assert "does not support the game system" in notice["text"]
    assert game.world.setting("heft.uid") is None
    expect(gm.page.locator("#heft-status")).to_have_count(0)


def test_an_attack_that_heft_took_and_could_not_finish_says_so(duel):
    t = duel()
    claimed = t.world.hold(lambda write: "'owned': True" in str(write.data))
    key = play.open_dialog(t.player, t.fighter).single([9])
    claimed.wait()
    t.server.kill()
    claimed.release()
    expect(t.gm.message(key)).to_contain_text("Do not apply it by hand")
    t.server.start()
    t.game.resolved(key)
    expect(t.gm.message(key)).not_to_contain_text("by hand")
    assert t.hp(t.ogre) == 20


def test_two_gms_with_a_heft_each_land_a_hit_once(duel, tmp_path):
    t = duel(prepare=lambda table: table.world.add_user("second gm", GAMEMASTER))
    rival = Game(t.world, Server(tmp_path / "rival").start())
    try:
        second = rival.open_gm("second gm", pair=False)
        rival.pair(second, rival.server.pairing_code())
        t.world.until(lambda: "standing by" in str(second.notifications))
        expect(second.page.locator("#heft-status")).to_have_text("Heft is standing by")
        t.swing(9)
        assert t.hp(t.ogre) == 20

        t.gm.close()
        t.gm, t.game = second, rival
        rival.connected(second)
        t.world.until(
            lambda: t.world.setting("heft.desk").startswith(t.world.users["second gm"].id)
        )
        t.swing(9)
        assert t.hp(t.ogre) == 10
    finally:
        rival.server.stop()
