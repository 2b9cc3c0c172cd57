"""Tells the GM's tabs and panels what has changed, from a thread of its own: an attack's answer
never waits for those who only watch."""

import logging
import secrets
import time
from queue import SimpleQueue
from threading import Thread

from heft.referee.referee import WorldChange
from heft.web.services import FOUNDRY, PANEL, Services

# One attack is several calls in a row. They are announced as one.
GATHER_SECONDS = 0.04

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, services: Services) -> None:
        self._services = services
        # By this, the tabs of two GMs who each run Heft can tell that they do.
        self._id = secrets.token_hex(8)
        self._changes: SimpleQueue[WorldChange] = SimpleQueue()
        services.referee.listeners.append(self._on_change)
        Thread(target=self._run, name="notifier", daemon=True).start()

    def _on_change(self, change: WorldChange) -> None:
        self._changes.put(change)
        holder = self._services.referee.connections.holder(change.world)
        if change.wake and holder and holder.pairing is not None:
            self._services.socketio.emit(
                "wake", {"server": self._id}, to=holder.id, namespace=FOUNDRY
            )

    def _run(self) -> None:
        while True:
            gathered = [self._changes.get()]
            time.sleep(GATHER_SECONDS)
            gathered += [self._changes.get() for _ in range(self._changes.qsize())]
            for world in {change.world for change in gathered}:
                keys = {key for change in gathered if change.world == world for key in change.keys}
                try:
                    self._announce(world, sorted(keys))
                except Exception:
                    log.exception("Heft could not tell its panel of a change.")

    def _announce(self, world: str, keys: list[str]) -> None:
        """Panels hear of every change; a world's tabs only of changed attacks."""
        socketio = self._services.socketio
        socketio.emit("changed", {"world": world, "keys": keys}, namespace=PANEL)
        for connection in self._services.referee.connections.of_world(world):
            if keys and connection.pairing is not None:
                socketio.emit("changed", {"keys": keys}, to=connection.id, namespace=FOUNDRY)
