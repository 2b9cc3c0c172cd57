"""Tracks how rulings on earlier attacks change the hit points that a later attack found."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from heft.referee.effects import EffectLog, Logged
from heft.referee.record import AnyRecord
from heft.referee.summary import Harm, Struck, Summary
from heft.referee.world import World
from heft.rules.health import Health, Points


class HarmChange(NamedTuple):
    """How much more an attack now does to a creature. It first struck at the receipt `since`."""

    creature: str
    lethal: Points
    nonlethal: Points
    since: int


def _hits_on(creature: str, effects: Iterable[Logged]) -> list[Logged]:
    return [e for e in effects if e.row.kind == "hit" and e.row.slot.endswith(f" {creature}")]


def first_hit(record: AnyRecord, effect_log: EffectLog, creature: str) -> Logged | None:
    """An attack's first hit to land on this creature, but for any before its `strikes_anew`."""
    since = record.strikes_anew.get(creature, -1)
    hits = _hits_on(creature, effect_log.history)
    return next((one for one in hits if one.landed and (one.row.counter or 0) > since), None)


def strike_anew_if_taken_back(
    world: World, record: AnyRecord, effect_log: EffectLog, creature: str
) -> None:
    """Lets an attack whose hits have all been given back meet the sheet as it is now.

    While a hit that followed them stands, the attack keeps its place ahead of that one.
    """
    if (first := first_hit(record, effect_log, creature)) is None:
        return
    unfinished = (*effect_log.slots.values(), *effect_log.pending, *effect_log.failed)
    slots = {one.row.slot for one in _hits_on(creature, effect_log.history)}
    if _hits_on(creature, unfinished) or any(map(effect_log.credit, slots)):
        return
    standing = Counter[int]()
    since = world.ledger.effects.done_since(world.id, first.row.counter or 0)
    for one in _hits_on(creature, map(Logged, since)):
        standing[one.row.attack] += -1 if one.row.reverses else 1
    if not +standing:
        record.strikes_anew[creature] = world.state.counter


def left_with(record: AnyRecord, effect_log: EffectLog, creature: str) -> list[Health]:
    """The creature's hit points after each of an attack's hits, from `first_hit` on."""
    since = record.strikes_anew.get(creature, -1)
    hits = (one for one in _hits_on(creature, effect_log.history) if not one.row.reverses)
    receipts = (one.landed for one in hits if (one.row.counter or 0) > since)
    return [receipt.after for receipt in receipts if receipt and receipt.after]


def healed_since(world: World, creature: str, hit: Logged, now: Health) -> Harm | None:
    """What a creature has regained since this hit, other than by hits being taken back."""
    rows = world.ledger.effects.done_since(world.id, (hit.row.counter or 0) - 1)
    receipts = [one.landed for one in _hits_on(creature, map(Logged, rows)) if one.landed]
    if not (hit.landed and (first := hit.landed.before)):
        return None
    writes = [(one.before, one.after) for one in receipts if one.before and one.after]
    # The hit points now, less those at first, plus all that Heft's hits have taken in between.
    spans = [*writes, (now, first)]
    lethal = sum(a.hp + a.temp - b.hp - b.temp for a, b in spans)
    nonlethal = sum(b.nonlethal - a.nonlethal for a, b in spans)
    return (max(0, lethal), max(0, nonlethal)) if lethal > 0 or nonlethal > 0 else None


def changes(
    record: AnyRecord, before: Summary, after: Summary, effect_log: EffectLog
) -> list[HarmChange]:
    """How a ruling has changed an attack's damage to each creature.

    One that it had yet to strike is left out, since no later attack has relied on that damage.
    """
    found = []
    for creature in before.struck.keys() | after.struck.keys():
        then, now = before.struck.get(creature, Struck()), after.struck.get(creature, Struck())
        if now != then and (hit := first_hit(record, effect_log, creature)):
            more = now.lethal - then.lethal, now.nonlethal - then.nonlethal
            found.append(HarmChange(creature, *more, hit.row.counter or 0))
    return found


def note(record: AnyRecord, effect_log: EffectLog, changed: Iterable[HarmChange]) -> None:
    """Adds the changes to those hits that were on the sheet when this attack struck."""
    for creature, lethal, nonlethal, since in changed:
        own = first_hit(record, effect_log, creature)
        if own is None or (own.row.counter or 0) > since:
            so_far = record.earlier_harm.get(creature, (0, 0))
            record.earlier_harm[creature] = so_far[0] + lethal, so_far[1] + nonlethal
