"""Tells the GM's tabs and panels what has changed, from a thread of its own: an attack's answer
never waits for those who only watch."""

import logging
import secrets
import time
from queue import SimpleQueue
from threading import Thread

from heft.referee.referee import News
from heft.web.services import FOUNDRY, PANEL, Services

# One attack is several calls in a row. They are told as one.
GATHER_SECONDS = 0.04

log = logging.getLogger(__name__)


class Herald:
    def __init__(self, services: Services) -> None:
        self._services = services
        # By this, the tabs of two GMs who each run Heft can tell that they do.
        self._id = secrets.token_hex(8)
        self._news: SimpleQueue[News] = SimpleQueue()
        services.referee.listeners.append(self._hear)
        Thread(target=self._run, name="herald", daemon=True).start()

    def _hear(self, news: News) -> None:
        self._news.put(news)
        holder = self._services.referee.seats.holder(news.world)
        if news.wake and holder and holder.pairing is not None:
            self._services.socketio.emit(
                "wake", {"server": self._id}, to=holder.id, namespace=FOUNDRY
            )

    def _run(self) -> None:
        while True:
            gathered = [self._news.get()]
            time.sleep(GATHER_SECONDS)
            gathered += [self._news.get() for _ in range(self._news.qsize())]
            for world in {news.world for news in gathered}:
                keys = {key for news in gathered if news.world == world for key in news.keys}
                try:
                    self._announce(world, sorted(keys))
                except Exception:
                    log.exception("Heft could not tell its panel of a change.")

    def _announce(self, world: str, keys: list[str]) -> None:
        """A blank world is news of pairing."""
        socketio = self._services.socketio
        socketio.emit("changed", {"world": world, "keys": keys}, namespace=PANEL)
        for seat in self._services.referee.seats.at(world):
            if keys and seat.pairing is not None:
                socketio.emit("changed", {"keys": keys}, to=seat.id, namespace=FOUNDRY)
