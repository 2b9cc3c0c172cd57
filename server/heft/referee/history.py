"""What came before an attack, from the summaries of earlier ones."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from heft.referee.record import AnyRecord, Summary
from heft.referee.world import World


@dataclass(frozen=True)
class DefenceChanges:
    """What a creature's own attacks have done to its defence, until its next turn."""

    penalty: int = 0
    prone: bool = False
    charged: bool = False


def read(texts: list[str]) -> list[Summary]:
    """One that no longer parses is left out, and so costs no later attack."""
    summaries = []
    for text in texts:
        with suppress(ValidationError):
            summaries.append(Summary.model_validate_json(text))
    return summaries


def earlier_in_turn(world: World, record: AnyRecord) -> list[Summary]:
    if record.turn.first == record.seq:
        return []
    since = read(world.ledger.attacks.summaries_from(world.id, record.attacker, record.turn.first))
    return [one for one in since if one.turn == record.turn.id and one.seq < record.seq]


def in_period(world: World, creature: str, period: int) -> list[Summary]:
    since = read(world.ledger.attacks.summaries_from(world.id, creature, period))
    return [one for one in since if one.period == period]


def defence_changes(summaries: list[Summary]) -> DefenceChanges:
    return DefenceChanges(
        penalty=min((one.penalty for one in summaries), default=0),
        prone=any(one.laid_prone for one in summaries),
        charged=any(one.charged for one in summaries),
    )


def this_period(world: World, creature: str) -> list[Summary]:
    """A creature's attacks since its turn last started."""
    period = world.period_of(creature)
    return [] if period is None else in_period(world, creature, period)


def latest(world: World, creature: str, count: int) -> list[Summary]:
    return read(world.ledger.attacks.latest_summaries(world.id, creature, count))


def turn_is_over(world: World, record: AnyRecord) -> bool:
    if record.turn.round is None:
        return world.period_of(record.attacker) != record.period
    return all(visits[-1].id != record.turn.id for visits in world.state.visits.values())
