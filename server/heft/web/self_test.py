"""The server's part of the module's self-test.

Each run has a referee of its own, with the default settings, on a ledger in memory. So it cannot
reach the real history, and the world's holds and switches cannot change its result.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from heft.errors import Refused
from heft.games.registry import SYSTEMS
from heft.ledger import Ledger
from heft.protocol.messages import Change, Hello, Reason, Report, Sync
from heft.protocol.receipts import Delivered
from heft.referee import records
from heft.referee.connections import Connection
from heft.referee.record import AnyRecord
from heft.referee.referee import Referee, WorldChange
from heft.sheets.raw import Name, Raw, Unread

# A run is outside the game's time and combats, and does not count the world's receipts.
OUTSIDE_PLAY: dict[str, Any] = {"clock": {}, "counter": 0}
# Enough for Thrown Weight, and for all of the attacker's Strength to count.
ATTACKER_WEIGHT = "400 lb"


class Request(Raw):
    """One call of a run."""

    call: Literal["start", "attack", "receipts", "edit", "undo", "finish"]
    message: Unread = Field(default_factory=dict)


class SelfTestResult(Raw):
    """The steps in the module's words: those that passed, and the one that failed, if any did."""

    passed: Annotated[tuple[Name, ...], Field(max_length=20)]
    failed: Name = ""
    why: Reason = ""


@dataclass(frozen=True)
class Finished:
    """A run's result, with when and where it was run."""

    at: float
    hello: Hello
    result: SelfTestResult


class Run:
    """One attack. Each call is answered like the lease holder's, with the effects to apply."""

    def __init__(self, hello: Hello) -> None:
        self._referee = Referee(Ledger(None), SYSTEMS)
        self._connection = Connection("self-test", hello)
        self._world = hello.world_id
        self._key = ""
        self._referee.join(self._connection)

    def attack(self, message: dict[str, Any]) -> dict[str, Any]:
        report = Report.model_validate(message | OUTSIDE_PLAY | {"turn": None})
        self._key = report.key
        self._referee.edit_entry(self._world, report.attacker.uuid, {"weight": ATTACKER_WEIGHT})
        return self._referee.report(self._connection, report).to_wire()

    def receipts(self, message: dict[str, Any]) -> dict[str, Any]:
        return self._referee.deliver(
            self._connection, Delivered.model_validate(message | OUTSIDE_PLAY)
        ).to_wire()

    def edit(self, values: dict[str, Any]) -> dict[str, Any]:
        self._rule(action="edit", edit=values)
        return self._effects()

    def undo(self) -> dict[str, Any]:
        """Undoes every edit, and then the attack itself."""
        while self._record().undo_label:
            self._rule(action="undo")
        return self._effects()

    def close(self) -> None:
        self._referee.ledger.close()

    def _record(self) -> AnyRecord:
        with self._referee.reading(self._world) as world:
            return records.load(world, self._key)

    def _rule(self, **change: Any) -> None:
        change |= {"key": self._key, "revision": self._record().revision}
        self._referee.rule(self._world, Change.model_validate(change))

    def _effects(self) -> dict[str, Any]:
        return self._referee.sync(self._connection, Sync.model_validate(OUTSIDE_PLAY)).to_wire()


class SelfTests:
    """The runs under way, by connection, and each world's latest result since Heft started."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._runs: dict[str, Run] = {}
        self.latest: dict[str, Finished] = {}

    def answer(self, connection: Connection, raw: Any) -> dict[str, Any] | None:
        request = Request.model_validate(raw)
        match request.call:
            case "start":
                self.drop(connection.id)
                self._runs[connection.id] = Run(connection.hello)
            case "attack":
                return self._run_of(connection).attack(request.message)
            case "receipts":
                return self._run_of(connection).receipts(request.message)
            case "edit":
                return self._run_of(connection).edit(request.message)
            case "undo":
                return self._run_of(connection).undo()
            case "finish":
                self._finish(connection, SelfTestResult.model_validate(request.message))
        return None

    def drop(self, sid: str) -> None:
        if run := self._runs.pop(sid, None):
            run.close()

    def _run_of(self, connection: Connection) -> Run:
        if (run := self._runs.get(connection.id)) is None:
            raise Refused("The connection to Heft was lost during the self-test. Run it again.")
        return run

    def _finish(self, connection: Connection, result: SelfTestResult) -> None:
        self.drop(connection.id)
        self.latest[connection.hello.world_id] = Finished(
            self._referee.now(), connection.hello, result
        )
        self._referee.notify(WorldChange(connection.hello.world_id))
