"""Advice for the GM's attack dialog. It is worked out in a thread of its own, since the calls of
one connection are answered in order and the next may be a live attack."""

import logging
from queue import Full, Queue
from threading import Thread
from typing import Any, NamedTuple

from heft import cards
from heft.odds import wording
from heft.odds.routine import TooLarge
from heft.referee.errors import Refused
from heft.referee.messages import Creature, Key
from heft.referee.seats import Seat
from heft.sheets.raw import Name, Raw
from heft.web.matchups import Side
from heft.web.services import FOUNDRY, Services

MAX_WAITING = 20

log = logging.getLogger(__name__)


class AdviceWanted(Raw):
    id: Key
    attacker: Creature
    target: Creature
    weapon: Name


class _Question(NamedTuple):
    seat: str
    id: str
    attacker: Side
    target: Side
    weapon: str


class Adviser:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._questions: Queue[_Question] = Queue(MAX_WAITING)
        Thread(target=self._run, name="adviser", daemon=True).start()

    def ask(self, seat: Seat, raw: Any) -> None:
        """The answer follows as an `advice` event, to this tab alone."""
        wanted = AdviceWanted.model_validate(raw)
        with self._services.referee.reading(seat.hello.world_id) as world:
            if world.game != "d20":
                raise Refused("There is no weight to commit in this game.")
            attacker, target = Side.of(world, wanted.attacker), Side.of(world, wanted.target)
        try:
            self._questions.put_nowait(
                _Question(seat.id, wanted.id, attacker, target, wanted.weapon)
            )
        except Full:
            raise Refused("Heft is still working out earlier advice.") from None

    def _run(self) -> None:
        while True:
            question = self._questions.get()
            try:
                html = _table(question.attacker, question.target, question.weapon)
                answer = {"id": question.id, "html": html}
                self._services.socketio.emit("advice", answer, to=question.seat, namespace=FOUNDRY)
            except Exception:
                log.exception("Heft could not work out advice. Play is not affected.")


def _table(attacker: Side, target: Side, weapon: str) -> str:
    def none(why: str) -> str:
        return cards.render("advice.html", advice=None, why=why)

    # A claw is advised as part of all the natural attacks: a fall loses the later ones too.
    routine = next(
        (r for r in attacker.routines if any(a.name == weapon and a.kind == "melee" for a in r)),
        None,
    )
    if routine is None:
        return none("Heft cannot read this attack from the sheet as plain dice")
    if unmodelled := target.fighter.sheet.unmodelled:
        return none(f"the target {unmodelled}, which Heft does not model")
    try:
        advice = attacker.advice(routine, target, target.striking(attacker))
    except TooLarge as error:
        return none(str(error))
    return cards.render(
        "advice.html", advice=advice, routine=routine, target=target, wording=wording
    )
