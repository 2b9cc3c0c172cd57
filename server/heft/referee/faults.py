"""Keeps a fault of Heft's own to the one attack that met it."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from heft.errors import UnreadableRecord
from heft.ledger import LedgerError
from heft.ledger.effects import EffectRow
from heft.protocol.receipts import Receipt
from heft.referee import planning, records
from heft.referee.effects import EffectLog
from heft.referee.record import AnyRecord
from heft.referee.world import World

OWN = "Heft met a fault of its own."
STOPPED = "Heft met a fault of its own, and stopped this attack. Check the sheets."
NO_CARD = "Heft met a fault of its own, and could not draw this attack's chat card."

log = logging.getLogger(__name__)


@contextmanager
def undone_on_error(world: World) -> Iterator[None]:
    """Takes back this part of a transaction if it raises."""
    try:
        with world.ledger.savepoint():
            yield
    except Exception:
        world.reload()
        raise


@contextmanager
def confined_to(world: World, seq: int, now: float) -> Iterator[None]:
    """If this work on an attack raises, that attack waits for the GM and the call goes on."""
    try:
        with undone_on_error(world):
            yield
    except LedgerError:
        raise
    except Exception as error:
        _stop(world, seq, now, error)


def announce(world: World, record: AnyRecord, words: str, error: Exception) -> None:
    """Logs a fault, and tells the GM which attack met it."""
    log.error("%s", words, exc_info=error)
    world.notices.append(f"{record.attacker_name}'s attack: {words}")


def _stop(world: World, seq: int, now: float, error: Exception) -> None:
    """Fails what the attack had pending. It calls as little of its game's code as it can."""
    attacks, effects = world.ledger.attacks, world.ledger.effects
    effect_log, row = EffectLog(effects.of(seq)), attacks.row(seq)
    for one in effect_log.pending:
        effects.update(_stopped(one.row))
    world.changed.add(row.key)
    world.queues_to_check |= world.ledger.waiting.creatures_of(seq)
    try:
        record = records.parse(world, row.record)
    except UnreadableRecord as unreadable:
        if effect_log.pending:
            attacks.update(row._replace(attention="failed"))
            world.notices.append(f"An attack did not land. {unreadable}")
        return
    if not record.state.fault:
        announce(world, record, STOPPED, error)
        if "claim" in effect_log.slots and "card" not in effect_log.slots:
            payload = planning.private_card(record).model_dump_json()
            card = EffectRow(seq, secrets.token_hex(8), "card", "card", payload, None, now)
            effects.add(world.id, [card])
    left = bool(effect_log.left_to_the_gm)
    record.state = record.state.fail(STOPPED).report([], pending=False, left_to_the_gm=left)
    attacks.update(row._replace(attention=record.attention, record=record.model_dump_json()))


def _stopped(row: EffectRow) -> EffectRow:
    # A failed card would block the one that tells of the fault.
    if row.kind == "card":
        return row._replace(state="obsolete")
    receipt = Receipt(status="failed" if row.sent_to is None else "unconfirmed", reason=OWN)
    return row._replace(state="failed", receipt=receipt.model_dump_json(exclude_defaults=True))
