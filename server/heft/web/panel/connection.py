"""Who is connected and paired, why Foundry might not be, and the module's self-test."""

import platform
import re

from flask import Blueprint, Response, render_template, request

from heft import DEFAULT_PORT, __version__
from heft.games.registry import SYSTEMS
from heft.ledger.pairings import Pairing
from heft.referee.connections import Connection
from heft.web.panel import forms, frame
from heft.web.panel.frame import services
from heft.web.self_test import Finished
from heft.web.services import RefusedConnection

# The troubleshooter's cause for each way in which Heft refuses a connection.
REFUSALS = {
    "unpaired": "unpaired",
    "wrong_code": "unpaired",
    "too_many_guesses": "unpaired",
    "version": "version",
    "invalid": "version",
    "system": "system",
}

pages = Blueprint("connection", __name__)


def _suspects(
    connections: list[Connection], refused: RefusedConnection | None, pairings: list[Pairing]
) -> list[str]:
    """The possible causes, likeliest first. A browser that cannot reach Heft leaves no trace."""
    if refused:
        return [REFUSALS[refused.code]] if refused.code in REFUSALS else []
    if connections:
        differs = any(one.hello.module_version != __version__ for one in connections)
        return ["version"] if differs else []
    agent = request.user_agent.string
    hints = {
        "safari": "Safari/" in agent and not re.search("Chrom|Firefox", agent),
        "port": services().port != DEFAULT_PORT,
        "unpaired": not pairings,
        "no_gm": bool(pairings),
        "permission": any(pairing.origin.startswith("https:") for pairing in pairings),
    }
    return [cause for cause, likely in hints.items() if likely]


def _report(self_test: Finished) -> str:
    """The text for a bug report: versions and steps, but no name, address, folder or code."""
    hello, result = self_test.hello, self_test.result
    lines = [
        f"Heft {__version__}, Python {platform.python_version()}, {platform.system()}",
        f"Foundry {hello.foundry_version}, {hello.system} {hello.system_version}, "
        f"module {hello.module_version}",
        f"Passed: {'; '.join(result.passed) or 'nothing'}.",
    ]
    if result.failed:
        lines.append(f"Failed: {result.failed}. {result.why}")
    return "\n".join(lines)


@pages.get("/connection")
def show() -> str:
    shared = services()
    referee = shared.referee
    connections = [
        connection for connection in referee.connections.all() if connection.pairing is not None
    ]
    playing = frame.in_play(frame.worlds())
    self_test = shared.self_tests.latest.get(playing.id) if playing else None
    refused, pairings = shared.present_refusal, shared.pairings.all()
    return render_template(
        "connection/page.html",
        connections=[
            (connection, referee.connections.holder(connection.hello.world_id) is connection)
            for connection in connections
        ],
        refused=refused,
        earlier=None if refused or connections else shared.last_refused,
        pairings=pairings,
        suspects=_suspects(connections, refused, pairings),
        code=shared.pairings.code,
        port=shared.port,
        version=__version__,
        supported=sorted(system.reader.TITLE for system in SYSTEMS.values()),
        self_test=self_test,
        report=_report(self_test) if self_test else "",
    )


@pages.post("/pairings/<int(max=2147483647):pairing>/revoke")
def revoke(pairing: int) -> Response:
    services().revoke(pairing)
    return forms.confirmation("That browser is no longer paired.")
