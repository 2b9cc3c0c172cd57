"""What should be true of an attack now: its stage, and the effects that it wants. Only reads."""

from heft import cards
from heft.protocol.effects import CardEffect, ClaimEffect
from heft.referee import records
from heft.referee.effects import EffectLog, Wanted
from heft.referee.record import AnyRecord, Context
from heft.referee.states import OwnStage
from heft.referee.world import World


def is_shown(effect_log: EffectLog) -> bool:
    card = effect_log.effect_in("card")
    return isinstance(card, CardEffect) and not card.held


def stage_for(record: AnyRecord, context: Context) -> OwnStage:
    """The stage that an attack belongs in."""
    state = record.state
    if not record.stands:
        return "live"
    if not state.shown and _is_behind_a_hold(context.world, record):
        return "queued"
    if state.kept_held or record.must_wait():
        return "held"
    is_free = state.released or record.hold == "never" or not record.must_hold(context)
    return "live" if is_free else "held"


def _is_behind_a_hold(world: World, record: AnyRecord) -> bool:
    """Whether an earlier attack on one of its targets waits for the GM.

    One that a fault has stopped may never be decided, so it keeps nothing waiting.
    """
    earlier = records.waiting_on(world, record.targets(), before=record.seq)
    return any(not other.state.fault for other in earlier)


def wanted_effects(record: AnyRecord, context: Context) -> Wanted:
    """The effects that should be in force, all but the card."""
    state = record.state
    if state.owned:
        claim = ClaimEffect(owned=True, taken_back=state.taken_back, applied=state.applied)
        return {"claim": claim, **record.wanted(context)}
    claimed = context.effect_log.effect_in("claim")
    if isinstance(claimed, ClaimEffect) and claimed.owned and context.effect_log.landed("claim"):
        return {"claim": ClaimEffect(owned=False, why=state.returned_because)}
    return {}


def wanted_card(record: AnyRecord, context: Context) -> Wanted:
    state, as_it_is = record.state, context.effect_log.as_they_are(CardEffect)
    if not state.owned:
        return {}
    if state.waiting and as_it_is and not record.takes_back_its_card(context.effect_log):
        return as_it_is
    # A held attack that the GM takes back was never the players' business.
    if state.waiting or not (state.shown or record.stands):
        return {"card": private_card(record)}
    return {"card": _card(record, context.world.game.players_card(record), held=False)}


def private_card(record: AnyRecord) -> CardEffect:
    """An empty card that only GMs get. Their own view of the attack is drawn over it."""
    return _card(record, cards.PLACEHOLDER, held=True)


def _card(record: AnyRecord, html: str, held: bool) -> CardEffect:
    return CardEffect(html=html, held=held, revised=record.revision > 1, audience=record.audience)
