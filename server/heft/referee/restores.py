"""Notices when the world or the ledger has gone back to a backup, and stops what was pending."""

from heft.errors import Refused
from heft.protocol.messages import Call, Receipt
from heft.referee import records
from heft.referee.reconciler import Reconciler

WHY = {
    "world": "The world went back to a backup before it was confirmed.",
    "ledger": "Heft's ledger went back to a backup from before it was confirmed.",
}


class OutOfDate(Refused):
    code = "reload"


def compare_counters(reconciler: Reconciler, call: Call) -> None:
    world = reconciler.world
    state = world.state
    if call.counter == state.confirmed:
        return
    if call.counter < state.confirmed:
        if call.interrupted:
            raise OutOfDate("This tab lost Foundry for a while and missed some changes. Reload it.")
        state.restored = "world"
        world.close_periods()
        _doubt(reconciler, WHY["world"], since=call.counter)
    elif call.counter > state.counter:
        # A ledger that has never met this world has nothing to be behind with.
        if world.ledger.attacks.headings(world.id, None, 1):
            state.restored = "ledger"
            for record in records.needing(world, "held", "queued", "returned", "unassigned"):
                with reconciler.confined_to(record.seq):
                    record.doubted = True
                    reconciler.reconcile(record, record.summary())
            _doubt(reconciler, WHY["ledger"], since=state.counter)
        state.counter = call.counter
    state.confirmed = call.counter
    world.save()


def _doubt(reconciler: Reconciler, why: str, since: int) -> None:
    """What was pending, or landed after the count `since`, becomes the GM's to retry or dismiss."""
    world, effects = reconciler.world, reconciler.ledger.effects
    receipt = Receipt(status="unconfirmed", reason=why).model_dump_json(exclude_defaults=True)
    rows = [*effects.done_since(world.id, since), *effects.pending(world.id)]
    for row in rows:
        effects.update(row._replace(state="failed", receipt=receipt, sent_to=None, counter=None))
    # This world never saw these attacks at all, so undoing them would heal for nothing.
    unknown = {row.attack for row in rows if row.kind == "claim" and row.state == "done"}
    # Newest first, so that no attack is resolved again on account of an earlier one's going void.
    for seq in sorted({row.attack for row in rows}, reverse=True):
        with reconciler.confined_to(seq):
            record = records.load_seq(world, seq)
            before = record.summary()
            if seq in unknown:
                record.state = "void"
            reconciler.reconcile(record, before)
