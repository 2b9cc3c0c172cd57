"""Tells a GM's tab what splash damage does to each of the creatures that the GM has selected."""

from typing import Annotated, Any

from pydantic import Field

from heft.errors import Refused
from heft.protocol.messages import Creature
from heft.referee.connections import Connection
from heft.referee.referee import Referee
from heft.sheets.raw import MAX_NUMBER, Raw, Unread

MAX_TARGETS = 100


class SplashWanted(Raw):
    """`attack` is the direct hit's raw facts, as in its report."""

    attack: Unread
    amount: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    targets: Annotated[tuple[Creature, ...], Field(min_length=1, max_length=MAX_TARGETS)]


def splash_hits(referee: Referee, connection: Connection, raw: Any) -> dict[str, Any]:
    """One hit a target, for the tab to apply. It is null where the GM must decide."""
    wanted = SplashWanted.model_validate(raw)
    with referee.reading(connection.hello.world_id) as world:
        if world.game.splash is None:
            raise Refused("This game has no splash damage.")
        hits = world.game.splash(world, wanted.attack, wanted.amount, wanted.targets)
    return {"hits": [hit and hit.model_dump(mode="json") for hit in hits]}
