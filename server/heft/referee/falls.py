"""Whether a fall that a ruling has brought back is played out again."""

from heft.referee.effects import EffectLog


def has_moved_on(effect_log: EffectLog, slot: str) -> bool:
    """Whether the creature had stood up, or walked on, before this effect could be taken back.

    Taking it back then changed nothing, so undoing that must change nothing either.
    """
    done = [one for one in effect_log.history if one.row.slot == slot and one.row.state == "done"]
    return bool(done) and done[-1].reverses is not None and done[-1].landed is None
