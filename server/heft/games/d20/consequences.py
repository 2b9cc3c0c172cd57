"""The effects that a routine has on its own attacker: the AC penalty, the stumble and the fall."""

from heft.games.d20.facts import D20Facts
from heft.games.d20.fall import Fall
from heft.games.d20.stored import StoredRoutine
from heft.protocol.effects import MoveEffect, PenaltyEffect, ProneEffect
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Point
from heft.referee import history
from heft.referee.effects import EffectLog, Logged, Wanted
from heft.referee.world import World


def penalty_effect(world: World, attack: StoredRoutine) -> Wanted:
    """The effect, if one is needed, that sets the attacker's worst penalty of this period."""
    period = world.ledger.worlds.period(attack.period)
    if not (attack.penalty or period.penalty):
        return {}
    others = history.in_period(world, attack.attacker, attack.period)
    value = min([attack.penalty, *(one.penalty for one in others if one.seq != attack.seq)])
    if value == period.penalty or not (period.open or period.penalty):
        return {}
    expiry = Expiry.model_validate_json(period.expiry)
    effect = PenaltyEffect(creature=attack.attacker, value=value, period=period.id, expiry=expiry)
    return {"penalty": effect}


def penalty_is_too_late(world: World, attack: StoredRoutine) -> bool:
    """Whether the attack's period has ended without the sheet ever having had its penalty."""
    if not attack.penalty or world.period_of(attack.attacker) == attack.period:
        return False
    attacks = history.in_period(world, attack.attacker, attack.period)
    effects = (Logged(row) for one in attacks for row in world.ledger.effects.of(one.seq))
    return not any(
        isinstance(one.effect, PenaltyEffect) and one.effect.value <= attack.penalty
        for one in effects
        if one.row.kind == "penalty" and (one.landed or one.row.state == "dismissed")
    )


def fall_effects(attacker: str, facts: D20Facts, fall: Fall | None) -> Wanted:
    if fall is None:
        return {}
    prone = ProneEffect(creature=attacker)
    place, heading = facts.place, facts.heading
    if not (place and fall.stumble and heading and (heading.x or heading.y)):
        return {"prone": prone}
    start = Point(x=place.x, y=place.y)
    move = MoveEffect(token=place.token, start=start, heading=heading, distance=fall.stumble)
    return {"move": move, "prone": prone}


def left_to_do_by_hand(effect_log: EffectLog, is_prone: bool) -> frozenset[str]:
    """The slots of the penalty, stumble and fall that did not reach the sheet, and are not on
    their way. A fall that the table skips has come too late, unless the attacker `is_prone`."""
    slots = {one.row.slot for one in effect_log.failed}
    slots |= {slot for slot, one in effect_log.slots.items() if one.row.state == "dismissed"}
    if "prone" in effect_log.slots and not (effect_log.landed("prone") or is_prone):
        slots.add("prone")
    return frozenset(slots & {"penalty", "move", "prone"})
