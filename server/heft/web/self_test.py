"""The server's part of the module's self-test.

Each run has a referee of its own, with the default settings, on a ledger in memory. So it cannot
reach the real history, and the world's holds and switches cannot change its result.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from heft.ledger import Ledger
from heft.referee import games
from heft.referee.errors import Refused
from heft.referee.messages import Change, Delivered, Hello, Reason, Report, Sync
from heft.referee.record import AnyRecord
from heft.referee.referee import Answer, News, Referee
from heft.referee.seats import Seat
from heft.sheets.raw import Name, Raw, Unread

# A run is outside the game's time and combats, and does not count the world's receipts.
OUTSIDE_PLAY: dict[str, Any] = {"clock": {}, "counter": 0}


class Request(Raw):
    call: Literal["start", "attack", "receipt", "edit", "undo", "finish"]
    message: Unread = Field(default_factory=dict)


class Result(Raw):
    """The steps in the module's words: those that passed, and the one that failed, if any did."""

    passed: Annotated[tuple[Name, ...], Field(max_length=20)]
    failed: Name = ""
    why: Reason = ""


@dataclass(frozen=True)
class Finished:
    at: float
    hello: Hello
    result: Result


class Run:
    """One attack. Each call is answered like the lease holder's, with the effects to apply."""

    def __init__(self, hello: Hello) -> None:
        self._referee = Referee(Ledger(None))
        self._seat = Seat("self-test", hello)
        self._world = hello.world_id
        self._key = ""
        self._referee.join(self._seat)

    def attack(self, message: dict[str, Any]) -> Answer:
        report = Report.model_validate(message | OUTSIDE_PLAY | {"turn": None})
        self._key = report.key
        return self._referee.report(self._seat, report)

    def receipt(self, message: dict[str, Any]) -> Answer:
        return self._referee.deliver(self._seat, Delivered.model_validate(message | OUTSIDE_PLAY))

    def edit(self, values: dict[str, Any]) -> Answer:
        self._rule(action="edit", edit=values)
        return self._effects()

    def undo(self) -> Answer:
        """Every edit, and then the attack itself."""
        while self._record().undo_label:
            self._rule(action="undo")
        return self._effects()

    def close(self) -> None:
        self._referee.ledger.close()

    def _record(self) -> AnyRecord:
        with self._referee.reading(self._world) as world:
            return games.load(world, self._key)

    def _rule(self, **change: Any) -> None:
        change |= {"key": self._key, "revision": self._record().revision}
        self._referee.rule(self._world, Change.model_validate(change))

    def _effects(self) -> Answer:
        return self._referee.sync(self._seat, Sync.model_validate(OUTSIDE_PLAY))


class SelfTests:
    """The runs under way, by connection, and each world's latest result since Heft started."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._runs: dict[str, Run] = {}
        self.latest: dict[str, Finished] = {}

    def answer(self, seat: Seat, raw: Any) -> Answer | None:
        request = Request.model_validate(raw)
        match request.call:
            case "start":
                self.drop(seat.id)
                self._runs[seat.id] = Run(seat.hello)
            case "attack":
                return self._run_of(seat).attack(request.message)
            case "receipt":
                return self._run_of(seat).receipt(request.message)
            case "edit":
                return self._run_of(seat).edit(request.message)
            case "undo":
                return self._run_of(seat).undo()
            case "finish":
                self._finish(seat, Result.model_validate(request.message))
        return None

    def drop(self, connection: str) -> None:
        if run := self._runs.pop(connection, None):
            run.close()

    def _run_of(self, seat: Seat) -> Run:
        if (run := self._runs.get(seat.id)) is None:
            raise Refused("The connection to Heft was lost during the self-test. Run it again.")
        return run

    def _finish(self, seat: Seat, result: Result) -> None:
        self.drop(seat.id)
        self.latest[seat.hello.world_id] = Finished(self._referee.now(), seat.hello, result)
        self._referee.tell(News(seat.hello.world_id))
