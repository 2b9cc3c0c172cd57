"""What came before an attack, from the summaries of earlier ones."""

from functools import lru_cache

from pydantic import ValidationError

from heft.referee.record import AnyRecord
from heft.referee.summary import Summary
from heft.referee.turns import Turn
from heft.referee.world import World


@lru_cache(maxsize=512)
def _parsed(text: str) -> Summary | None:
    """A stored summary. It is cached, since each attack of a turn reads all those before it."""
    try:
        return Summary.model_validate_json(text)
    except ValidationError:
        return None


def read(texts: list[str]) -> list[Summary]:
    """Parses stored summaries, which must not be changed. One that no longer parses is left out."""
    return [summary for summary in map(_parsed, texts) if summary is not None]


def in_turn(world: World, attacker: str, turn: Turn) -> list[Summary]:
    since = read(world.ledger.attacks.summaries_from(world.id, attacker, turn.first))
    return [one for one in since if one.turn == turn.id]


def earlier_in_turn(world: World, record: AnyRecord) -> list[Summary]:
    if record.turn.first == record.seq:
        return []
    return [one for one in in_turn(world, record.attacker, record.turn) if one.seq < record.seq]


def in_period(world: World, creature: str, period: int) -> list[Summary]:
    since = read(world.ledger.attacks.summaries_from(world.id, creature, period))
    return [one for one in since if one.period == period]


def this_period(world: World, creature: str) -> list[Summary]:
    """A creature's attacks since its turn last started."""
    period = world.period_of(creature)
    return [] if period is None else in_period(world, creature, period)


def latest(world: World, creature: str, count: int) -> list[Summary]:
    return read(world.ledger.attacks.latest_summaries(world.id, creature, count))


def turn_is_over(world: World, record: AnyRecord) -> bool:
    if not record.turn.in_combat:
        return world.period_of(record.attacker) != record.period
    return all(visits[-1].id != record.turn.id for visits in world.state.visits.values())
