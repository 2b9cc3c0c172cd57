"""Heft on a hosted Foundry, where every write takes a fifth of a second."""

import time
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.game import Game
from tests.browser.pf1.duel import Duel
from tests.browser.pf1.hosted import DAMAGE, NATURAL, OGRE_HP, roll_again, six_armed
from tests.foundry.browser import launch
from tests.foundry.systems.pf1 import play
from tests.foundry.world import World
from tests.server import Server

WRITE_SECONDS = 0.2
BURST, LIVE = 30, 10

# On the GM's page: the second at which it heard of each roll, card and change of hit points.
STOPWATCH = """() => {
  globalThis.times = { rolls: [], cards: [], hits: [] };
  const note = (list) => times[list].push(performance.now() / 1000);
  Hooks.on("createChatMessage", ({ flags }) => note(flags.heft.card ? "cards" : "rolls"));
  Hooks.on("updateActor", () => note("hits"));
}"""
TAKE_TIMES = """() => Object.fromEntries(
  Object.entries(times).map(([list, moments]) => [list, moments.splice(0)]),
)"""
ONE_WRITE = """async (combat) => {
  const start = performance.now();
  await combat.setFlag("heft", "benchmark", start);
  return (performance.now() - start) / 1000;
}"""


@contextmanager
def slow_duel(data_dir):
    server = Server(data_dir).start()
    try:
        with sync_playwright() as playwright:
            world = World(launch(playwright), "pf1")
            duel = Duel(Game(world, server), *six_armed(), "fighter", (6, 4)).open()
            world.set_latency(WRITE_SECONDS)
            duel.gm.run(STOPWATCH)
            yield duel
            world.close()
    finally:
        server.stop()


def _sleep_until_idle(duel, writes):
    """Asleep at first, because polling the pages would take the processor from them."""
    time.sleep(writes * WRITE_SECONDS)
    duel.game.settle()


def _seconds_to_land(duel):
    """From the first attack that the GM's page has heard of, to its last card and hit."""
    times = duel.gm.run(TAKE_TIMES)
    return max(times["cards"] + times["hits"]) - times["rolls"][0]


def _one_swing(duel):
    key = duel.swing(NATURAL, item="Sword")
    duel.set_hp(duel.ogre, OGRE_HP)
    duel.gm.run(TAKE_TIMES)
    return key


def _handed_back(duel, keys):
    return sum(duel.game.claim(key) != "owned" for key in keys)


def six_hits(duel):
    """Median seconds for six hits in one message to land with their card, and for one write."""
    routines, writes = [], []
    for _ in range(9):
        play.attack(duel.player, duel.fighter, "Claws", dice={"d20": [NATURAL] * 6})
        _sleep_until_idle(duel, 4)
        routines.append(_seconds_to_land(duel))
        writes.append(duel.gm.run(ONE_WRITE, duel.combat))
    assert duel.hp(duel.ogre) == OGRE_HP - 9 * 6 * DAMAGE
    return median(routines), median(writes)


def burst(duel):
    """How many of 30 attacks at once are handed back, and the seconds that the rest take."""
    keys = roll_again(duel.player, _one_swing(duel), BURST)
    _sleep_until_idle(duel, BURST + 5)
    back = _handed_back(duel, keys)
    seconds = _seconds_to_land(duel)
    assert duel.hp(duel.ogre) == OGRE_HP - (BURST - back) * DAMAGE
    return back, seconds


def during_apply_all(duel):
    """How many of ten live attacks, a second apart, are handed back while 30 missed ones land."""
    first = _one_swing(duel)
    roll_again(duel.player, first, BURST, missed=True)
    duel.game.settle()
    duel.server.post(f"/w/{duel.game.world_id}/returned/apply", {})
    keys = []
    for _ in range(LIVE):
        keys += roll_again(duel.player, first, 1)
        time.sleep(1 - WRITE_SECONDS)
    _sleep_until_idle(duel, BURST)
    back = _handed_back(duel, keys)
    assert duel.hp(duel.ogre) == OGRE_HP - (BURST + LIVE - back) * DAMAGE
    return back


def measure(data_dir):
    with slow_duel(data_dir) as duel:
        return six_hits(duel), burst(duel), during_apply_all(duel)
