"""Decides whether a Foundry tab may connect: the protocol, then the pairing, then the world."""

from typing import Annotated, Any

from pydantic import Field

from heft import __version__
from heft.errors import Refused
from heft.protocol.messages import PROTOCOL, Hello
from heft.referee.connections import Connection
from heft.sheets.raw import Name, Raw
from heft.web.services import Services


class Mismatch(Refused):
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
    if not isinstance(theirs, int) or theirs == PROTOCOL:
        return
    if theirs < PROTOCOL:
        raise Mismatch(
            f"The Heft module in Foundry is older than the Heft program ({__version__}). Update "
            "the module from Heft's panel or with “heft install-module”, then reload Foundry."
        )
    raise Mismatch(
        f"The Heft program ({__version__}) is older than the module in Foundry. Update the "
        "program, then start it again."
    )


def admit(services: Services, sid: str, origin: str, raw: Any) -> str | None:
    """Admits the tab, or raises Refused. Gives the new token if it has just paired."""
    check_protocol(raw)
    auth = Auth.model_validate(raw)
    hello, pairings = auth.hello, services.pairings
    new_token = pairings.pair(auth.code, origin, hello.user) if auth.code else None
    services.referee.join(Connection(sid, hello, pairings.check(new_token or auth.token, origin)))
    services.last_refused = None
    return new_token
