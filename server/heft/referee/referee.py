"""The referee's interface. Each call is one transaction: all of it is stored, or none."""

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
from heft.protocol.answers import Answer, HandedBack
from heft.protocol.messages import Assignment, Call, Change, Hello, MarkChange, Report, Sync
from heft.protocol.proposals import Proposed
from heft.protocol.receipts import Delivered
from heft.referee import (
    delivery,
    faults,
    intake,
    marks,
    options,
    proposals,
    restores,
    roster,
    rulings,
)
from heft.referee.connections import Connection, Connections
from heft.referee.dice import Throw, fair_die
from heft.referee.game import AnySystem
from heft.referee.reconciler import Reconciler
from heft.referee.record import Attention
from heft.referee.settings import RosterEntry
from heft.referee.world import World
from heft.sheets.raw import HandBack

log = logging.getLogger(__name__)


class WorldChange(NamedTuple):
    """A change that listeners hear of. `world` is blank if it concerns pairing and no one world.

    keys: the attacks that changed.
    wake: the lease holder does not know yet, and may have work to do.
    """

    world: str
    keys: tuple[str, ...] = ()
    wake: bool = False


class Unsupported(Refused):
    """A world whose game system Heft does not play, or is not the one that its history has."""

    code = "system"


class Referee:
    """Takes the calls of every table and panel, for all the worlds of one ledger."""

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
        """Gives a world to read, under the lock. Keep it short: live attacks wait for it."""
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
            self.connections.add(connection)

    def leave(self, connection_id: str) -> None:
        with self.ledger.lock:
            connection = self.connections.remove(connection_id)
        if connection:
            self.notify(WorldChange(connection.hello.world_id, wake=True))

    def _is_current(self, connection: Connection, call: Call) -> bool:
        holder = self.connections.holder(connection.hello.world_id)
        return holder is connection and call.serial >= connection.last_serial

    def _call(
        self, connection: Connection, call: Call, work: Callable[[Reconciler, Answer], None]
    ) -> Answer:
        """Does the work of one of the lease holder's calls. Any other tab's call is ignored."""
        with self._changing(connection.hello.world_id, wake=False) as reconciler:
            world = reconciler.world
            answer = Answer(lease=self._is_current(connection, call), effects=[])
            if not answer.lease:
                return answer
            connection.last_serial = call.serial
            restores.compare_counters(reconciler, call)
            before = world.state.clock
            world.set_clock(call.clock or before)
            marks.follow_clock(world, before)
            work(reconciler, answer)
            batch = delivery.hand_out(world, call, connection.hello.tab, self.now())
            answer.effects, answer.more = batch
            if restores.may_store_the_count(world):
                answer.counter = world.state.counter
            if world.notices:
                answer.notices, world.notices = world.notices, []
            if world.announcements:
                answer.announcements, world.announcements = tuple(world.announcements), []
            return answer

    def sync(self, connection: Connection, sync: Sync) -> Answer:
        def work(reconciler: Reconciler, answer: Answer) -> None:
            world = reconciler.world
            world.queues_to_check.update(roster.take_changes(world, sync))
            marks.follow_sheets(world, sync.creatures)
            reconciler.move_the_queue()
            for key in sync.used:
                rulings.mark_used(reconciler, key)
            for key, rows in sync.applied.items():
                rulings.mark_applied(reconciler, key, rows)
            # A tab that lists the whole roster is starting afresh.
            if options.refresh(world) or sync.present is not None:
                answer.declaration_options = options.to_publish(world)
            answer.restored = world.state.restored

        return self._call(connection, sync, work)

    def report(self, connection: Connection, report: Report) -> Answer:
        def work(reconciler: Reconciler, answer: Answer) -> None:
            world = reconciler.world
            if self.ledger.attacks.seq_of(world.id, report.key) is not None:
                return
            try:
                with faults.undone_on_error(world):
                    restores.before_a_new_attack(world)
                    # The roster may not have heard yet that a buff has ended.
                    if not report.away:
                        marks.follow_sheets(world, (report.attacker, *report.targets))
                    reconciler.begin(intake.new_record(world, report, self.now()))
            except HandBack as reason:
                answer.handed_back = HandedBack(why=str(reason), expected=reason.expected)
            except LedgerError:
                raise
            except Exception:
                log.exception(faults.OWN)
                answer.handed_back = HandedBack(why=faults.OWN, expected=False)

        return self._call(connection, report, work)

    def deliver(self, connection: Connection, delivered: Delivered) -> Answer:
        def work(reconciler: Reconciler, answer: Answer) -> None:
            delivery.take_receipts(reconciler, delivered)

        with self.ledger.lock:
            if self._is_current(connection, delivered):
                return self._call(connection, delivered, work)
        # A receipt is true whoever holds the lease by now.
        with self._changing(connection.hello.world_id) as reconciler:
            delivery.take_receipts(reconciler, delivered)
        return Answer(lease=False, effects=[])

    def assign(self, world_id: str, assignment: Assignment) -> None:
        with self._changing(world_id) as reconciler:
            rulings.assign(reconciler, assignment)

    def propose(self, world_id: str, proposed: Proposed) -> None:
        with self._changing(world_id) as reconciler:
            proposals.propose(reconciler.world, proposed)

    # What the GM decides.

    def rule(self, world_id: str, change: Change) -> None:
        with self._changing(world_id) as reconciler:
            rulings.rule(reconciler, change)

    def rule_on_all(self, world_id: str, attention: Attention, action: str) -> str:
        """Gives, in words, any attacks that had to be passed over."""
        with self._changing(world_id) as reconciler:
            return rulings.rule_on_all(reconciler, attention, action)

    def decide_restore(self, world_id: str, retry: bool) -> None:
        with self._changing(world_id) as reconciler:
            restores.decide(reconciler, retry)

    def configure(self, world_id: str, values: dict[str, Any]) -> None:
        with self._changing(world_id) as reconciler:
            reconciler.world.configure(values)

    def edit_entry(self, world_id: str, subject: str, values: dict[str, Any]) -> RosterEntry:
        with self._changing(world_id) as reconciler:
            world = reconciler.world
            roster.edit_entry(world, subject, values)
            marks.start(world, subject)
            entry: RosterEntry = world.entry(subject)
            return entry

    def mark(self, world_id: str, change: MarkChange) -> dict[str, Any]:
        """Makes this change, if it is one, and gives the creature's marks."""
        with self.transaction(world_id), self.reading(world_id) as world:
            if values := marks.values_for(world, change):
                self.edit_entry(world_id, change.creature, values)
            return marks.to_show(world, change)

    def forget(self, world_id: str) -> None:
        """Deletes a world's whole history. Only a practice table is ever reset so."""
        with self.ledger.transaction():
            self.ledger.worlds.delete(world_id)
            self._worlds.pop(world_id, None)


def _new_world(hello: Hello) -> WorldRow:
    return WorldRow(hello.world_id, hello.title, hello.system, "{}", "{}")
