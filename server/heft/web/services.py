"""What the socket and the panel share."""

import secrets
import time
from dataclasses import dataclass, field
from threading import Timer
from typing import NamedTuple

from flask_socketio import SocketIO, disconnect

from heft.referee.referee import Referee, WorldChange
from heft.web.pairing import PairingService
from heft.web.self_test import SelfTests

FOUNDRY = "/foundry"
PANEL = "/panel"
# After this long, a refusal no longer says what is wrong now.
REFUSAL_SECONDS = 60


class RefusedConnection(NamedTuple):
    """A connection that was refused, for the troubleshooter. Any web page can cause one."""

    at: float
    origin: str
    code: str
    message: str


@dataclass
class Services:
    referee: Referee
    pairings: PairingService
    socketio: SocketIO
    port: int
    csrf_token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    last_refused: RefusedConnection | None = None
    self_tests: SelfTests = field(init=False)
    _refusal_timer: Timer | None = None

    def __post_init__(self) -> None:
        self.self_tests = SelfTests(self.referee)

    @property
    def present_refusal(self) -> RefusedConnection | None:
        refused = self.last_refused
        return refused if refused and time.time() - refused.at < REFUSAL_SECONDS else None

    def note_refused(self, refused: RefusedConnection) -> None:
        self.last_refused = refused
        self.referee.notify(WorldChange(""))
        # An open panel must read its page again once this refusal is old.
        if self._refusal_timer:
            self._refusal_timer.cancel()
        self._refusal_timer = Timer(REFUSAL_SECONDS + 1, self.referee.notify, [WorldChange("")])
        self._refusal_timer.daemon = True
        self._refusal_timer.start()

    def revoke(self, pairing: int) -> None:
        self.pairings.revoke(pairing)
        for connection in self.referee.connections.all():
            if connection.pairing == pairing:
                self.referee.leave(connection.id)
                disconnect(connection.id, namespace=FOUNDRY)
        self.referee.notify(WorldChange(""))
