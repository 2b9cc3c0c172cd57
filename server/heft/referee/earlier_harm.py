"""Tells an attack that the hit points which it found have since been changed by a ruling."""

from collections.abc import Iterable
from typing import NamedTuple

from heft.referee.effects import EffectLog, Logged
from heft.referee.record import AnyRecord, Struck, Summary
from heft.rules.health import Points


class HarmChange(NamedTuple):
    """How much more an attack now does to a creature. It first struck at the receipt `since`."""

    creature: str
    lethal: Points
    nonlethal: Points
    since: int


def first_hit(effect_log: EffectLog, creature: str) -> Logged | None:
    """The first of an attack's hits to have landed on this creature."""
    hits = (one for one in effect_log.history if one.row.kind == "hit")
    return next((one for one in hits if one.row.slot.endswith(f" {creature}") and one.landed), None)


def changes(before: Summary, after: Summary, effect_log: EffectLog) -> list[HarmChange]:
    """Nothing for a creature that the attack had yet to strike: no other has relied on that."""
    found = []
    for creature in before.struck.keys() | after.struck.keys():
        then, now = before.struck.get(creature, Struck()), after.struck.get(creature, Struck())
        if now != then and (hit := first_hit(effect_log, creature)):
            more = now.lethal - then.lethal, now.nonlethal - then.nonlethal
            found.append(HarmChange(creature, *more, hit.row.counter or 0))
    return found


def note(record: AnyRecord, effect_log: EffectLog, changed: Iterable[HarmChange]) -> None:
    """Adds the changes to those hits that were on the sheet when this attack struck."""
    for creature, lethal, nonlethal, since in changed:
        own = first_hit(effect_log, creature)
        if own is None or (own.row.counter or 0) > since:
            so_far = record.earlier_harm.get(creature, (0, 0))
            record.earlier_harm[creature] = so_far[0] + lethal, so_far[1] + nonlethal
