"""The defence of a target that was helpless only because an earlier attack had dropped it."""

from dataclasses import replace

from heft.games.d20.defence import with_changes
from heft.games.d20.defenders import Defender
from heft.games.d20.settings import D20World
from heft.games.d20.stored import Reading, StoredRoutine
from heft.referee import records


def corrected(world: D20World, record: StoredRoutine) -> dict[str, Defender]:
    """The targets whose drop has been taken back or restored, as the routine should meet them."""
    each = ((uuid, _corrected(world, record, uuid)) for uuid in record.found)
    return {uuid: defender for uuid, defender in each if defender}


def reading_with(record: StoredRoutine, defenders: dict[str, Defender]) -> Reading:
    """The reading in force, but for these targets."""
    facts = record.present_facts
    return Reading(
        attacker=facts.attacker,
        weight_notes=facts.weight_notes,
        sneak=facts.sneak,
        defenders=record.present_defenders | defenders,
    )


def _corrected(world: D20World, record: StoredRoutine, uuid: str) -> Defender | None:
    present = record.present_defenders[uuid]
    is_corrected = present.read == "before it dropped"
    if record.is_frozen or not (is_corrected or present.target.traits.has("helpless")):
        return None
    if not any(line.outcome and line.target == uuid for line in record.lines):
        return None
    limits, harm = present.thresholds(record.facts.rules.edition), record.earlier_harm.get(uuid)
    is_down = limits.is_down(record.found[uuid].health.after(*harm or (0, 0)))
    if is_corrected:
        return record.defenders[uuid] if harm and is_down else None
    if is_down or not limits.is_down(present.health):
        return None
    last = _last_to_find_it_up(world, record, uuid)
    # Healing since the roll takes no drop back.
    if last is None or not (harm or (last.revision > 1 and uuid not in last.summary().dropped)):
        return None
    up = last.present_defenders[uuid]
    if up.target.traits.has("helpless"):
        return None
    target = with_changes(up.target, up.defence_changes, present.defence_changes)
    target = replace(target, images=present.target.images, defences=present.target.defences)
    return present.model_copy(update={"target": target, "read": "before it dropped"})


def _last_to_find_it_up(world: D20World, record: StoredRoutine, uuid: str) -> StoredRoutine | None:
    for other in records.naming(world, uuid, before=record.seq):
        if not isinstance(other, StoredRoutine):
            continue
        met = other.present_defenders.get(uuid)
        if met and not met.thresholds(record.facts.rules.edition).is_down(met.health):
            return other
    return None
