"""The measures of large scenes and long queues."""

from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmark.fight import Fight
from tests.browser.game import Game
from tests.browser.pf1.crowd import add_crowd, traffic_of_a_crowd
from tests.browser.pf1.duel import Duel
from tests.foundry.browser import launch
from tests.foundry.world import World
from tests.referee.night import WORLD
from tests.referee.table import Actor
from tests.server import Server

SAMPLE = 300


def _attacks_in_turns(*fights):
    """For each fight, the median seconds of an attack's calls and of the sync that follows it."""

    def lap(fight):
        fight.attack()
        target = fight.table.current.facts()
        target["sheet"]["health"]["hp"] -= fight.attacks % 50
        fight.table.call("sync", creatures=[target])
        return sum(fight.timed)

    laps = [[lap(fight) for fight in fights] for _ in range(SAMPLE)]
    return map(median, zip(*laps, strict=True))


def _crowded(folder, count):
    fight = Fight(folder / f"crowd of {count}")
    crowd = [Actor(f"Soldier{n}", player=n % 2 == 0).facts() for n in range(count - 2)]
    for n, soldier in enumerate(crowd):
        soldier["place"]["x"], soldier["place"]["y"] = divmod(n + 80, 40)
    for start in range(0, len(crowd), 50):
        fight.table.call("sync", creatures=crowd[start : start + 50])
    return closing(fight)


def with_a_crowd(folder):
    """An attack's seconds with 1,000 tokens on the scene, and with 30."""
    with _crowded(folder, 1000) as large, _crowded(folder, 30) as small:
        return _attacks_in_turns(large, small)


def _holding(folder):
    """A fight in which a blow that would drop a character is held."""
    fight = Fight(folder)
    fight.server.post(f"/w/{WORLD}/settings", {"hold": "dropping"})
    return closing(fight)


def _hold_a_blow(fight, name):
    victim = Actor(name, hp=1, max_hp=10_000, player=True)
    key = fight.table.attack(Actor(f"FoeOf{name}"), victim, 14)
    assert fight.table.cards[key]["held"]
    return key, victim


def with_held_attacks(folder):
    """An unrelated attack's seconds with 500 held ones waiting, and with none."""
    with _holding(folder / "held") as held, _holding(folder / "none held") as none:
        for n in range(500):
            _hold_a_blow(held, f"Victim{n}")
        return _attacks_in_turns(held, none)


def _release(fight, count):
    """Seconds from the GM's undoing a held blow until the hits queued behind it have landed."""
    table = fight.table
    key, victim = _hold_a_blow(fight, f"Victim{fight.random.getrandbits(32)}")
    victim.hp = victim.max_hp
    table.actors[victim.uuid] = victim
    archer = Actor(f"ArcherAt{victim.name}")
    for _ in range(count):
        table.attack(archer, victim, 10)
    assert victim.hp == victim.max_hp
    fight.timed.clear()
    fight.send("rule", {"key": key, "revision": 1, "action": "undo"})
    table.sync()
    assert victim.hp == victim.max_hp - 7 * count
    del table.actors[victim.uuid]
    return sum(fight.timed)


def releasing(folder):
    """Median seconds to release 80 queued hits, and 10."""
    with _holding(folder / "queue") as fight:
        laps = [(_release(fight, 80), _release(fight, 10)) for _ in range(7)]
    return map(median, zip(*laps, strict=True))


def traffic(data_dir):
    """The bytes of `traffic_of_a_crowd`, for 1,000 tokens."""
    server = Server(data_dir).start()
    with sync_playwright() as playwright:
        world = World(launch(playwright), "pf1")
        duel = Duel(Game(world, server), None, None, "fighter", (6, 4))
        scene, tokens = add_crowd(world, 1000)
        counts = traffic_of_a_crowd(duel.open(), scene, tokens[0])
        world.close()
    server.stop()
    return counts
