"""Keeps a fault of Heft's own to the one attack that met it."""

import json
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from heft import cards
from heft.errors import UnreadableRecord
from heft.ledger import LedgerError
from heft.ledger.effects import EffectRow
from heft.protocol.messages import Receipt
from heft.referee import records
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


def note(world: World, record: AnyRecord, words: str, error: Exception) -> None:
    """Tells of a fault once, however often it is met again."""
    if not record.fault:
        log.error("%s", words, exc_info=error)
        world.notices.append(f"{record.attacker_name}'s attack: {words}")
    record.fault = words


def _stop(world: World, seq: int, now: float, error: Exception) -> None:
    attacks, effects = world.ledger.attacks, world.ledger.effects
    effect_log = EffectLog(effects.of(seq))
    for effect in effect_log.pending:
        effects.update(_stopped(effect.row))
    row = attacks.row(seq)
    world.changed.add(row.key)
    try:
        record = records.parse(world, row.record)
    except UnreadableRecord as unreadable:
        if effect_log.pending:
            attacks.update(row._replace(attention="failed"))
            world.notices.append(f"An attack did not land. {unreadable}")
        return
    if not record.fault and "claim" in effect_log.slots and "card" not in effect_log.slots:
        # The GM's own view of the attack, with Retry and Dismiss, is drawn over this card.
        payload = json.dumps(private_card(record))
        card = EffectRow(seq, secrets.token_hex(8), "card", "card", payload, None, now)
        effects.add(world.id, [card])
    note(world, record, STOPPED, error)
    if record.fault_dismissed:
        record.problems, record.landed = [], "yes"
    else:
        record.problems, record.landed = [STOPPED], "failed"
    attacks.update(row._replace(attention=record.attention, record=record.model_dump_json()))


def private_card(record: AnyRecord) -> dict[str, object]:
    return {
        "html": cards.PLACEHOLDER,
        "held": True,
        "revised": record.revision > 1,
        "audience": record.audience.model_dump(mode="json"),
    }


def _stopped(row: EffectRow) -> EffectRow:
    if row.kind == "card":
        return row._replace(state="obsolete")
    receipt = Receipt(status="failed" if row.sent_to is None else "unconfirmed", reason=OWN)
    return row._replace(state="failed", receipt=receipt.model_dump_json(exclude_defaults=True))
