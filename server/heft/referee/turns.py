"""Whose turn it is, and when a creature's next one starts."""

from typing import NamedTuple

from pydantic import BaseModel

from heft.protocol.expiry import Expiry, find_combat, position_in
from heft.protocol.messages import Clock, Combat, TurnStamp


class Visit(NamedTuple):
    """One time that a combat came to a turn. Going back to the turn is another visit."""

    id: str
    round: int
    current: str | None


class Turn(BaseModel):
    """The turn in which an attack was made. Each visit has its own `id`, so a turn that the GM
    rewinds to is a new one. `first` is the attacker's first attack in it.

    combat: the fight that it belongs to.
    current, whose: the id and the name of the combatant whose turn it is.
    out_of_turn: it is another creature's. With `shares_initiative`, the two may be acting together.
    """

    id: str
    first: int
    combat: str | None = None
    round: int | None = None
    current: str | None = None
    whose: str = ""
    out_of_turn: bool = False
    shares_initiative: bool = False

    @property
    def in_combat(self) -> bool:
        return self.round is not None


def shared_places(combat: Combat, current: str | None, creature: str) -> list[int]:
    """The creature's other places in the order that have the initiative of the `current` one."""
    now = position_in(combat, current)
    if now is None or (initiative := combat.order[now].initiative) is None:
        return []
    places = enumerate(combat.order)
    return [
        n
        for n, one in places
        if (one.creature, one.initiative) == (creature, initiative) and n != now
    ]


def expiry_for(creature: str, stamp: TurnStamp | None, clock: Clock, round_seconds: int) -> Expiry:
    """When the creature's next turn starts: by its combat if it has one, and else by the time."""
    by_time = Expiry(
        creature=creature, since_time=clock.time, until_time=clock.time + round_seconds
    )
    if stamp is None:
        return by_time
    if (combat := find_combat(clock, stamp.combat)) is None:
        return by_time.model_copy(update={"combat": stamp.combat})
    if not combat.order:
        return by_time
    own = [n for n, entry in enumerate(combat.order) if entry.creature == creature]
    now = position_in(combat, stamp.current) or 0
    # A companion with no place in the order acts with its master, and recovers with them.
    own = own or [now]
    # One that acts with the creature before it has had its turn when its own place comes up.
    early = [n for n in shared_places(combat, stamp.current, creature) if n > now]
    later = [position for position in own if position > now and position not in early]
    return by_time.model_copy(
        update={
            "combat": combat.id,
            "combatant": combat.order[(later or own)[0]].id,
            "early": bool(early),
            "since_round": stamp.round,
            "round": stamp.round + (0 if later else 1),
        }
    )


def changed_turns(before: Clock, now: Clock) -> list[Combat]:
    """The combats that have moved to another turn. Editing initiative alone moves none."""
    earlier = {combat.id: (combat.round, combat.current) for combat in before.combats}
    return [c for c in now.combats if earlier.get(c.id) != (c.round, c.current)]


def starting_afresh(before: Clock, now: Clock) -> frozenset[str]:
    """The creatures whose turn has begun between two readings, or has been rewound away."""
    afresh: set[str | None] = set()
    for combat in changed_turns(before, now):
        start = position_in(combat, combat.current)
        earlier = find_combat(before, combat.id)
        same_round = earlier is not None and earlier.round == combat.round
        end = position_in(combat, earlier.current) if earlier and same_round else None
        if start is not None:
            afresh.update(
                entry.creature for entry in combat.order[start : max(start, end or 0) + 1]
            )
    return frozenset(creature for creature in afresh if creature)
