"""The referee's front door. Each call is one transaction: all of it is stored, or none."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.ledger import Ledger, LedgerError
from heft.ledger.worlds import WorldRow
from heft.referee import delivery, faults, games, intake, restores, roster, rulings
from heft.referee.errors import Refused, Unknown
from heft.referee.messages import Assignment, Call, Change, Delivered, Hello, Report, Sync
from heft.referee.record import Throw, fair_die
from heft.referee.seats import Seat, Seats
from heft.referee.settings import RosterEntry, Settings
from heft.referee.settle import Settler
from heft.referee.world import World
from heft.sheets import systems
from heft.sheets.raw import HandBack

Answer = dict[str, Any]
FAULT = "Heft met a fault of its own with this attack."

log = logging.getLogger(__name__)


class News(NamedTuple):
    """Something in a world has changed. `keys` are the attacks among it. `wake`: the lease holder
    does not know yet, and may have work to do."""

    world: str
    keys: tuple[str, ...] = ()
    wake: bool = False


class Unsupported(Refused):
    code = "system"


class Referee:
    def __init__(
        self, ledger: Ledger, throw: Throw = fair_die, now: Callable[[], float] = time.time
    ) -> None:
        self.ledger = ledger
        self.throw = throw
        self.now = now
        self.seats = Seats()
        self.listeners: list[Callable[[News], None]] = []
        self._worlds: dict[str, World] = {}

    @contextmanager
    def reading(self, world_id: str) -> Iterator[World]:
        """A world, with every other thread kept out. Keep it short: live attacks wait for it."""
        with self.ledger.transaction():
            if world_id not in self._worlds:
                if (row := self.ledger.worlds.get(world_id)) is None:
                    raise Unknown("Heft's ledger has no such world.")
                self._worlds[world_id] = World(self.ledger, row)
            yield self._worlds[world_id]

    @contextmanager
    def _changing(self, world_id: str, wake: bool = True) -> Iterator[Settler]:
        with self.ledger.lock:
            try:
                with self.reading(world_id) as world:
                    yield Settler(world, self.throw, self.now)
            except BaseException as error:
                # The ledger has rolled back, and what is in memory must not be ahead of it.
                self._worlds.pop(world_id, None)
                if isinstance(error, ValidationError):
                    raise Refused(as_sentence(error)) from error
                raise
            news = News(world_id, tuple(world.changed), wake)
            world.changed.clear()
        self.tell(news)

    @contextmanager
    def together(self, world_id: str) -> Iterator[None]:
        """Several calls on one world, and the caller's own writes, as one transaction."""
        with self.ledger.lock:
            try:
                with self.ledger.transaction():
                    yield
            except BaseException:
                self._worlds.pop(world_id, None)
                raise

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            try:
                listener(news)
            except Exception:
                # The change is stored, so its caller must not hear that it failed.
                log.exception("Heft could not pass on a change.")

    # What a table asks.

    def join(self, seat: Seat) -> None:
        hello = seat.hello
        if hello.system.lower() not in systems.supported():
            raise Unsupported(f"Heft does not support the game system “{hello.system}”.")
        with self.ledger.transaction():
            known = self.ledger.worlds.get(hello.world_id)
            if known and known.system != hello.system:
                raise Unsupported(f"This world's history was played with “{known.system}”.")
            if known is None:
                self.ledger.worlds.save(_new_world(hello))
        with self._changing(hello.world_id) as settler:
            settler.world.title = hello.title
            settler.world.save()
            self.seats.take(seat)

    def leave(self, seat_id: str) -> None:
        with self.ledger.lock:
            seat = self.seats.leave(seat_id)
        if seat:
            self.tell(News(seat.hello.world_id, wake=True))

    def _is_current(self, seat: Seat, call: Call) -> bool:
        return self.seats.holder(seat.hello.world_id) is seat and call.serial >= seat.heard

    def _call(self, seat: Seat, call: Call, work: Callable[[Settler], Answer]) -> Answer:
        """Only the lease holder is heard. Its answer is the confirmation that it may write."""
        with self._changing(seat.hello.world_id, wake=False) as settler:
            world = settler.world
            if not self._is_current(seat, call):
                return {"lease": False, "effects": []}
            seat.heard = call.serial
            restores.compare_counters(settler, call)
            world.set_clock(call.clock)
            answer = work(settler)
            effects = delivery.hand_out(world, seat.hello.tab, self.now())
            if world.notices:
                answer["notices"], world.notices = world.notices, []
            return {"lease": True, "counter": world.state.counter, "effects": effects, **answer}

    def sync(self, seat: Seat, sync: Sync) -> Answer:
        def work(settler: Settler) -> Answer:
            world = settler.world
            for creature in sync.creatures:
                world.see(creature)
            if sync.present is not None:
                world.keep_only(sync.present)
            for key in sync.used:
                rulings.mark_used(settler, key)
            return {"offers": roster.offers(world), "restored": world.state.restored}

        return self._call(seat, sync, work)

    def report(self, seat: Seat, report: Report) -> Answer:
        def work(settler: Settler) -> Answer:
            if self.ledger.attacks.seq_of(settler.world.id, report.key) is not None:
                return {}
            try:
                with faults.undone_on_error(settler.world):
                    settler.begin(intake.new_record(settler.world, report, self.now()))
            except HandBack as reason:
                return {"handed_back": {"why": str(reason), "expected": reason.expected}}
            except LedgerError:
                raise
            except Exception:
                log.exception(FAULT)
                return {"handed_back": {"why": FAULT, "expected": False}}
            return {}

        return self._call(seat, report, work)

    def deliver(self, seat: Seat, delivered: Delivered) -> Answer:
        # A receipt is true whoever holds the lease by now.
        with self.ledger.lock:
            if self._is_current(seat, delivered):
                return self._call(seat, delivered, lambda s: _take_receipt(s, delivered))
        with self._changing(seat.hello.world_id) as settler:
            delivery.take_receipt(settler, delivered)
        return {"lease": False, "effects": []}

    def assign(self, world_id: str, assignment: Assignment) -> None:
        with self._changing(world_id) as settler:
            rulings.assign(settler, assignment)

    # What the GM decides.

    def rule(self, world_id: str, change: Change) -> None:
        with self._changing(world_id) as settler:
            rulings.rule(settler, change)

    def rule_on_all(self, world_id: str, attention: str, action: str) -> None:
        """One action for every attack that waits in one way, such as dismissing all `returned`."""
        with self._changing(world_id) as settler:
            for record in games.needing(settler.world, attention):
                change = {"key": record.key, "revision": record.revision, "action": action}
                with settler.confined_to(record.seq):
                    rulings.rule(settler, Change.model_validate(change))

    def settle_restore(self, world_id: str, retry: bool) -> None:
        """The GM's choice for what was pending when the world or the ledger went back."""
        self.rule_on_all(world_id, "failed", "retry" if retry else "dismiss")
        with self._changing(world_id) as settler:
            settler.world.state.restored = None
            settler.world.save()

    def configure(self, world_id: str, values: dict[str, Any]) -> Settings:
        with self._changing(world_id) as settler:
            world = settler.world
            world.set_settings(Settings.model_validate(world.settings.model_dump() | values))
            return world.settings

    def enter(self, world_id: str, subject: str, values: dict[str, Any]) -> RosterEntry:
        with self._changing(world_id) as settler:
            return roster.enter(settler.world, subject, values)

    def forget(self, world_id: str) -> None:
        """Deletes a world's whole history. Only a practice table is ever reset so."""
        with self.ledger.transaction():
            self.ledger.worlds.delete(world_id)
            self._worlds.pop(world_id, None)


def _take_receipt(settler: Settler, delivered: Delivered) -> Answer:
    delivery.take_receipt(settler, delivered)
    return {}


def _new_world(hello: Hello) -> WorldRow:
    return WorldRow(hello.world_id, hello.title, hello.system, "{}", "{}")
