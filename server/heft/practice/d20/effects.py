"""What a d20 game system does with Heft's effects: hit points, the AC penalty and the stumble."""

from heft.practice.d20.figures import ActivePenalty, D20Figure, Stumbled
from heft.practice.table import DONE, SKIPPED, Order
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Point, Receipt
from heft.rules.health import Health
from heft.rules.reach import SQUARE_FEET


def assess(figure: D20Figure, order: Order) -> Receipt:
    amount = sum(part["amount"] for part in order["parts"])
    reduction = figure.reduction
    stopped = 0
    if reduction and not order["exact"] and reduction.stops(set(order["bypass"]["material"])):
        stopped = min(amount, reduction.amount)
    return Receipt(
        status="done",
        before=figure.health,
        lethal=0 if order["nonlethal"] else amount - stopped,
        nonlethal=amount - stopped if order["nonlethal"] else 0,
        reduced_by=("damage reduction",) if stopped else (),
    )


def hit(figure: D20Figure, order: Order) -> Receipt:
    if reverses := order.get("reverses"):
        return _give_back(figure, Health(**reverses["before"]), Health(**reverses["after"]))
    receipt, credit = assess(figure, order), order["credit"]
    lethal, nonlethal = max(0, receipt.lethal - credit), max(0, receipt.nonlethal - credit)
    figure.health = figure.health.after(lethal, nonlethal)
    return receipt.model_copy(update={"after": figure.health})


def _give_back(figure: D20Figure, before: Health, after: Health) -> Receipt:
    """Exactly what was taken, on top of whatever has happened since."""
    now = figure.health
    figure.health = Health(
        hp=min(now.hp + before.hp - after.hp, figure.max_hp),
        temp=now.temp + before.temp - after.temp,
        nonlethal=max(0, now.nonlethal + before.nonlethal - after.nonlethal),
    )
    return Receipt(status="done", before=now, after=figure.health)


def penalty(figure: D20Figure, order: Order) -> Receipt:
    is_this_one = figure.penalty is not None and figure.penalty.period == order["period"]
    if (order["amend_only"] or not order["value"]) and not is_this_one:
        return SKIPPED
    figure.penalty = (
        ActivePenalty(
            value=order["value"], period=order["period"], expiry=Expiry(**order["expiry"])
        )
        if order["value"]
        else None
    )
    return DONE


def move(figure: D20Figure, order: Order) -> Receipt:
    """There is no map, so nothing is ever in the way."""
    if order.get("reverses"):
        if not figure.stumble or figure.stumble.attack != order["key"]:
            return SKIPPED
        figure.stumble = None
        return DONE
    if order["confirm_only"]:
        return SKIPPED
    figure.stumble = Stumbled(attack=order["key"], feet=int(order["distance"]))
    start = Point(**order["start"])
    end = Point(x=start.x + figure.stumble.feet / SQUARE_FEET, y=start.y)
    return Receipt(status="done", start=start, end=end)


EFFECTS = {"assess": assess, "hit": hit, "penalty": penalty, "move": move}
