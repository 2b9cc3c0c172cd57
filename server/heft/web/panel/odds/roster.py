"""A world's roster, copied for the odds and the handout. Live attacks wait only for the copying."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from heft.protocol.messages import Creature
from heft.referee.world import World
from heft.web.panel.frame import services

_Member = TypeVar("_Member")


@dataclass(frozen=True)
class Roster(Generic[_Member]):
    """Each in the order of their names. `unread` names those whose sheets cannot be read."""

    settings: Any
    party: tuple[_Member, ...]
    others: tuple[_Member, ...]
    unread: tuple[str, ...]


def read_roster(world_id: str, member: Callable[[World, Creature], _Member]) -> Roster[_Member]:
    party: list[_Member] = []
    others: list[_Member] = []
    unread = []
    with services().referee.reading(world_id) as world:
        creatures = sorted(world.creatures.values(), key=lambda c: (c.name.casefold(), c.uuid))
        # A player's unlinked token comes together with its sidebar actor, and is the one in play.
        placed = {creature.actor for creature in creatures if creature.place}
        for creature in creatures:
            if creature.place or creature.actor not in placed or not creature.player:
                try:
                    (party if creature.player else others).append(member(world, creature))
                except Exception:
                    unread.append(creature.name)
        return Roster(world.settings, tuple(party), tuple(others), tuple(unread))
