"""Puts the server together. Nothing starts on import."""

import mimetypes

from flask import Flask
from flask_socketio import SocketIO

from heft.referee.referee import Referee
from heft.web import guard, panel
from heft.web.foundry import FoundrySocket
from heft.web.notifier import Notifier
from heft.web.pairing import PairingService
from heft.web.services import FOUNDRY, PANEL, Services

MAX_MESSAGE_BYTES = 1_000_000
# Python would ask Windows' registry, which can be wrong, and a browser refuses a wrong type.
STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".license": "text/plain",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
}


def create_app(referee: Referee, port: int) -> Flask:
    for suffix, kind in STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_MESSAGE_BYTES
    socketio = SocketIO(  # type: ignore[call-arg]
        app,
        async_mode="threading",
        # One connection's calls are handled in the order in which they were sent.
        async_handlers=False,
        transports=["websocket"],
        namespaces=[FOUNDRY, PANEL],
        # Each namespace checks the origin itself, so that a refusal can say why.
        cors_allowed_origins="*",
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        # Either side may stall for four seconds. A tab that is frozen for longer loses the lease.
        ping_interval=1,
        ping_timeout=4.5,
    )
    services = Services(referee, PairingService(referee.ledger), socketio, port)
    socketio.on_namespace(FoundrySocket(services))
    guard.protect(app, services.csrf_token)
    panel.register(app, services)
    Notifier(services)
    app.wsgi_app = guard.only_for_loopback(app.wsgi_app, port)  # type: ignore[assignment]
    return app
