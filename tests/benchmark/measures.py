"""Each measure of docs/speed.md. Two things that are compared take turns, to share any noise."""

import gc
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import _lru_cache_wrapper
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright

from heft.odds.advice import Enemy, advice
from heft.odds.opponent import Opponent
from heft.odds.preview import Character, Monster, preview
from heft.rules.d20 import Attacker, Target
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from tests.benchmark.wire import Wire
from tests.browser.game import Game
from tests.browser.pf1.duel import Duel
from tests.foundry.browser import launch
from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.world import World
from tests.referee.night import WORLD
from tests.referee.table import Actor
from tests.server import Server

STOPWATCH = """() => {
  globalThis.laps = [];
  let created;
  Hooks.on("createChatMessage", (message) => {
    if (message.flags.heft?.stamp) created = performance.now();
  });
  Hooks.on("updateActor", () => laps.push((performance.now() - created) / 1000));
}"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def against_an_echo(fight, folder, count):
    """Seconds for each echo, each attack's answer, and each attack settled to its last receipt."""
    command = [sys.executable, "-P", Path(__file__).with_name("echo.py"), folder / "echo.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        wire = Wire(int(process.stdout.readline()))
        rows = []
        for _ in range(count + 20):
            report, answered, settled = fight.attack()
            wire.call("attack", report)
            rows.append((wire.seconds, answered, settled))
        process.terminate()
    return zip(*rows[20:], strict=True)


def feed_and_override(*fights):
    """For each fight, the median seconds of the feed's page and of one override."""
    laps = {fight: ([], []) for fight in fights}
    tokens = {
        f: re.search(r'csrf-token" content="(.*?)"', f.server.get("/setup"))[1] for f in fights
    }
    for back in range(1, 400, 4):
        for fight, (feeds, overrides) in laps.items():
            server = fight.server
            feeds.append(seconds(lambda server=server: server.get(f"/w/{WORLD}/feed")))
            request = Request(
                f"{server.address}/w/{WORLD}/attacks/{fight.keys[-back % len(fight.keys)]}",
                b"revision=1&action=edit&index=0&choice.cover=2",
                {"X-CSRF-Token": tokens[fight]},
            )
            overrides.append(seconds(lambda request=request: urlopen(request).close()))
            fight.table.sync()
    return [(median(feeds), median(overrides)) for feeds, overrides in laps.values()]


def during_previews(fight):
    """Median and worst seconds for an attack's answer while previews of 20 against 6 run."""
    claw = {"name": "Claw", "natural": True, "dice": "2d6", "damage": "2d6+7"}
    crowd = [Actor(f"Figure{n}", ac=12 + n, player=n < 5).facts() for n in range(24)]
    for n, figure in enumerate(crowd[5:]):
        weapons = [claw | {"to_hit": [8 + n, 8 + n, 3 + n]}]
        figure["sheet"] |= {"weight": 3000 + 500 * n, "weapons": weapons}
    fight.table.drain(fight.table.call("sync", creatures=crowd))

    def previews():
        for cap in range(2, 22, 2):
            page = fight.server.get(f"/w/{WORLD}/odds?number.max_bonus={cap}")
            assert "Figure23" in page

    laps = []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(previews)
        while not running.done():
            laps.append(fight.attack()[1])
            time.sleep(0.05)
        running.result()
    return median(laps), max(laps)


def start_up(data_dir):
    """Median seconds to import the two libraries alone, and for Heft to be ready."""
    imports, starts = [], []
    for _ in range(9):
        command = [sys.executable, "-c", "import flask_socketio; from pydantic import BaseModel"]
        imports.append(seconds(lambda command=command: subprocess.run(command, check=True)))
        server = Server(data_dir)
        starts.append(seconds(server.start))
        server.stop()
    return median(imports), median(starts)


def in_chromium(data_dir):
    """Median seconds, on the GM's page, from a player's chat message to changed hit points."""
    server = Server(data_dir).start()
    with sync_playwright() as playwright:
        world = World(launch(playwright), "pf1")
        duel = Duel(
            Game(world, server), sheets.fighter(bab=5), sheets.ogre(hp=9999), "fighter", (6, 4)
        )
        duel.open().gm.run(STOPWATCH)
        for _ in range(60):
            play.attack(duel.player, duel.fighter, dice={"d20": [15]})
            # Asleep, because polling the pages would take the processor from them.
            time.sleep(0.4)
        laps = duel.gm.run("() => laps")
        world.close()
    server.stop()
    assert len(laps) == 60
    return median(laps)


def _cold(work):
    laps = []
    for _ in range(5):
        for cached in gc.get_objects():
            if isinstance(cached, _lru_cache_wrapper) and cached.__module__.startswith("heft.odds"):
                cached.cache_clear()
        laps.append(seconds(work))
    return median(laps)


def odds():
    """Median seconds, with empty caches: advice for six attacks, a preview, and a hydra's both."""
    pick, rules, giant = random.Random(1), D20Rules(), Attacker(4000, 4, 1)
    proposed = D20Rules(crit="open", max_bonus=10)
    six = tuple(
        PlannedAttack("", 18 - 2 * n, (Dice(2, 6),), 8 - n, extra_dice=(Dice(1, 6),), threat=19)
        for n in range(6)
    )
    enemy = Enemy(Attacker(), six[:3], Opponent(Target(20)))
    victim = Opponent(Target(22), Health(80))
    party = [
        Character(str(n), Opponent(Target(15 + 2 * n), Health(40 + 9 * n)), 40 + 9 * n)
        for n in range(6)
    ]

    def natural(to_hit):
        dice = Dice(pick.randint(1, 2), pick.choice([4, 6, 8]))
        return PlannedAttack("", to_hit, (dice,), pick.randint(2, 12))

    creatures = []
    for n in range(20):
        claw = natural(pick.randint(6, 20))
        routine = (claw, claw, natural(claw.to_hit - 5))
        creatures.append(Monster(str(n), Attacker(500 + 300 * n, 2, n % 3), routine))
    heads = (PlannedAttack("", 17, (Dice(2, 8),), 6),) * 12

    def hydra():
        advice(rules, giant, heads, victim, enemy)
        preview(rules, proposed, [Monster("Hydra", giant, heads)], party)

    return (
        _cold(lambda: advice(rules, giant, six, victim, enemy)),
        _cold(lambda: preview(rules, proposed, creatures, party)),
        _cold(hydra),
    )
