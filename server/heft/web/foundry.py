"""The socket that a GM's Foundry tab calls. Every call is answered, with a result or an error."""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError as SocketRefused  # type: ignore[attr-defined]
from flask_socketio import Namespace
from pydantic import ValidationError

from heft import cards
from heft.complaints import as_sentence, field_path
from heft.errors import FAULT, HeftError, Refused, UnreadableRecord
from heft.ledger import LedgerError
from heft.ledger.attacks import AttackRow
from heft.protocol.messages import (
    Assignment,
    CardsWanted,
    Change,
    MarkChange,
    Report,
    ResultWanted,
    Sync,
)
from heft.protocol.proposals import Proposed
from heft.protocol.receipts import Delivered
from heft.referee import announcements, records
from heft.referee.connections import Connection
from heft.referee.world import World
from heft.web import handshake
from heft.web.advice import Adviser
from heft.web.pairing import Unpaired
from heft.web.services import FOUNDRY, RefusedConnection, Services
from heft.web.splash import splash_hits

WireAnswer = dict[str, Any]

MAX_CALLS = 3000
RATE_SECONDS = 10

log = logging.getLogger(__name__)


class TooFast(Refused):
    """A connection has made more calls than any table could."""

    code = "rate"


def as_error(error: Exception) -> dict[str, str]:
    if isinstance(error, LedgerError):
        log.error("%s", error)
    if isinstance(error, HeftError):
        return {"code": error.code, "message": str(error)}
    if isinstance(error, ValidationError):
        return {"code": "invalid", "message": as_sentence(error), "field": field_path(error)}
    log.error(FAULT, exc_info=error)
    return {"code": "fault", "message": FAULT}


def _gm_card(world: World, row: AttackRow) -> str:
    try:
        record = records.parse(world, row.record)
    except UnreadableRecord as error:
        return cards.render("unreadable.html", why=str(error))
    try:
        return world.game.gm_card(record)
    except Exception:
        return cards.render("bare.html", record=record)


class FoundrySocket(Namespace):
    def __init__(self, services: Services) -> None:
        super().__init__(FOUNDRY)
        self._services = services
        self._referee = referee = services.referee
        self._calls: dict[str, deque[float]] = {}
        self._handlers: dict[str, Callable[[Connection, Any], WireAnswer | None]] = {
            "sync": lambda connection, raw: referee.sync(
                connection, Sync.model_validate(raw)
            ).to_wire(),
            "attack": lambda connection, raw: referee.report(
                connection, Report.model_validate(raw)
            ).to_wire(),
            "receipts": lambda connection, raw: referee.deliver(
                connection, Delivered.model_validate(raw)
            ).to_wire(),
            "assign": self._assign,
            "propose": self._propose,
            "rule": self._rule,
            "cards": self._cards,
            "marks": self._marks,
            "result": self._result,
            "splash": lambda connection, raw: splash_hits(referee, connection, raw),
            "self_test": services.self_tests.answer,
            "advice": Adviser(services).ask,
        }

    def trigger_event(self, event: str, *args: Any) -> Any:
        if event in ("connect", "disconnect"):
            return super().trigger_event(event, *args)
        # Past Flask's request context, which a call does not need and which is slow to build.
        sid, *values = args
        try:
            return self._answer(event, sid, values[0] if values else None) or {}
        except Exception as error:
            return {"error": as_error(error)}

    def on_connect(self, auth: Any = None) -> None:
        sid: str = request.sid  # type: ignore[attr-defined]
        origin = request.headers.get("Origin", "")[:200]
        try:
            token = handshake.admit(self._services, sid, origin, auth)
        except Exception as error:
            refusal = as_error(error)
            self._services.note_refused(
                RefusedConnection(time.time(), origin, refusal["code"], refusal["message"])
            )
            raise SocketRefused(refusal["message"], {"code": refusal["code"]}) from error
        self._calls[sid] = deque(maxlen=MAX_CALLS)
        if token:
            self.emit("paired", {"token": token}, room=sid)

    def on_disconnect(self, reason: str = "") -> None:
        sid: str = request.sid  # type: ignore[attr-defined]
        self._calls.pop(sid, None)
        self._services.self_tests.drop(sid)
        self._referee.leave(sid)

    def _answer(self, event: str, sid: str, raw: Any) -> WireAnswer | None:
        connection, calls = self._referee.connections.get(sid), self._calls.get(sid)
        if connection is None or calls is None:
            raise Unpaired("This connection is not paired with Heft.")
        now = time.monotonic()
        if len(calls) == MAX_CALLS and now - calls[0] < RATE_SECONDS:
            raise TooFast(f"Heft takes at most {MAX_CALLS:,} calls in {RATE_SECONDS} seconds.")
        calls.append(now)
        if event not in self._handlers:
            raise Refused("Heft has no such call.")
        return self._handlers[event](connection, raw)

    def _assign(self, connection: Connection, raw: Any) -> None:
        self._referee.assign(connection.hello.world_id, Assignment.model_validate(raw))

    def _propose(self, connection: Connection, raw: Any) -> None:
        self._referee.propose(connection.hello.world_id, Proposed.model_validate(raw))

    def _rule(self, connection: Connection, raw: Any) -> None:
        self._referee.rule(connection.hello.world_id, Change.model_validate(raw))

    def _cards(self, connection: Connection, raw: Any) -> WireAnswer:
        keys = CardsWanted.model_validate(raw).keys
        with self._referee.reading(connection.hello.world_id) as world:
            attacks = world.ledger.attacks
            rows = [attacks.row(seq) for key in keys if (seq := attacks.seq_of(world.id, key))]
        return {"cards": {row.key: _gm_card(world, row) for row in rows}}

    def _result(self, connection: Connection, raw: Any) -> WireAnswer:
        wanted = ResultWanted.model_validate(raw)
        with self._referee.reading(connection.hello.world_id) as world:
            result = announcements.result_of(world, wanted)
        return {"result": asdict(result) if result else None}

    def _marks(self, connection: Connection, raw: Any) -> WireAnswer:
        change = MarkChange.model_validate(raw)
        return {"marks": self._referee.mark(connection.hello.world_id, change)}
