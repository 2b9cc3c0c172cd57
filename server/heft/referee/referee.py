"""The referee's front door. Each call is one transaction: all of it is stored, or none."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.errors import NotFound, Refused
from heft.ledger import Ledger, LedgerError
from heft.ledger.worlds import WorldRow
from heft.protocol.messages import Assignment, Call, Change, Delivered, Hello, Report, Sync
from heft.referee import delivery, faults, intake, records, restores, roster, rulings
from heft.referee.connections import Connection, Connections
from heft.referee.game import AnySystem
from heft.referee.reconciler import Reconciler
from heft.referee.record import Throw, fair_die
from heft.referee.settings import RosterEntry
from heft.referee.world import World
from heft.sheets.raw import HandBack

Answer = dict[str, Any]
FAULT = "Heft met a fault of its own with this attack."

log = logging.getLogger(__name__)


class WorldChange(NamedTuple):
    """Something in a world has changed. `keys` are the attacks among it. `wake`: the lease holder
    does not know yet, and may have work to do."""

    world: str
    keys: tuple[str, ...] = ()
    wake: bool = False


class Unsupported(Refused):
    code = "system"


class Referee:
    def __init__(
        self,
        ledger: Ledger,
        systems: Mapping[str, AnySystem],
        throw: Throw = fair_die,
        now: Callable[[], float] = time.time,
    ) -> None:
        self.ledger = ledger
        self.systems = systems
        self.own_systems: dict[str, AnySystem] = {}
        """By world id: the systems of tables that are not Foundry's, in place of the usual one."""
        self.throw = throw
        self.now = now
        self.connections = Connections()
        self.listeners: list[Callable[[WorldChange], None]] = []
        self._worlds: dict[str, World] = {}

    def system_of(self, world: WorldRow) -> AnySystem:
        return self.own_systems.get(world.id) or self.systems[world.system.lower()]

    @contextmanager
    def reading(self, world_id: str) -> Iterator[World]:
        """A world, with every other thread kept out. Keep it short: live attacks wait for it."""
        with self.ledger.transaction():
            if world_id not in self._worlds:
                if (row := self.ledger.worlds.get(world_id)) is None:
                    raise NotFound("Heft's ledger has no such world.")
                self._worlds[world_id] = World(self.ledger, row, self.system_of(row))
            yield self._worlds[world_id]

    @contextmanager
    def _changing(self, world_id: str, wake: bool = True) -> Iterator[Reconciler]:
        with self.ledger.lock:
            try:
                with self.reading(world_id) as world:
                    yield Reconciler(world, self.throw, self.now)
            except BaseException as error:
                # The ledger has rolled back, and what is in memory must not be ahead of it.
                self._worlds.pop(world_id, None)
                if isinstance(error, ValidationError):
                    raise Refused(as_sentence(error)) from error
                raise
            change = WorldChange(world_id, tuple(world.changed), wake)
            world.changed.clear()
        self.notify(change)

    @contextmanager
    def transaction(self, world_id: str) -> Iterator[None]:
        """Several calls on one world, and the caller's own writes, as one transaction."""
        with self.ledger.lock:
            try:
                with self.ledger.transaction():
                    yield
            except BaseException:
                self._worlds.pop(world_id, None)
                raise

    def notify(self, change: WorldChange) -> None:
        for listener in self.listeners:
            try:
                listener(change)
            except Exception:
                # The change is stored, so its caller must not hear that it failed.
                log.exception("Heft could not pass on a change.")

    # What a table asks.

    def join(self, connection: Connection) -> None:
        hello = connection.hello
        if hello.system.lower() not in self.systems:
            raise Unsupported(f"Heft does not support the game system “{hello.system}”.")
        with self.ledger.transaction():
            known = self.ledger.worlds.get(hello.world_id)
            if known and known.system != hello.system:
                raise Unsupported(f"This world's history was played with “{known.system}”.")
            if known is None:
                self.ledger.worlds.save(_new_world(hello))
        with self._changing(hello.world_id) as reconciler:
            reconciler.world.title = hello.title
            reconciler.world.save()
            self.connections.take(connection)

    def leave(self, connection_id: str) -> None:
        with self.ledger.lock:
            connection = self.connections.leave(connection_id)
        if connection:
            self.notify(WorldChange(connection.hello.world_id, wake=True))

    def _is_current(self, connection: Connection, call: Call) -> bool:
        return (
            self.connections.holder(connection.hello.world_id) is connection
            and call.serial >= connection.last_serial
        )

    def _call(
        self, connection: Connection, call: Call, work: Callable[[Reconciler], Answer]
    ) -> Answer:
        """Only the lease holder is heard. Its answer is the confirmation that it may write."""
        with self._changing(connection.hello.world_id, wake=False) as reconciler:
            world = reconciler.world
            if not self._is_current(connection, call):
                return {"lease": False, "effects": []}
            connection.last_serial = call.serial
            restores.compare_counters(reconciler, call)
            world.set_clock(call.clock)
            answer = work(reconciler)
            effects = delivery.hand_out(world, connection.hello.tab, self.now())
            if world.notices:
                answer["notices"], world.notices = world.notices, []
            return {"lease": True, "counter": world.state.counter, "effects": effects, **answer}

    def sync(self, connection: Connection, sync: Sync) -> Answer:
        def work(reconciler: Reconciler) -> Answer:
            world = reconciler.world
            for creature in sync.creatures:
                world.update_creature(creature)
            if sync.present is not None:
                world.keep_only(sync.present)
            for key in sync.used:
                rulings.mark_used(reconciler, key)
            return {
                "declaration_options": roster.declaration_options(world),
                "restored": world.state.restored,
            }

        return self._call(connection, sync, work)

    def report(self, connection: Connection, report: Report) -> Answer:
        def work(reconciler: Reconciler) -> Answer:
            if self.ledger.attacks.seq_of(reconciler.world.id, report.key) is not None:
                return {}
            try:
                with faults.undone_on_error(reconciler.world):
                    reconciler.begin(intake.new_record(reconciler.world, report, self.now()))
            except HandBack as reason:
                return {"handed_back": {"why": str(reason), "expected": reason.expected}}
            except LedgerError:
                raise
            except Exception:
                log.exception(FAULT)
                return {"handed_back": {"why": FAULT, "expected": False}}
            return {}

        return self._call(connection, report, work)

    def deliver(self, connection: Connection, delivered: Delivered) -> Answer:
        # A receipt is true whoever holds the lease by now.
        with self.ledger.lock:
            if self._is_current(connection, delivered):
                return self._call(connection, delivered, lambda s: _take_receipt(s, delivered))
        with self._changing(connection.hello.world_id) as reconciler:
            delivery.take_receipt(reconciler, delivered)
        return {"lease": False, "effects": []}

    def assign(self, world_id: str, assignment: Assignment) -> None:
        with self._changing(world_id) as reconciler:
            rulings.assign(reconciler, assignment)

    # What the GM decides.

    def rule(self, world_id: str, change: Change) -> None:
        with self._changing(world_id) as reconciler:
            rulings.rule(reconciler, change)

    def rule_on_all(self, world_id: str, attention: str, action: str) -> None:
        """One action for every attack that waits in one way, such as dismissing all `returned`."""
        with self._changing(world_id) as reconciler:
            for record in records.needing(reconciler.world, attention):
                change = {"key": record.key, "revision": record.revision, "action": action}
                with reconciler.confined_to(record.seq):
                    rulings.rule(reconciler, Change.model_validate(change))

    def decide_restore(self, world_id: str, retry: bool) -> None:
        """The GM's choice for what was pending when the world or the ledger went back."""
        self.rule_on_all(world_id, "failed", "retry" if retry else "dismiss")
        with self._changing(world_id) as reconciler:
            reconciler.world.state.restored = None
            reconciler.world.save()

    def configure(self, world_id: str, values: dict[str, Any]) -> None:
        with self._changing(world_id) as reconciler:
            reconciler.world.configure(values)

    def edit_entry(self, world_id: str, subject: str, values: dict[str, Any]) -> RosterEntry:
        with self._changing(world_id) as reconciler:
            return roster.edit_entry(reconciler.world, subject, values)

    def forget(self, world_id: str) -> None:
        """Deletes a world's whole history. Only a practice table is ever reset so."""
        with self.ledger.transaction():
            self.ledger.worlds.delete(world_id)
            self._worlds.pop(world_id, None)


def _take_receipt(reconciler: Reconciler, delivered: Delivered) -> Answer:
    delivery.take_receipt(reconciler, delivered)
    return {}


def _new_world(hello: Hello) -> WorldRow:
    return WorldRow(hello.world_id, hello.title, hello.system, "{}", "{}")
