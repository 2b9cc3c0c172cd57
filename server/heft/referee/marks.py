"""A creature's passing marks: setting them from its token, and ending them on time."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from heft.complaints import as_sentence
from heft.errors import Invalid, NotOffered
from heft.protocol.messages import Clock, Creature, MarkChange, TurnStamp
from heft.referee import turns
from heft.referee.settings import RosterEntry
from heft.referee.world import World


def _store(world: World, subject: str, entry: RosterEntry) -> None:
    if entry != world.entry(subject):
        world.set_entry(subject, entry)


def _sheet(world: World, creature: Creature | None) -> Any:
    """The creature's sheet, or None if there is none that Heft can read."""
    try:
        return world.sheet(creature) if creature else None
    except ValidationError:
        return None


def follow_sheets(world: World, creatures: Iterable[Creature]) -> None:
    """Ends the marks whose buff has ended, by these fresh descriptions."""
    for creature in creatures:
        entry = world.entry(creature.uuid)
        if entry.has_passing_marks and (sheet := _sheet(world, creature)):
            _store(world, creature.uuid, entry.following(sheet))


def follow_clock(world: World, before: Clock) -> None:
    """Ends the marks whose turn or combat has ended since the clock read `before`."""
    now = world.state.clock
    if now == before:
        return
    running = {combat.id for combat in now.combats}
    ended = [combat for combat in before.combats if combat.id not in running]
    fought = {one.creature for combat in ended for one in combat.order}
    fighting = {one.creature for combat in now.combats for one in combat.order}
    afresh = turns.starting_afresh(before, now)
    for subject, entry in world.entries():
        if not entry.has_passing_marks:
            continue
        # A companion has no place in the order, so its fight is over when the last one is.
        is_over = bool(ended) and subject not in fighting and (subject in fought or not running)
        _store(world, subject, entry.after_combat() if is_over else entry.as_of(now, afresh))


def _turn_of(creature: str, clock: Clock) -> TurnStamp | None:
    own = (c for c in clock.combats if any(one.creature == creature for one in c.order))
    combat = next(own, None) or next(iter(clock.combats), None)
    if combat is None:
        return None
    return TurnStamp(combat=combat.id, round=combat.round, current=combat.current)


def start(world: World, subject: str) -> None:
    """Notes what will end the marks that have just been set for this creature."""
    clock, entry = world.state.clock, world.entry(subject)
    next_turn = turns.expiry_for(subject, _turn_of(subject, clock), clock, world.game.round_seconds)
    _store(world, subject, entry.until(next_turn))
    if creature := world.creatures.get(subject):
        follow_sheets(world, [creature])


def _marks_for(entry: RosterEntry, change: MarkChange) -> frozenset[str]:
    """The marks that the sender may see and set."""
    return entry.PASSING if change.player else entry.MARKS


def values_for(world: World, change: MarkChange) -> dict[str, Any]:
    """The fields that this change sets. Raises Refused if it is not the sender's to make."""
    entry: RosterEntry = world.entry(change.creature)
    named, allowed = {*change.values, *change.steps}, _marks_for(entry, change)
    if unknown := named - entry.MARKS:
        known = ", ".join(sorted(allowed)) or "none"
        raise Invalid(f"A token has no mark “{min(unknown)[:40]}”. Its marks are: {known}.")
    if barred := named - allowed:
        raise NotOffered(f"Only the GM can set “{min(barred)}”.")
    values = change.values | entry.stepped(change.steps)
    try:
        wanted = entry.model_validate(values)
    except ValidationError as error:
        raise Invalid(as_sentence(error, {mark: f"“{mark}”" for mark in values})) from error
    entry.check_offered(wanted, _sheet(world, world.creatures.get(change.creature)))
    return values


def to_show(world: World, change: MarkChange) -> dict[str, Any]:
    """The creature's marks, as far as the sender may know them."""
    creature = world.creatures.get(change.creature)
    entry = world.entry_for(creature) if creature else world.entry(change.creature)
    marks = entry.model_dump(include=set(_marks_for(entry, change)))
    return {**marks, "available": entry.available(_sheet(world, creature))}
