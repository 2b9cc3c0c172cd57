"""Which falls are played out again after a ruling."""

from heft.ledger.effects import EffectRow
from heft.referee.effects import EffectLog, Logged
from heft.referee.world import World


def has_moved_on(effect_log: EffectLog, slot: str) -> bool:
    """Whether the creature had stood up, or walked on, before this effect could be taken back.

    Taking it back then changed nothing, so undoing that must change nothing either.
    """
    done = [one for one in effect_log.history if one.row.slot == slot and one.row.state == "done"]
    return bool(done) and done[-1].reverses is not None and done[-1].landed is None


def left_standing(world: World, effect_log: EffectLog) -> list[EffectRow]:
    """Other attacks' falls that changed nothing because this attack had laid the creature prone
    already, if it has since stood the creature up again."""
    own = [one.row for one in effect_log.history if one.row.kind == "prone" and one.landed]
    if len(own) < 2 or own[-1].reverses is None:
        return []
    fall, reversal = own[-2:]
    return [
        row
        for row in world.ledger.effects.done_since(world.id, fall.counter or 0)
        if (row.kind, row.payload, row.state) == ("prone", fall.payload, "done")
        and (row.counter or 0) < (reversal.counter or 0)
        and not (row.reverses or Logged(row).landed)
    ]
