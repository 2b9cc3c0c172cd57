"""The real referee and ledger, with a table in memory connected to them."""

import itertools
import json

from heft.games.registry import SYSTEMS
from heft.ledger import Ledger
from heft.protocol.messages import Change, Hello, Report, Sync
from heft.protocol.receipts import Delivered
from heft.referee import records
from heft.referee.connections import Connection
from heft.referee.referee import Referee
from tests.referee.table import Table, hello

WORLD = "test.uid1"
CALLS = {"sync": ("sync", Sync), "attack": ("report", Report), "receipts": ("deliver", Delivered)}


class Night:
    """Heft's own dice come from `dice`, and are otherwise the highest face."""

    def __init__(self, folder, *actors, system="pf1", table=Table):
        self.system = system
        self.folder = folder
        self.dice = []
        self.time = 1_800_000_000.0
        self._connections = itertools.count()
        self.start()
        self.table = table(self.send, *actors)
        self.table.sync()

    def start(self, tab="tab1"):
        self.ledger = Ledger(self.folder)
        self.referee = Referee(self.ledger, SYSTEMS, self.throw, lambda: self.time)
        self.connection = self.connect(tab)

    def restart(self):
        self.ledger.close()
        self.start(self.connection.hello.tab)

    def connect(self, tab, **fields):
        connection = Connection(
            f"connection{next(self._connections)}",
            Hello(**hello(tab, system=self.system, **fields)),
        )
        self.referee.join(connection)
        return connection

    def switch_tab(self, tab):
        self.referee.leave(self.connection.id)
        self.connection = self.connect(tab)

    def throw(self, sides):
        return self.dice.pop(0) if self.dice else sides

    def send(self, event, message, connection=None):
        method, model = CALLS[event]
        answer = getattr(self.referee, method)(
            connection or self.connection, model.model_validate(message)
        )
        return json.loads(json.dumps(answer.to_wire()))

    def record(self, key):
        with self.referee.reading(WORLD) as world:
            return records.load(world, key)

    def records(self):
        with self.referee.reading(WORLD) as world:
            rows = self.ledger.attacks.rows_after(WORLD, 0, 100_000)
            return [records.parse(world, row.record) for row in rows]

    def revisions(self, key):
        with self.ledger.transaction():
            return self.ledger.attacks.revisions(self.record(key).seq)

    def decide(self, key, action="edit", index=0, reason="", **edit):
        """Rules on an attack, and leaves the effects pending."""
        revision = self.record(key).revision
        change = Change(
            key=key, revision=revision, action=action, index=index, edit=edit, reason=reason
        )
        self.referee.rule(WORLD, change)

    def rule(self, key, action="edit", index=0, **edit):
        self.decide(key, action, index, **edit)
        self.table.sync()
        return self.record(key)

    def configure(self, **settings):
        self.referee.configure(WORLD, settings)
