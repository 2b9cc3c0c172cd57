"""Decides whether a Foundry tab may connect: the protocol, then the pairing, then the world."""

from typing import Annotated, Any

from pydantic import Field

from heft.errors import Refused
from heft.protocol.messages import PROTOCOL, Hello
from heft.referee.connections import Connection
from heft.sheets.raw import Name, Raw
from heft.web.services import FOUNDRY, Services
from heft.web.versions import UPDATE_THE_MODULE, UPDATE_THE_PROGRAM, what_to_update


class Mismatch(Refused):
    """The module speaks another protocol than this program."""

    code = "version"


class Auth(Raw):
    """What a tab sends as it connects.

    With a `code`, the tab asks to be paired.
    """

    protocol: int
    token: Name = ""
    code: Annotated[str, Field(max_length=40)] = ""
    hello: Hello


def check_protocol(auth: Any) -> None:
    """Checks the protocol's number alone, since another version's other fields may differ."""
    theirs = auth.get("protocol") if isinstance(auth, dict) else None
    if isinstance(theirs, int) and theirs != PROTOCOL:
        raise Mismatch(UPDATE_THE_MODULE if theirs < PROTOCOL else UPDATE_THE_PROGRAM)


def admit(services: Services, sid: str, origin: str, raw: Any) -> str | None:
    """Admits the tab, or raises Refused. Gives the new token if it has just paired."""
    check_protocol(raw)
    auth = Auth.model_validate(raw)
    hello, pairings = auth.hello, services.pairings
    new_token = pairings.pair(auth.code, origin, hello.user) if auth.code else None
    services.referee.join(Connection(sid, hello, pairings.check(new_token or auth.token, origin)))
    services.last_refused = None
    # Versions that share a protocol play together, but either may meet a fact that it cannot read.
    if message := what_to_update(hello.module_version):
        services.socketio.emit("outdated", {"message": message}, to=sid, namespace=FOUNDRY)
    return new_token
