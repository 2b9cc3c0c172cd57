"""The panel's socket. It only listens: the notifier says what changed, and the page reads again."""

from typing import Any

from flask_socketio import Namespace, emit

from heft.web import guard
from heft.web.services import PANEL, Services


class PanelSocket(Namespace):
    def __init__(self, services: Services) -> None:
        super().__init__(PANEL)
        self._services = services

    def on_connect(self, auth: Any = None) -> bool:
        if not guard.same_origin():
            return False
        # A panel left open over a restart holds the old one.
        emit("token", self._services.csrf_token)
        return True
