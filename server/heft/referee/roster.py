"""Changes to the roster: the table's descriptions of creatures, and the GM's entries."""

from typing import Any

from heft.errors import Refused
from heft.protocol.messages import Sync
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
    # Only the new text: what a change of units has made unreadable must not block a mark.
    typed = {field: value for field, value in entry if field in values}
    try:
        world.game.entry().model_copy(update=typed).readings(units_of(world))
    except Unreadable as error:
        raise Refused(str(error)) from error
    world.set_entry(subject, entry)
    return entry


def take_changes(world: World, sync: Sync) -> list[str]:
    """Brings the roster up to date. Gives the creatures whose description has changed."""
    changed = [creature.uuid for creature in sync.creatures if world.update_creature(creature)]
    gone = set(sync.gone)
    if sync.creatures and world.state.roster_outdated:
        # The rest come in later calls. Until then an earlier release's sheet, which lacks the
        # creature's defences, must not be taken for today's.
        gone |= world.creatures.keys() - {creature.uuid for creature in sync.creatures}
        world.state.roster_outdated = False
        world.save()
    for moved in sync.places:
        if creature := world.creatures.get(moved.uuid):
            world.update_creature(creature.model_copy(update={"place": moved.place}))
    if sync.present is not None:
        gone |= (world.creatures.keys() | world.unreadable_creatures) - set(sync.present)
    for uuid in gone:
        world.remove_creature(uuid)
    return changed
