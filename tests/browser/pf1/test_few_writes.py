"""What Heft writes to Foundry, and in what order. On a hosted Foundry each write is a wait."""

from playwright.sync_api import expect

from tests.browser.game import card_id
from tests.browser.pf1.hosted import (
    DAMAGE,
    NATURAL,
    OGRE_HP,
    is_card,
    is_hit,
    roll_again,
    six_armed,
)
from tests.foundry.systems.pf1 import play
from tests.referee.table import auth
from tests.web.tab import Tab

# Timers of a second or more run only when the test says that their time has passed.
STOP_THE_CLOCK = """() => {
  const [real, timers] = [setTimeout, []];
  globalThis.setTimeout = (run, delay, ...rest) =>
    delay >= 1000 ? timers.push({ run, delay }) : real(run, delay, ...rest);
  globalThis.pass = (time) => timers.forEach(({ run, delay }) => delay <= time && run());
}"""


def kinds(writes):
    def kind(write):
        if is_hit(write) or is_card(write):
            return "hit" if is_hit(write) else "card"
        if write.type == "Setting":
            return "setting"
        return "roll" if write.action == "create" else "claim"

    return [kind(write) for write in writes]


def test_a_routine_is_the_claim_and_then_one_write_beside_the_card(duel):
    t = duel(*six_armed())
    t.world.forget_writes()
    hit, card = (t.world.hold(match, stage="commit") for match in (is_hit, is_card))
    key = play.attack(t.player, t.fighter, "Claws", dice={"d20": [NATURAL] * 6})
    # Neither has waited for the other.
    hit.wait(), card.wait()
    assert kinds(t.world.writes) == ["roll", "claim"]
    hit.release(), card.release()
    t.game.resolved(key)
    assert kinds(t.world.writes) == ["roll", "claim", "hit", "card", "setting"]
    assert t.hp(t.ogre) == OGRE_HP - 6 * DAMAGE

    # Each hit has a receipt of its own, so one can be taken back alone.
    t.game.click(key, "Miss", line=2)
    assert t.hp(t.ogre) == OGRE_HP - 5 * DAMAGE


def test_a_routine_of_forty_whose_receipts_were_lost_lands_once(duel):
    fighter, ogre = six_armed()
    fighter["items"][0]["system"]["actions"][0]["extraAttacks"]["formula"]["count"] = "39"
    t = duel(fighter, ogre)
    written = t.world.hold(is_hit)
    key = play.attack(t.player, t.fighter, "Claws", dice={"d20": [NATURAL] * 40})
    written.wait()
    t.server.kill()
    t.server.start()
    written.release()
    t.game.connected(t.gm)
    t.game.resolved(key)
    assert t.hp(t.ogre) == OGRE_HP - 40 * DAMAGE


def test_hits_whose_receipts_were_lost_are_taken_back_if_the_roll_was_handed_back(duel):
    t = duel(*six_armed())
    written = t.world.hold(is_hit)
    key = play.attack(t.player, t.fighter, "Claws", dice={"d20": [NATURAL] * 6})
    written.wait()
    t.server.kill()
    written.release()
    handed_back = {"flags": {"heft": {"owned": False, "returned": {"why": "Too slow."}}}}
    t.gm.run(
        "async (id, data) => void (await game.messages.get(id).update(data))", key, handed_back
    )
    assert t.hp(t.ogre) == OGRE_HP - 6 * DAMAGE

    # The system's buttons are live again, so hits that stayed would land twice.
    taken_back = t.world.hold(is_hit)
    t.server.start()
    taken_back.wait(), taken_back.release()
    t.game.connected(t.gm)
    t.world.settle()
    assert t.hp(t.ogre) == OGRE_HP


def test_attacks_that_wait_are_claimed_first_and_go_before_a_backlog(duel):
    t = duel(*six_armed())
    first = t.swing(NATURAL, item="Sword")
    backlog = roll_again(t.player, first, 3, missed=True)
    t.game.settle()
    t.player.run(STOP_THE_CLOCK)
    t.world.forget_writes()

    slow = t.world.hold(is_hit, stage="commit")
    t.server.post(f"/w/{t.game.world_id}/returned/apply", {})
    slow.wait()
    live = roll_again(t.player, first, 4)
    t.world.until(lambda: all(map(t.game.claim, live)))
    t.world.settle()
    t.player.run("() => pass(5000)")
    slow.release()
    t.game.resolved(backlog[-1])

    assert t.hp(t.ogre) == OGRE_HP - 8 * DAMAGE
    cards = [write.data[0]["_id"] for write in t.world.writes if is_card(write)]
    assert cards == [card_id(key) for key in (backlog[0], *live, *backlog[1:])]
    # The counter waits until nothing else does.
    assert kinds(t.world.writes).index("setting") == len(t.world.writes) - 1


def test_a_stall_of_under_four_seconds_hands_nothing_back(duel):
    t = duel(*six_armed())
    first = t.swing(NATURAL, item="Sword")
    t.player.run(STOP_THE_CLOCK)
    claiming = t.world.hold(lambda write: "'owned': True" in str(write.data), stage="commit")
    (key,) = roll_again(t.player, first, 1)
    claiming.wait()
    t.player.run("() => pass(4500)")
    t.world.settle()
    claiming.release()
    t.game.resolved(key)
    assert t.hp(t.ogre) == OGRE_HP - 2 * DAMAGE

    # Nor does the connection drop: both sides wait for a ping for as long as the server says.
    other = Tab(t.server, auth(code=t.server.pairing_code()))
    patience = other.client.eio.ping_timeout
    other.close()
    assert patience > 4


def test_claimed_attacks_that_were_never_reported_are_handed_back_and_listed(duel):
    t = duel(*six_armed())
    first = t.swing(NATURAL, item="Sword")

    def behind_a_hit():
        slow = t.world.hold(is_hit, stage="commit")
        roll_again(t.player, first, 1)
        slow.wait()
        keys = roll_again(t.player, first, 2)
        t.world.until(lambda: all(map(t.game.claim, keys)))
        return slow, keys

    slow, keys = behind_a_hit()
    t.server.kill()
    expect(play.damage_link(t.player, keys[-1]).first).to_be_attached()
    slow.release()
    t.server.start()
    t.game.connected(t.gm)
    t.game.settle()

    slow, more = behind_a_hit()
    t.gm.reload()
    slow.release()
    t.game.connected(t.gm)
    t.game.settle()
    assert {t.game.claim(key) for key in keys + more} == {"returned"}
    assert t.hp(t.ogre) == OGRE_HP - 3 * DAMAGE
    t.server.post(f"/w/{t.game.world_id}/returned/apply", {})
    t.game.resolved(more[-1])
    assert t.hp(t.ogre) == OGRE_HP - 7 * DAMAGE


def test_claimed_attacks_do_not_wait_for_a_gm_who_has_left(duel):
    t = duel(*six_armed())
    first = t.swing(NATURAL, item="Sword")
    slow = t.world.hold(is_hit, stage="commit")
    roll_again(t.player, first, 1)
    slow.wait()
    struck, waiting = roll_again(t.player, first, 2)
    t.world.until(lambda: t.game.claim(struck) and t.game.claim(waiting))
    card = t.world.hold(is_card, stage="commit")
    slow.release()
    # The first of the two is on the sheet, and only lacks its card.
    card.wait()
    t.world.until(lambda: str(t.world.writes).count(f"'key': '{struck}'"))
    t.gm.close()
    expect(play.damage_link(t.player, waiting).first).to_be_attached(timeout=15_000)
    assert (t.game.claim(struck), t.game.claim(waiting)) == ("owned", "returned")


# One module doubles what goes through the system's damage routine, and one soaks 3 of any loss.
DAMAGE_MODULES = """({ actor }) => {
  const { applyDamage } = actor;
  actor.applyDamage = (value, options) => applyDamage.call(actor, 2 * value, options);
  Hooks.once("preUpdateActor", (_, { system: { attributes: { hp } } }) => {
    for (const field of ["value", "offset"]) if (field in hp) hp[field] += 3;
  });
}"""


def test_a_damage_module_counts_nothing_twice_and_undo_gives_back_what_was_really_taken(duel):
    t = duel(*six_armed())
    t.set_hp(t.ogre, 500)
    t.gm.run(DAMAGE_MODULES, t.ogre)
    key = t.swing(NATURAL, item="Sword")
    assert t.hp(t.ogre) == 500 - (DAMAGE - 3)
    t.game.click(key, "Undo")
    assert t.hp(t.ogre) == 500
