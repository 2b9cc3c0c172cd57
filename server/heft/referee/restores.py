"""Notices when the world or the ledger seems to have gone back to a backup.

A world whose count of receipts is behind may be restored, or may be an older copy that was opened
by mistake, or a tab that lags. So Heft only doubts it: earlier attacks are left exactly as they
are, until the count catches up or the GM confirms. New attacks land meanwhile.

No two copies of a world are given the same new count, so the count says which copy is open.
"""

from heft.errors import Stale
from heft.ledger.effects import EffectRow
from heft.protocol.messages import Call
from heft.protocol.receipts import Receipt
from heft.referee import records, rulings
from heft.referee.reconciler import Reconciler
from heft.referee.world import SuspectedRestore, World

WORLD_RESTORED = "The world went back to a backup before it was confirmed."
LEDGER_RESTORED = "Heft's ledger went back to a backup from before it was confirmed."


def compare_counters(reconciler: Reconciler, call: Call) -> None:
    """Compares the world's count of receipts with the ledger's, and notes if either is behind."""
    world = reconciler.world
    state = world.state
    if call.counter < state.confirmed:
        if state.doubt is None or state.confirmed > state.doubt.until:
            first_new = world.ledger.attacks.next_seq()
            state.doubt = SuspectedRestore(
                since=0, until=state.counter, first_new=first_new, earlier=state.doubt
            )
        state.doubt.since, state.restored = call.counter, "world"
        world.save()
        return
    if state.doubt and call.counter <= state.doubt.until:
        # The copy that Heft last knew is back, or the tab has caught up.
        state.doubt = state.doubt.earlier
        state.restored = "world" if state.doubt else None
    elif call.counter == state.confirmed:
        return
    if call.counter > state.counter:
        state.doubt = state.restored = None
        _ledger_is_behind(reconciler)
        # A fault in that work would have made the world read its state again.
        state = world.state
        state.counter = call.counter
    state.confirmed = call.counter
    world.save()


def may_store_the_count(world: World) -> bool:
    """Whether the world may be given the ledger's count of receipts.

    A doubted world may not until it has receipts of its own, or it would seem to have caught up.
    """
    doubt = world.state.doubt
    return doubt is None or (doubt.played_on and world.state.counter > doubt.until)


def before_a_new_attack(world: World) -> None:
    """Starts the turn afresh in a doubted world, which may not have seen its earlier attacks."""
    if (doubt := world.state.doubt) and not doubt.played_on:
        doubt.played_on = True
        world.restart_turns()


def attacks_in_doubt(world: World) -> set[int]:
    """The attacks of which something is lost, if the world has indeed gone back."""
    doubt = world.state.doubt
    return {row.attack for row in _doubted_effects(world, doubt)} if doubt else set()


def decide(reconciler: Reconciler, retry: bool) -> None:
    """The GM confirms the restore, and retries or dismisses what it lost."""
    world = reconciler.world
    state, doubt = world.state, world.state.doubt
    if state.restored is None:
        raise Stale("The world and Heft's ledger agree again, so there is nothing to decide.")
    state.doubt = state.restored = None
    if doubt:
        state.confirmed = doubt.since
    world.save()
    if doubt:
        if not doubt.played_on:
            world.close_periods()
        _fail(reconciler, _doubted_effects(world, doubt), WORLD_RESTORED)
    rulings.rule_on_all(reconciler, "failed", "retry" if retry else "dismiss")


def _doubted_effects(world: World, doubt: SuspectedRestore) -> list[EffectRow]:
    effects = world.ledger.effects
    done = [
        row
        for since, until in _missing_receipts(doubt)
        for row in effects.done_since(world.id, since)
        if (row.counter or 0) <= until
    ]
    return [row for row in (*done, *effects.pending(world.id)) if row.attack < doubt.first_new]


def _missing_receipts(doubt: SuspectedRestore) -> list[tuple[int, int]]:
    """The runs of counts that the open world lacks, each as its `since` and `until`."""
    missing, earlier = [(doubt.since, doubt.until)], doubt.earlier
    while earlier:
        # It comes from a doubted copy that was played in, so it lacks what that one did.
        if missing[-1][0] > earlier.until:
            missing.append((earlier.since, earlier.until))
        earlier = earlier.earlier
    return missing


def _ledger_is_behind(reconciler: Reconciler) -> None:
    world = reconciler.world
    # A ledger that has never met this world has nothing to be behind with.
    if not world.ledger.attacks.headings(world.id, None, 1):
        return
    world.state.restored = "ledger"
    world.save()
    for record in records.needing(world, "held", "queued", "returned", "unassigned"):
        record.state = record.state.doubt()
        records.store(world, record)
    _fail(reconciler, world.ledger.effects.pending(world.id), LEDGER_RESTORED)


def _fail(reconciler: Reconciler, rows: list[EffectRow], why: str) -> None:
    """Marks these effects as unconfirmed, for the GM to retry or dismiss."""
    receipt = Receipt(status="unconfirmed", reason=why).model_dump_json(exclude_defaults=True)
    for row in rows:
        failed = row._replace(state="failed", receipt=receipt, sent_to=None, counter=None)
        reconciler.ledger.effects.update(failed)
    # This world never saw these attacks at all, so undoing them would heal for nothing.
    unseen = {row.attack for row in rows if row.kind == "claim" and row.state == "done"}
    # Newest first, so that no attack is resolved again on account of an earlier one's going void.
    for seq in sorted({row.attack for row in rows}, reverse=True):
        with reconciler.confined_to(seq):
            record = records.load_seq(reconciler.world, seq)
            before = record.summary()
            if seq in unseen:
                record.state = record.state.void()
            reconciler.reconcile(record, before)
