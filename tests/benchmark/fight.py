"""An endless fight against a real server: hits, misses, criticals, commitments and falls."""

import random
import time
from collections import deque

import psutil

from tests.benchmark.wire import Wire
from tests.referee.table import Actor, Table, auth
from tests.server import Server

# Under the server's rate limit for one connection.
CALLS_A_CONNECTION = 2500
HIT_POINTS = 1000


class Fight:
    def __init__(self, data_dir):
        self.server = Server(data_dir).start()
        self.wire = Wire(self.server.port, auth(code=self.server.pairing_code()))
        self.token = self.wire.events["paired"][0]["token"]
        self.heard = time.monotonic()
        self.random = random.Random(1)
        self.table = Table(
            self.send,
            Actor("Ogre", HIT_POINTS, HIT_POINTS),
            Actor("Fighter", HIT_POINTS, HIT_POINTS, player=True, x=1),
        )
        self.keys = deque(maxlen=500)
        self.attacks = 0
        self.timed = []
        self.table.sync()

    def send(self, event, message):
        # An idle connection has missed its pings.
        if self.wire.calls >= CALLS_A_CONNECTION or time.monotonic() - self.heard > 2:
            self.wire.close()
            self.wire = Wire(self.server.port, auth(token=self.token))
        answer = self.wire.call(event, message)
        self.heard = time.monotonic()
        self.timed.append(self.wire.seconds)
        return answer

    def attack(self):
        """Gives the report, the seconds until its answer, and those until its last receipt's."""
        table, pick = self.table, self.random
        attacker = table.current
        [target] = (actor for actor in table.actors.values() if actor is not attacker)
        commit = pick.choice([0, 0, 50, 100])
        report = table.message(**table.report(attacker, target, [pick.randint(1, 20)], commit))
        self.timed.clear()
        answer = self.send("attack", report)
        assert answer["effects"][-1]["kind"] == "card"
        while orders := answer["effects"]:
            answer = table.call("receipts", key=report["key"], receipts=table.apply(orders))
        answered, settled = self.timed[0], sum(self.timed)
        table.drain(answer)

        self.attacks += 1
        self.keys.append(report["key"])
        target.hp, attacker.prone = HIT_POINTS, None
        for kept in (target.receipts, table.claims, table.cards):
            kept.clear()
        table.step_turn()
        return report, answered, settled

    def megabytes(self):
        return psutil.Process(self.server.process.pid).memory_info().rss / 1e6

    def close(self):
        self.wire.close()
        self.server.stop()
