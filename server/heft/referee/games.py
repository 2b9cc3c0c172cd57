"""The games that Heft referees, and their records on the way in and out of the ledger."""

from collections.abc import Iterator

from heft.ledger.attacks import AttackRow
from heft.referee.d20.record import D20Record
from heft.referee.errors import Unknown
from heft.referee.harn.record import HarnRecord
from heft.referee.record import AnyRecord, Summary
from heft.referee.world import World

RECORDS: dict[str, type[AnyRecord]] = {"d20": D20Record, "harn": HarnRecord}


def parse(world: World, text: str) -> AnyRecord:
    return RECORDS[world.game].model_validate_json(text)


def find(world: World, key: str) -> AnyRecord | None:
    text = world.ledger.attacks.by_key(world.id, key)
    return parse(world, text) if text else None


def load(world: World, key: str) -> AnyRecord:
    if (record := find(world, key)) is None:
        raise Unknown("Heft's ledger has no such attack.")
    return record


def load_seq(world: World, seq: int) -> AnyRecord:
    return parse(world, world.ledger.attacks.by_seq(seq))


def needing(world: World, *attention: str) -> Iterator[AnyRecord]:
    """Oldest first. Each is read in its turn, since dealing with one can change the next."""
    for seq in world.ledger.attacks.needing(world.id, *attention):
        if (record := load_seq(world, seq)).attention in attention:
            yield record


def as_row(world: World, record: AnyRecord, summary: Summary) -> AttackRow:
    creatures = {record.attacker: record.attacker_name, **record.targets()}
    names = "\n".join(f"<{uuid}> {name}" for uuid, name in creatures.items()).casefold()
    return AttackRow(
        record.seq,
        world.id,
        record.key,
        record.attacker,
        record.attention,
        names,
        summary.model_dump_json(),
        record.model_dump_json(),
    )
