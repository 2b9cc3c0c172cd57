"""Applies the d20 effects to a practice creature: hit points, the AC penalty and the stumble."""

from heft.practice.d20.figures import ActivePenalty, D20Figure, Stumbled
from heft.practice.encounter import GONE, Encounter
from heft.practice.table import DONE, SKIPPED
from heft.protocol.answers import Order
from heft.protocol.effects import HitEffect, MoveEffect, PenaltyEffect
from heft.protocol.messages import Point
from heft.protocol.receipts import Receipt
from heft.rules.reach import SQUARE_FEET

NO_TARGET = Receipt(status="failed", reason=GONE)


def apply(encounter: Encounter[D20Figure], order: Order) -> Receipt:
    match effect := order.effect:
        case HitEffect():
            figure = encounter.find(effect.creature)
            return _hit(figure, effect, order) if figure else NO_TARGET
        case PenaltyEffect() if figure := encounter.find(effect.creature):
            return _penalty(figure, effect, order)
        case MoveEffect() if figure := encounter.find(effect.token):
            return _move(figure, effect, order)
    return SKIPPED


def _hit(figure: D20Figure, hit: HitEffect, order: Order) -> Receipt:
    now = figure.health
    if taken := order.reverses:
        figure.health = now.given_back(taken.before or now, taken.after or now, figure.max_hp)
    else:
        figure.health = now.after(hit.lethal, hit.nonlethal)
    figure.thresholds = None if taken else hit.thresholds
    return Receipt(status="done", before=now, after=figure.health)


def _penalty(figure: D20Figure, penalty: PenaltyEffect, order: Order) -> Receipt:
    is_this_one = figure.penalty is not None and figure.penalty.period == penalty.period
    if (order.amend_only or not penalty.value) and not is_this_one:
        return SKIPPED
    figure.penalty = None
    if penalty.value:
        figure.penalty = ActivePenalty(
            value=penalty.value, period=penalty.period, expiry=penalty.expiry
        )
    return DONE


def _move(figure: D20Figure, move: MoveEffect, order: Order) -> Receipt:
    """There is no map, so nothing is ever in the way."""
    if order.reverses:
        if not figure.stumble or figure.stumble.attack != order.key:
            return SKIPPED
        figure.stumble = None
        return DONE
    if order.confirm_only:
        return SKIPPED
    figure.stumble = Stumbled(attack=order.key, feet=int(move.distance))
    end = Point(x=move.start.x + move.distance / SQUARE_FEET, y=move.start.y)
    return Receipt(status="done", start=move.start, end=end)
