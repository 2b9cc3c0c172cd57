"""Has a GM's Foundry tab show the players something from the panel."""

from queue import Empty, SimpleQueue
from typing import Any

from pydantic import Field, ValidationError

from heft.errors import Refused
from heft.protocol.messages import Key, Reason
from heft.sheets.raw import Raw
from heft.web.services import FOUNDRY, Services

ANSWER_SECONDS = 10


class TabReply(Raw):
    """The tab's reply to any of these requests. `error` says why it did nothing."""

    error: Reason = ""
    private: frozenset[Key] = Field(default_factory=frozenset)
    replaced: bool = False


def _ask(services: Services, world_id: str, event: str, message: dict[str, Any]) -> TabReply:
    holder = services.referee.connections.holder(world_id)
    if holder is None or holder.pairing is None:
        raise Refused("Foundry is not connected. Open this world as the GM, and try again.")
    replies: SimpleQueue[Any] = SimpleQueue()
    services.socketio.emit(event, message, to=holder.id, namespace=FOUNDRY, callback=replies.put)
    try:
        reply = TabReply.model_validate(replies.get(timeout=ANSWER_SECONDS))
    except (Empty, ValidationError) as error:
        raise Refused(
            "Foundry did not answer. See whether it is there, before you try again."
        ) from error
    if reply.error:
        raise Refused(f"Foundry could not do that: {reply.error}")
    return reply


def private_rolls(services: Services, world_id: str, keys: list[str]) -> frozenset[str]:
    """Those of these attacks that the GM has hidden in the chat log since they were rolled."""
    return _ask(services, world_id, "private_rolls", {"keys": keys}).private


def post_to_chat(services: Services, world_id: str, html: str) -> None:
    _ask(services, world_id, "chat", {"html": html})


def put_in_the_journal(services: Services, world_id: str, html: str) -> bool:
    """Puts the handout in the journal. True if it has replaced an earlier one."""
    return _ask(services, world_id, "journal", {"html": html}).replaced
