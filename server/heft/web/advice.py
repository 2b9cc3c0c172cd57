"""Advice for the GM's attack dialog. It is worked out in a thread of its own, since the calls of
one connection are answered in order and the next may be a live attack."""

import logging
from collections.abc import Callable
from queue import Full, Queue
from threading import Thread
from typing import Any, NamedTuple

from heft.errors import Refused
from heft.protocol.messages import Creature, Declared, Key
from heft.referee.connections import Connection
from heft.sheets.raw import Name, Raw
from heft.web.services import FOUNDRY, Services

MAX_WAITING = 20

log = logging.getLogger(__name__)


class AdviceWanted(Raw):
    id: Key
    attacker: Creature
    target: Creature
    weapon: Name
    declared: Declared = Declared()


class _Question(NamedTuple):
    connection: str
    id: str
    work_out: Callable[[], str]


class Adviser:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._questions: Queue[_Question] = Queue(MAX_WAITING)
        Thread(target=self._run, name="adviser", daemon=True).start()

    def ask(self, connection: Connection, raw: Any) -> None:
        """The answer follows as an `advice` event, to this tab alone."""
        wanted = AdviceWanted.model_validate(raw)
        with self._services.referee.reading(connection.hello.world_id) as world:
            if world.game.advise is None:
                raise Refused("Heft has no advice for this game.")
            work_out = world.game.advise(
                world, wanted.attacker, wanted.target, wanted.weapon, wanted.declared
            )
        try:
            self._questions.put_nowait(_Question(connection.id, wanted.id, work_out))
        except Full:
            raise Refused("Heft is still working out earlier advice.") from None

    def _run(self) -> None:
        while True:
            question = self._questions.get()
            try:
                html = question.work_out()
                answer = {"id": question.id, "html": html}
                self._services.socketio.emit(
                    "advice", answer, to=question.connection, namespace=FOUNDRY
                )
            except Exception:
                log.exception("Heft could not work out advice. Play is not affected.")
