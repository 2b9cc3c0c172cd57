"""What the socket and the panel share."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from flask_socketio import SocketIO, disconnect

from heft.referee.referee import News, Referee
from heft.web.pairing import Pairings
from heft.web.self_test import SelfTests

FOUNDRY = "/foundry"
PANEL = "/panel"


class Knock(NamedTuple):
    """A connection that was refused, for the troubleshooter. Any web page can cause one."""

    at: float
    origin: str
    code: str
    message: str


@dataclass
class Services:
    referee: Referee
    pairings: Pairings
    socketio: SocketIO
    port: int
    csrf_token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    last_knock: Knock | None = None
    self_tests: SelfTests = field(init=False)

    def __post_init__(self) -> None:
        self.self_tests = SelfTests(self.referee)

    def note_knock(self, knock: Knock) -> None:
        self.last_knock = knock
        self.referee.tell(News(""))

    def revoke(self, pairing: int) -> None:
        self.pairings.revoke(pairing)
        for seat in self.referee.seats.all():
            if seat.pairing == pairing:
                self.referee.leave(seat.id)
                disconnect(seat.id, namespace=FOUNDRY)
        self.referee.tell(News(""))
