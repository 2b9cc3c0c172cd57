"""Attack records on the way in and out of the ledger."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from pydantic import ValidationError

from heft.errors import NotFound, UnreadableRecord
from heft.ledger.attacks import NEIGHBOURS, AttackRow
from heft.referee.record import AnyRecord
from heft.referee.world import World


def parse(world: World, text: str) -> AnyRecord:
    try:
        return world.game.record.model_validate_json(text)
    except ValidationError as error:
        raise UnreadableRecord from error


def seq_of(world: World, key: str) -> int:
    if (seq := world.ledger.attacks.seq_of(world.id, key)) is None:
        raise NotFound("Heft's ledger has no such attack.")
    return seq


def load(world: World, key: str) -> AnyRecord:
    return load_seq(world, seq_of(world, key))


def load_seq(world: World, seq: int) -> AnyRecord:
    return parse(world, world.ledger.attacks.row(seq).record)


def needing(world: World, *attention: str) -> Iterator[AnyRecord]:
    """The attacks that wait for the GM in these ways, oldest first.

    Each is read in its turn, since dealing with one can change the next.
    """
    for seq in world.ledger.attacks.needing(world.id, *attention):
        try:
            record = load_seq(world, seq)
        except UnreadableRecord:
            continue
        if record.attention in attention:
            yield record


def waiting_on(world: World, creatures: Collection[str], before: int) -> Iterator[AnyRecord]:
    """The earlier held and queued attacks that are aimed at these creatures, oldest first."""
    seq = world.ledger.waiting.next_on(world.id, creatures)
    while seq and seq < before:
        with suppress(UnreadableRecord):
            yield load_seq(world, seq)
        seq = world.ledger.waiting.next_on(world.id, creatures, after=seq)


def naming(world: World, creature: str, before: int) -> Iterator[AnyRecord]:
    """The recent earlier attacks by or on this creature, newest first."""
    for seq, names in world.ledger.attacks.headings(world.id, before, NEIGHBOURS):
        if f"<{creature}>".casefold() in names:
            with suppress(UnreadableRecord):
                yield load_seq(world, seq)


def add(world: World, record: AnyRecord) -> None:
    world.ledger.attacks.add(as_row(world, record))
    world.newest = record
    _note_stored(world, record)


def store(world: World, record: AnyRecord) -> None:
    world.ledger.attacks.update(as_row(world, record))
    world.newest = None
    _note_stored(world, record)


def _note_stored(world: World, record: AnyRecord) -> None:
    waits_on = record.targets().keys() if record.state.waiting else set[str]()
    world.queues_to_check |= world.ledger.waiting.remove(record.seq).difference(waits_on)
    world.ledger.waiting.add(world.id, record.seq, waits_on)
    world.changed.add(record.key)


def as_row(world: World, record: AnyRecord) -> AttackRow:
    creatures = {record.attacker: record.attacker_name, **record.targets()}
    names = "\n".join(f"<{uuid}> {name}" for uuid, name in creatures.items()).casefold()
    return AttackRow(
        record.seq,
        world.id,
        record.key,
        record.attacker,
        record.attention,
        names,
        record.summary().model_dump_json(),
        record.model_dump_json(),
    )
