"""Runs the server on loopback until it is told to stop."""

import errno
import gc
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from threading import Thread

from werkzeug.serving import WSGIRequestHandler, make_server

from heft.errors import HeftError
from heft.games.registry import SYSTEMS
from heft.ledger import Ledger, LedgerError
from heft.ledger.backups import back_up
from heft.referee.referee import Referee
from heft.web.app import create_app

HOST = "127.0.0.1"

log = logging.getLogger(__name__)


class CannotListen(HeftError):
    """The port is taken, or the system refuses it."""


class _Handler(WSGIRequestHandler):
    # Without this, any two messages in a row stall for 44 ms.
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: object) -> None:
        """Logs nothing, so that requests do not fill the GM's terminal."""


def _listen(port: int) -> socket.socket:
    """Opens the socket. Werkzeug's would share a busy port on Windows, and exit elsewhere."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "another program, perhaps another Heft, is using it"
        else:
            cause = f"the system refuses it ({error.strerror})"
        raise CannotListen(
            f"Heft cannot listen on port {port}: {cause}. Close that program, or start Heft with "
            "--port and another number, and give Foundry's Heft settings the same one."
        ) from error


def _back_up(ledger: Path) -> None:
    try:
        back_up(ledger, date.today())
    except LedgerError as error:
        log.warning("%s", error)


def _stop_as_for_ctrl_c() -> None:
    """Makes a request to end, or a closed window, act as Ctrl-C. Under nohup it stays ignored."""
    for number in signal.Signals:
        ends = number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        if ends and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def serve(data_dir: Path, port: int, on_ready: Callable[[str, bool], None]) -> None:
    """Runs the server until it is interrupted.

    `on_ready` gets the panel's address, and whether any browser is paired yet.

    The process must end when this returns.
    """
    with closing(Ledger(data_dir)) as ledger, _listen(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(Referee(ledger, SYSTEMS), port)
        server = make_server(
            HOST, port, app, threaded=True, request_handler=_Handler, fd=listener.fileno()
        )
        # An attack makes a few thousand short-lived objects, and need not stop to look for cycles.
        gc.set_threshold(20_000)
        _stop_as_for_ctrl_c()
        with ledger.transaction():
            paired = bool(ledger.pairings.all())
        on_ready(f"http://{HOST}:{port}/", paired)
        Thread(target=_back_up, args=(ledger.path,), name="backup", daemon=True).start()
        try:
            server.serve_forever()
        finally:
            # Never released: a call that arrives now gets no answer rather than an error, so
            # the table treats Heft as away.
            ledger.lock.acquire()
