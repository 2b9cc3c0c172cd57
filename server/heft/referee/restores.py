"""Notices when the world or the ledger has gone back to a backup, and stops what was pending."""

from heft.referee import games
from heft.referee.errors import Refused
from heft.referee.messages import Call, Receipt
from heft.referee.settle import Settler

WHY = {
    "world": "The world went back to a backup before it was confirmed.",
    "ledger": "Heft's ledger went back to a backup from before it was confirmed.",
}


class OutOfDate(Refused):
    code = "reload"


def compare_counters(settler: Settler, call: Call) -> None:
    world = settler.world
    state = world.state
    if call.counter == state.confirmed:
        return
    if call.counter < state.confirmed:
        if call.interrupted:
            raise OutOfDate("This tab lost Foundry for a while and missed some changes. Reload it.")
        state.restored = "world"
        _stop_pending(settler, WHY["world"])
        _void_since(settler, call.counter)
        world.close_stances()
    elif call.counter > state.counter:
        # A ledger that has never met this world has nothing to be behind with.
        if world.ledger.attacks.page(world.id, None, "", 1):
            state.restored = "ledger"
            _stop_pending(settler, WHY["ledger"])
        state.counter = call.counter
    state.confirmed = call.counter
    world.save()


def _stop_pending(settler: Settler, why: str) -> None:
    """They become failed effects, which the GM can retry or dismiss."""
    world = settler.world
    receipt = Receipt(status="unconfirmed", reason=why).model_dump_json(exclude_defaults=True)
    rows = world.ledger.effects.pending(world.id)
    for row in rows:
        world.ledger.effects.update(row._replace(state="failed", receipt=receipt, sent_to=None))
    for seq in sorted({row.attack for row in rows}):
        record = games.load_seq(world, seq)
        settler.settle(record, record.summary())


def _void_since(settler: Settler, counter: int) -> None:
    """This world never saw what these attacks last did, so undoing them would heal for nothing."""
    world = settler.world
    for seq in world.ledger.effects.attacks_changed_since(world.id, counter):
        record = games.load_seq(world, seq)
        record.state = "void"
        settler.settle(record, record.summary())
