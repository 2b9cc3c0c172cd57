"""The self-test, and the indicator's honesty about attacks that Heft ignores, in each system."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.d35e.duel import Duel as D35EDuel
from tests.browser.game import Game
from tests.browser.hm3.bout import Bout
from tests.browser.pf1.duel import Duel as Pf1Duel
from tests.foundry.systems.d35e import items as d35e_items
from tests.foundry.systems.d35e import play as d35e
from tests.foundry.systems.hm3 import play as hm3
from tests.foundry.systems.pf1 import play as pf1
from tests.foundry.systems.pf1 import sheets as pf1_sheets

each_system = pytest.mark.parametrize("system", ["pf1", "D35E", "hm3"])

# Stamping and nothing else: the system's card is posted as if Heft had not seen the roll.
BREAK_STAMPING = """() => {
  globalThis.stamping = Hooks.on("preCreateChatMessage", (message) => {
    delete message._source.flags.heft?.stamp;
  });
  Hooks.on("preUpdateChatMessage", (_, changed) => !(stamping && changed.flags?.heft?.stamp));
}"""
MEND_STAMPING = """() => {
  Hooks.off("preCreateChatMessage", stamping);
  stamping = null;
}"""
WATCH_THE_SCREEN = """() => {
  globalThis.seen = [];
  Hooks.on("createChatMessage", (message) => {
    if (message.visible || message.sound || message.rolls.length) seen.push(message.content);
  });
  Hooks.on("createToken", (token) => token.hidden || seen.push(token.name));
  Hooks.on("createActor", (actor) => actor.isOwner && seen.push(actor.name));
  game.dice3d.showForRoll = async () => seen.push("dice");
}"""
WATCH_THE_DICE = """() => {
  globalThis.shown = 0;
  game.dice3d.showForRoll = async () => (shown += 1);
}"""
HANDS = """() => [game.user.targets, canvas.tokens.controlled]
  .map((tokens) => [...tokens].map(({ id }) => id))"""
HOLD_THE_UNDO = """async () => {
  const { link } = await import("/modules/heft/module/gm/link.js");
  globalThis.goOn = null;
  link.call = async (event, message) => {
    if (message.call === "undo") await new Promise((resolve) => (goOn = resolve));
    return Object.getPrototypeOf(link).call.call(link, event, message);
  };
}"""
REMOVE_LEFTOVERS = """async () => {
  const { removeLeftovers } = await import("/modules/heft/module/self-test/documents.js");
  await removeLeftovers();
}"""


@pytest.fixture
def table(server, foundry):
    """A player's fighter and the GM's monster in a running combat."""

    def build(system, generation=12, **options):
        if system == "hm3":
            game = Game(hm3.hm3_world(foundry, generation, **options), server)
            made = Bout(game, None, None, True)
            made.monster = made.guard
        elif system == "pf1":
            made = Pf1Duel(Game(foundry(system, **options), server), None, None, "fighter", (6, 4))
            made.monster = made.ogre
        else:
            made = D35EDuel(Game(foundry(system, **options), server), None, None, "fighter")
        made.system = system
        return made

    return build


def start_self_test(tab):
    if not tab.page.locator("#heft-connection").count():
        tab.page.locator("#heft-status").click()
    tab.page.get_by_role("button", name="Run the self-test").click()


def verdict(tab):
    said = tab.page.locator("#heft-connection output strong")
    said.wait_for(timeout=40_000)
    return said.locator("..").inner_text()


def self_test(tab):
    start_self_test(tab)
    return verdict(tab)


def everything(t):
    """All that the world stores."""
    t.game.settle()
    return t.world.snapshot()


def temporary(t):
    """What the self-test has made and not yet removed, as the player's browser has it."""
    return t.player.run("""() => {
      const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
      const all = [...game.actors, ...tokens, ...game.messages];
      return all.filter((one) => one.flags.heft?.selfTest).map((one) => one.documentName);
    }""")


def indicator_says(tab, words, state):
    indicator = tab.page.locator("#heft-status")
    expect(indicator).to_have_text(words, timeout=20_000)
    expect(indicator).to_have_attribute("data-state", state)


def player_attacks(t):
    """A hit with the fighter's weapon. Gives the id of the system's card."""
    if t.system == "pf1":
        return pf1.attack(t.player, t.fighter, "Longsword", dice={"d20": [10, 1]})
    if t.system == "D35E":
        return d35e.roll(t.player, t.fighter, "Longsword", d20=[10, 1])[0]["id"]
    return hm3.roll_damage(t.player, t.fighter, "Sword", [3])


@each_system
def test_it_passes_in_mid_fight_whatever_the_dice_and_leaves_no_trace(table, system):
    t = table(system, dice_so_nice=0)
    t.world.set_setting("core.time", 600)
    t.open()
    if system == "pf1":
        t.gm.run("() => game.settings.set('pf1', 'clearTargetsAfterAttack', true)")
    rules = ["strength"] if system == "hm3" else ["base_damage", "thrown_weight"]
    t.game.configure(hold="always", **dict.fromkeys(rules, False))
    t.gm.target(t.fighter)
    t.gm.select(t.monster)
    t.player.run(WATCH_THE_SCREEN)
    t.gm.run(WATCH_THE_DICE)
    before, hands = everything(t), t.gm.run(HANDS)
    notices = t.gm.notifications, t.player.notifications

    # A fumble, a critical and a plain hit. In HârnMaster, 100 is the one roll that misses.
    for dice in ({"d20": [1], "d100": [100, 97]}, {"d20": [20, 20], "d100": [5]}, {"d20": [15]}):
        t.gm.dice(**dice)
        assert self_test(t.gm) == "The self-test passed."

    assert everything(t) == before
    assert t.gm.run(HANDS) == hands == [[t.fighter.id], [t.monster.id]]
    assert (t.player.run("() => seen"), t.gm.run("() => shown")) == ([], 0)
    assert (t.gm.notifications, t.player.notifications) == notices
    log = t.server.get(f"/w/{t.game.world_id}/log.csv")
    assert list(csv.DictReader(log.splitlines())) == []
    assert "The self-test passed." in t.server.get("/connection")
    indicator_says(t.gm, "Heft", "connected")


@pytest.mark.parametrize(
    ("system", "generation"), [("pf1", None), ("D35E", None), ("hm3", 12), ("hm3", 13)]
)
def test_it_passes_without_a_canvas(table, system, generation):
    t = table(system, generation)
    assert self_test(t.game.open_gm(canvas=False)) == "The self-test passed."
    assert t.world.messages == []


@each_system
def test_broken_stamping_is_named_and_the_indicator_is_not_green_until_it_works(table, system):
    t = table(system).open()
    before = everything(t)
    t.gm.run(BREAK_STAMPING)
    assert self_test(t.gm).startswith("The self-test failed at “Notice the attack”.")
    assert everything(t) == before
    page = t.server.get("/connection")
    assert "The self-test failed at “Notice the attack”." in page
    report = re.search(r'id="report"[^>]*>([^<]+)', page)[1]
    assert f", {system} " in report
    assert "Failed: Notice the attack" in report
    for private in (t.game.world_id.split(".")[1], "127.0.0.1", t.server.pairing_code()):
        assert private not in report

    t.gm.reload()
    indicator_says(t.gm, "Heft failed its self-test", "trouble")
    t.game.settle()
    t.game.resolved(player_attacks(t))
    indicator_says(t.gm, "Heft", "connected")


@pytest.mark.parametrize(
    ("hook", "step"),
    [
        ("preUpdateActor", "Land the hit"),
        ("preCreateItem", "Lower the attacker's AC"),
        ("preCreateActiveEffect", "Fall prone and stand up"),
        ("preDeleteItem", "Undo the attack"),
    ],
)
def test_a_write_that_another_module_stops_fails_its_own_step(table, hook, step):
    t = table("pf1").open()
    t.gm.dice(d20=[1])
    t.gm.run("(hook) => { globalThis.veto = Hooks.on(hook, () => false) }", hook)
    assert self_test(t.gm).startswith(f"The self-test failed at “{step}”.")
    assert temporary(t) == []
    indicator_says(t.gm, "Heft failed its self-test", "trouble")
    t.gm.run("(hook) => Hooks.off(hook, veto)", hook)
    assert self_test(t.gm) == "The self-test passed."
    indicator_says(t.gm, "Heft", "connected")


def hold_the_run(t):
    """Starts a run, and stops it before its undo, until the page's `goOn()` is called."""
    t.gm.run(HOLD_THE_UNDO)
    start_self_test(t.gm)
    t.gm.until("() => globalThis.goOn && true", timeout=30)
    t.world.settle()


def test_a_starting_tab_removes_an_interrupted_run_but_not_one_in_progress(table):
    t = table("hm3").open()
    # A player cannot have their own character removed by marking it.
    t.player.run("({ actor }) => actor.setFlag('heft', 'selfTest', 'mine')", t.fighter)
    before = everything(t)

    hold_the_run(t)
    other = t.game.open_gm()
    other.run(REMOVE_LEFTOVERS)
    assert set(temporary(t)) == {"Actor", "Token", "ChatMessage"}
    t.gm.run("() => goOn()")
    assert verdict(t.gm) == "The self-test passed."
    other.close()

    hold_the_run(t)
    t.gm.reload()
    t.world.until(lambda: temporary(t) == ["Actor"])
    after = everything(t)
    # The reloaded tab has stored its new id as the lease holder's.
    assert {**after, "settings": None} == {**before, "settings": None}


def test_a_run_that_loses_the_server_clears_up_and_is_not_held_against_heft(table):
    t = table("pf1").open()
    hold_the_run(t)
    t.server.kill()
    t.gm.run("() => goOn()")
    assert verdict(t.gm).endswith("Heft is away.")
    assert temporary(t) == []
    t.server.start()
    indicator_says(t.gm, "Heft", "connected")


def other_cards(t):
    """Cards of the system that are not Heft's to take."""
    if t.system == "pf1":
        others = [pf1_sheets.net(), pf1_sheets.trip(), pf1_sheets.ray()]
        give = "({ actor }, items) => actor.createEmbeddedDocuments('Item', items)"
        t.player.run(give, t.fighter, others)
        for item in others:
            assert pf1.attack(t.player, t.fighter, item["name"])
    elif t.system == "D35E":
        d35e.give(t.player, t.fighter, d35e_items.weapon("Net", None))
        d35e.roll(t.player, t.fighter, "Net")
    else:
        hm3.roll_damage(t.player, t.fighter, None, [3])


@each_system
def test_weapon_cards_that_heft_missed_give_the_gm_one_notice(table, system):
    t = table(system).open()
    known = len(t.gm.notifications)
    t.player.run(BREAK_STAMPING)
    other_cards(t)
    t.game.settle()
    indicator_says(t.gm, "Heft", "connected")

    for _ in range(2):
        player_attacks(t)
    t.game.settle()
    (notice,) = t.gm.notifications[known:]
    assert "Heft did not take a weapon attack by player" in notice["text"]
    indicator_says(t.gm, "Heft missed an attack", "trouble")

    t.player.run(MEND_STAMPING)
    t.game.resolved(player_attacks(t))
    indicator_says(t.gm, "Heft", "connected")


def test_only_what_is_new_turns_the_indicator_green_again(table):
    t = table("pf1").open()
    earlier = player_attacks(t)
    t.game.resolved(earlier)
    t.gm.run(BREAK_STAMPING)
    assert self_test(t.gm).startswith("The self-test failed at “Notice the attack”.")
    t.gm.run("(id) => game.messages.get(id).update({ whisper: [game.user.id] })", earlier)
    t.game.settle()
    indicator_says(t.gm, "Heft failed its self-test", "trouble")


def test_the_gms_self_test_does_not_vouch_for_a_players_browser(table):
    t = table("pf1").open()
    t.player.run(BREAK_STAMPING)
    player_attacks(t)
    indicator_says(t.gm, "Heft missed an attack", "trouble")
    assert self_test(t.gm) == "The self-test passed."
    indicator_says(t.gm, "Heft missed an attack", "trouble")
    t.player.close()
    indicator_says(t.gm, "Heft", "connected")


@pytest.mark.parametrize(
    ("setting", "value", "why"),
    [
        ("healthConfig", {"variants": {"npc": {"useWoundsAndVigor": True}}}, "Wounds and Vigor"),
        ("critConfirm", False, "armour as damage reduction"),
    ],
)
def test_in_a_variant_that_heft_hands_back_it_fails_with_that_reason(table, setting, value, why):
    t = table("pf1")
    t.world.set_setting(f"pf1.{setting}", value)
    said = self_test(t.open().gm)
    assert said.startswith("The self-test failed at “Work out the result”.")
    assert why in said
    assert temporary(t) == []
