"""The GM's entries on creatures, and what each creature may declare."""

from typing import Any

from heft.referee import games
from heft.referee.errors import Refused
from heft.referee.settings import RosterEntry
from heft.referee.world import World
from heft.sheets.measures import Units, Unreadable
from heft.sheets.weights import check_entry


def units_of(world: World) -> Units:
    """What a bare number means in this world."""
    metric = any(creature.sheet.get("units") == "metric" for creature in world.creatures.values())
    return "metric" if metric else "imperial"


def enter(world: World, subject: str, values: dict[str, Any]) -> RosterEntry:
    """Sets these fields for an actor or a token. Text that cannot be read is refused."""
    if "images" in values:
        values = values | {"images_since": world.ledger.attacks.next_seq()}
    entry = RosterEntry.model_validate(world.entry(subject).model_dump() | values)
    try:
        for body in (entry.own_body(), entry.form_body()):
            check_entry(body, units_of(world))
    except Unreadable as error:
        raise Refused(str(error)) from error
    world.set_entry(subject, entry)
    return entry


def offers(world: World) -> dict[str, dict[str, Any]]:
    found = {}
    for uuid, creature in sorted(world.creatures.items()):
        try:
            offer = games.RECORDS[world.game].offer(world, creature)
        except Exception:
            # The roster page tells the GM of a sheet that cannot be read.
            continue
        if offer:
            found[uuid] = offer
    return found
