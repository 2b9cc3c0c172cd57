"""The GM's entries on creatures, and what each creature may declare."""

from typing import Any

from heft.errors import Refused
from heft.referee.settings import RosterEntry
from heft.referee.world import World
from heft.sheets.measures import Units, Unreadable


def units_of(world: World) -> Units:
    """What a bare number means in this world."""
    metric = any(creature.sheet.get("units") == "metric" for creature in world.creatures.values())
    return "metric" if metric else "imperial"


def edit_entry(world: World, subject: str, values: dict[str, Any]) -> RosterEntry:
    """Sets these fields for an actor or a token. Text that cannot be read is refused."""
    entry: RosterEntry = world.entry(subject).edited(values, world.ledger.attacks.next_seq())
    try:
        entry.readings(units_of(world))
    except Unreadable as error:
        raise Refused(str(error)) from error
    world.set_entry(subject, entry)
    return entry


def declaration_options(world: World) -> dict[str, dict[str, Any]]:
    found = {}
    for uuid, creature in sorted(world.creatures.items()):
        try:
            options = world.game.declaration_options(world, creature)
        except Exception:
            # The roster page tells the GM of a sheet that cannot be read.
            continue
        if options:
            found[uuid] = options
    return found
