"""The socket that a GM's Foundry tab calls. Every call is answered, with a result or an error."""

import logging
import time
from collections import deque
from collections.abc import Callable
from typing import Annotated, Any

from flask import request
from flask_socketio import ConnectionRefusedError as SocketRefused  # type: ignore[attr-defined]
from flask_socketio import Namespace
from pydantic import Field, ValidationError

from heft import cards
from heft.complaints import as_sentence, field_path
from heft.ledger import LedgerError
from heft.ledger.attacks import AttackRow
from heft.referee import games
from heft.referee.errors import Refused, UnreadableRecord
from heft.referee.messages import Assignment, Change, Delivered, Id, Key, Report, Sync
from heft.referee.referee import Answer
from heft.referee.seats import Seat
from heft.referee.settings import MARKS
from heft.referee.world import World
from heft.sheets.raw import Raw
from heft.web import handshake
from heft.web.advice import Adviser
from heft.web.pairing import Unpaired
from heft.web.services import FOUNDRY, Knock, Services

MAX_CALLS = 3000
RATE_SECONDS = 10

log = logging.getLogger(__name__)


class TooFast(Refused):
    code = "rate"


class CardsWanted(Raw):
    keys: Annotated[tuple[Key, ...], Field(max_length=100)]


class Marks(Raw):
    """Reads a creature's marks, after setting any `values`."""

    creature: Id
    values: dict[str, Any] = Field(default_factory=dict)


def as_error(error: Exception) -> dict[str, str]:
    if isinstance(error, Refused):
        return {"code": error.code, "message": str(error)}
    if isinstance(error, ValidationError):
        return {"code": "invalid", "message": as_sentence(error), "field": field_path(error)}
    if isinstance(error, LedgerError):
        log.error("%s", error)
        return {"code": "ledger", "message": str(error)}
    log.error("Heft met a fault of its own, and changed nothing.", exc_info=error)
    return {"code": "fault", "message": "Heft met a fault of its own, and changed nothing."}


def _gm_card(world: World, row: AttackRow) -> str:
    try:
        record = games.parse(world, row.record)
    except UnreadableRecord as error:
        return cards.render("unreadable.html", why=str(error))
    try:
        return cards.for_the_gm(world.game, record)
    except Exception:
        return cards.render("bare.html", record=record)


class FoundrySocket(Namespace):
    def __init__(self, services: Services) -> None:
        super().__init__(FOUNDRY)
        self._services = services
        self._referee = referee = services.referee
        self._calls: dict[str, deque[float]] = {}
        self._handlers: dict[str, Callable[[Seat, Any], Answer | None]] = {
            "sync": lambda seat, raw: referee.sync(seat, Sync.model_validate(raw)),
            "attack": lambda seat, raw: referee.report(seat, Report.model_validate(raw)),
            "receipt": lambda seat, raw: referee.deliver(seat, Delivered.model_validate(raw)),
            "assign": self._assign,
            "rule": self._rule,
            "cards": self._cards,
            "marks": self._marks,
            "self_test": services.self_tests.answer,
            "advice": Adviser(services).ask,
        }

    def trigger_event(self, event: str, *args: Any) -> Any:
        if event in ("connect", "disconnect"):
            return super().trigger_event(event, *args)
        # Past Flask's request context, which a call does not need and which is slow to build.
        connection, *values = args
        try:
            return self._answer(event, connection, values[0] if values else None) or {}
        except Exception as error:
            return {"error": as_error(error)}

    def on_connect(self, auth: Any = None) -> None:
        connection: str = request.sid  # type: ignore[attr-defined]
        origin = request.headers.get("Origin", "")[:200]
        try:
            token = handshake.admit(self._services, connection, origin, auth)
        except Exception as error:
            refusal = as_error(error)
            self._services.note_knock(
                Knock(time.time(), origin, refusal["code"], refusal["message"])
            )
            raise SocketRefused(refusal["message"], {"code": refusal["code"]}) from error
        self._calls[connection] = deque(maxlen=MAX_CALLS)
        if token:
            self.emit("paired", {"token": token}, room=connection)

    def on_disconnect(self, reason: str = "") -> None:
        connection: str = request.sid  # type: ignore[attr-defined]
        self._calls.pop(connection, None)
        self._services.self_tests.drop(connection)
        self._referee.leave(connection)

    def _answer(self, event: str, connection: str, raw: Any) -> Answer | None:
        seat, calls = self._referee.seats.get(connection), self._calls.get(connection)
        if seat is None or calls is None:
            raise Unpaired("This connection is not paired with Heft.")
        now = time.monotonic()
        if len(calls) == MAX_CALLS and now - calls[0] < RATE_SECONDS:
            raise TooFast(f"Heft takes at most {MAX_CALLS:,} calls in {RATE_SECONDS} seconds.")
        calls.append(now)
        if event not in self._handlers:
            raise Refused("Heft has no such call.")
        return self._handlers[event](seat, raw)

    def _assign(self, seat: Seat, raw: Any) -> None:
        self._referee.assign(seat.hello.world_id, Assignment.model_validate(raw))

    def _rule(self, seat: Seat, raw: Any) -> None:
        self._referee.rule(seat.hello.world_id, Change.model_validate(raw))

    def _cards(self, seat: Seat, raw: Any) -> Answer:
        keys = CardsWanted.model_validate(raw).keys
        with self._referee.reading(seat.hello.world_id) as world:
            attacks = world.ledger.attacks
            rows = [attacks.row(seq) for key in keys if (seq := attacks.seq_of(world.id, key))]
        return {"cards": {row.key: _gm_card(world, row) for row in rows}}

    def _marks(self, seat: Seat, raw: Any) -> Answer:
        marks = Marks.model_validate(raw)
        if marks.values.keys() - MARKS:
            raise Refused("A token has no such mark.")
        if marks.values:
            self._referee.enter(seat.hello.world_id, marks.creature, marks.values)
        with self._referee.reading(seat.hello.world_id) as world:
            creature = world.creatures.get(marks.creature)
            entry = world.entry_for(creature) if creature else world.entry(marks.creature)
        return {"marks": entry.model_dump(include=set(MARKS))}
