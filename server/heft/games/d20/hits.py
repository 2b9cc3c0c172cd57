"""The hit effects of a routine's lines, and how far the table has got with them."""

from collections.abc import Sequence

from heft.games.d20.lines import Line
from heft.protocol.effects import Drain, HitEffect
from heft.referee.effects import EffectLog, Wanted
from heft.referee.summary import Harm
from heft.rules.landing import Landing
from heft.rules.thresholds import Thresholds


def _slots_of(index: int) -> str:
    """What the name of each slot of one attack's damage starts with."""
    return f"hit {index}."


def hit_effect(creature: str, landing: Landing, thresholds: Thresholds | None) -> HitEffect:
    """With `thresholds`, the table sets the creature's status too."""
    return HitEffect(
        creature=creature,
        lethal=landing.lethal,
        nonlethal=landing.nonlethal,
        drains=tuple(Drain(pool=pool.id, points=pool.points) for pool in landing.drained),
        thresholds=thresholds,
    )


def hits_of(lines: Sequence[Line], with_status: bool) -> Wanted:
    """The damage that a routine lands. `with_status`: Heft sets its targets' status."""
    each = (_hit(index, line, with_status) for index, line in enumerate(lines))
    return {slot: hit for one in each for slot, hit in one.items()}


def while_waiting(lines: Sequence[Line], effect_log: EffectLog) -> Wanted:
    """The hits that have landed stay, but for a ray's that is in doubt again."""
    landed, undone = effect_log.as_they_are(HitEffect), _slots_in_doubt(lines)
    return {slot: hit for slot, hit in landed.items() if not slot.startswith(undone)}


def lost_their_answer(lines: Sequence[Line], effect_log: EffectLog) -> bool:
    """Whether a ray that has landed is in doubt again, after an undo or with a new target."""
    undone = _slots_in_doubt(lines)
    return any(one.row.slot.startswith(undone) and one.landed for one in effect_log.history)


def _slots_in_doubt(lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(_slots_of(index) for index, line in enumerate(lines) if line.spell_in_doubt)


def _hit(index: int, line: Line, with_status: bool) -> Wanted:
    landed = line.landed
    if (
        landed is None
        or line.target is None
        or not (landed.landing.total or landed.landing.drained)
    ):
        return {}
    hit = hit_effect(line.target, landed.landing, landed.thresholds if with_status else None)
    return {f"{_slots_of(index)}0 {line.target}": hit}


def is_let_through(effect_log: EffectLog, index: int, line: Line, with_status: bool) -> bool:
    """Whether this hit has gone to the table already, so that no hold can stop it."""
    given = (*effect_log.slots.values(), *(one for one in effect_log.pending if one.row.sent_to))
    wanted = _hit(index, line, with_status)
    return any(one.row.slot in wanted and wanted[one.row.slot] == one.effect for one in given)


def _taken(effect_log: EffectLog, slot: str) -> Harm | None:
    """What the hit in force in this slot really took. Another module may have altered the write."""
    hit, receipt = effect_log.effect_in(slot), effect_log.landed(slot)
    if not (receipt and isinstance(hit, HitEffect)):
        return None
    before, after = receipt.before, receipt.after
    # With a credit, the hit that it replaced has taken some of its points for it.
    if before is None or after is None or effect_log.credit(slot):
        return hit.lethal, hit.nonlethal
    return before.hp + before.temp - after.hp - after.temp, after.nonlethal - before.nonlethal


def note_progress(lines: Sequence[Line], effect_log: EffectLog, wanted: Wanted) -> None:
    """Sets each line's `progress` and `taken`."""
    dismissed = effect_log.left_to_the_gm
    failed = {one.row.slot for one in effect_log.open_failures(wanted)}
    for index, line in enumerate(lines):
        known = (*wanted, *effect_log.slots, *dismissed, *failed)
        slots = {slot for slot in known if slot.startswith(_slots_of(index))}
        taken = [harm for slot in slots if (harm := _taken(effect_log, slot))]
        line.taken = (sum(one[0] for one in taken), sum(one[1] for one in taken)) if taken else None
        line.progress = None
        if slots & dismissed:
            line.progress = "dismissed"
        elif slots & failed:
            line.progress = "failed"
        elif slots:
            settled = all(effect_log.effect_in(slot) == wanted.get(slot) for slot in slots)
            line.progress = "landed" if settled else "pending"
