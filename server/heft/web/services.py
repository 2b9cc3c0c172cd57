"""What the socket and the panel share."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from flask_socketio import SocketIO, disconnect

from heft.referee.referee import Referee, WorldChange
from heft.web.pairing import PairingService
from heft.web.self_test import SelfTests

FOUNDRY = "/foundry"
PANEL = "/panel"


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

    def __post_init__(self) -> None:
        self.self_tests = SelfTests(self.referee)

    def note_refused(self, refused: RefusedConnection) -> None:
        self.last_refused = refused
        self.referee.notify(WorldChange(""))

    def revoke(self, pairing: int) -> None:
        self.pairings.revoke(pairing)
        for connection in self.referee.connections.all():
            if connection.pairing == pairing:
                self.referee.leave(connection.id)
                disconnect(connection.id, namespace=FOUNDRY)
        self.referee.notify(WorldChange(""))
