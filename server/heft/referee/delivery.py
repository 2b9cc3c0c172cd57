"""Hands effects to the table in batches, and takes their receipts."""

from typing import NamedTuple

from heft.ledger.effects import EffectRow, precedence
from heft.protocol.answers import Order
from heft.protocol.effects import HitEffect, MoveEffect, PenaltyEffect, ProneEffect
from heft.protocol.messages import Call, Report
from heft.protocol.receipts import Delivered, Receipt
from heft.referee import announcements, faults, history, records
from heft.referee.effects import EffectLog, Logged
from heft.referee.reconciler import Reconciler
from heft.referee.world import World

STALE_SECONDS = 30
# An effect that was given up can still be confirmed, by the tab that was given it and then froze.
AWAITING_A_RECEIPT = ("pending", "failed", "dismissed")
TOO_SLOW = "Heft did not answer in time."


class Batch(NamedTuple):
    """Effects of one attack that can be applied together. `more`: a backlog was kept back."""

    orders: list[Order]
    more: bool = False


def hand_out(world: World, call: Call, tab: str, now: float) -> Batch:
    """What this tab is to apply now. While it has live attacks, a backlog waits."""
    doubt, live = world.state.doubt, _live_keys(call)
    while found := world.ledger.effects.next_due(world.id, doubt.first_new if doubt else 0, live):
        if live and found.key not in live and not found.urgent:
            return Batch([], more=True)
        with faults.confined_to(world, found.attack, now):
            effect_log = EffectLog(world.ledger.effects.of(found.attack))
            batch = _next_batch(effect_log)
            unsent = [one.row.id for one in batch if not one.row.sent_to]
            world.ledger.effects.mark_sent(found.attack, unsent, tab)
            return Batch([_order(world, found.key, effect_log, one, tab, now) for one in batch])
    return Batch([])


def _live_keys(call: Call) -> tuple[str, ...]:
    if isinstance(call, Report):
        return (call.key,)
    return (call.key, call.live) if isinstance(call, Delivered) and call.live else ()


def _next_batch(effect_log: EffectLog) -> list[Logged]:
    """The first pending effects, as far as none depends on another's receipt.

    A hit waits for the reversal that it replaces, which may fail or leave a credit.
    """
    due = sorted(effect_log.pending, key=lambda one: precedence(one.row))
    batch: dict[str, Logged] = {}
    for one in due:
        if one.row.slot in batch or precedence(one.row) != precedence(due[0].row):
            break
        batch[one.row.slot] = one
    # The card tells where a stumble ended, which only the map knows.
    if any(one.row.kind == "move" for one in batch.values()):
        batch.pop("card", None)
    return list(batch.values())


def _order(
    world: World, key: str, effect_log: EffectLog, logged: Logged, tab: str, now: float
) -> Order:
    """The order for one effect, which is now this tab's unless another had it first."""
    row, effect = logged.row, logged.effect
    if isinstance(effect, HitEffect) and (credit := effect_log.credit(row.slot)):
        effect = effect.less(credit)
    # Another tab may yet write the hit that it was given, so this one only looks for its receipt.
    in_doubt = row.kind == "hit" and row.sent_to not in (None, "", tab)
    return Order(
        id=row.id,
        key=key,
        effect=effect,
        reverses=logged.reverses,
        confirm_only=in_doubt or _is_stale(world, effect_log, logged, now),
        # Once the period is over, Heft only corrects a penalty that is somehow still there.
        amend_only=isinstance(effect, PenaltyEffect)
        and not world.ledger.worlds.period(effect.period).open,
    )


def _is_stale(world: World, effect_log: EffectLog, logged: Logged, now: float) -> bool:
    """Whether a stumble or a fall comes too late. A fall is still due until the turn is over, and
    it is never too late to restore one that was taken back."""
    row = logged.row
    if not isinstance(logged.effect, MoveEffect | ProneEffect) or row.reverses:
        return False
    if any(one.row.slot == row.slot and one.landed for one in effect_log.history):
        return False
    old = now - row.planned_at > STALE_SECONDS
    over = history.turn_is_over(world, records.load_seq(world, row.attack))
    return (old or over) if isinstance(logged.effect, MoveEffect) else (old and over)


def take_receipts(reconciler: Reconciler, delivered: Delivered) -> None:
    """Stores a batch's receipts, and brings their attack up to date once."""
    world = reconciler.world
    seq = records.seq_of(world, delivered.key)
    effect_log = EffectLog(world.ledger.effects.of(seq))
    answered = [
        (one, receipt)
        for one in effect_log.history
        if (receipt := delivered.receipts.get(one.row.id)) and _awaits(one.row, receipt)
    ]
    if not answered:
        return
    # The receipts are stored whatever becomes of the attack.
    stored = _store(world, effect_log, answered)
    with reconciler.confined_to(seq):
        for one, receipt in answered:
            if receipt.succeeded:
                note_penalty(world, one)
        is_whole = len(stored) == len(effect_log.history)
        if is_whole and _finish_as_planned(world, seq, EffectLog(stored)):
            return
        record = records.load_seq(world, seq)
        before = record.summary()
        for _, receipt in answered:
            if receipt.status == "refused" and record.state.owned:
                record.state = record.state.hand_back(receipt.reason or TOO_SLOW)
        if unknown := [receipt for _, receipt in answered if receipt.status == "unconfirmed"]:
            name = record.attacker_name
            world.notices.append(f"{name}'s attack may not have landed. {unknown[0].reason}")
        reconciler.reconcile(record, before)


def _finish_as_planned(world: World, seq: int, effect_log: EffectLog) -> bool:
    """Stores an attack as landed, unless its receipts or a ruling have given it anything to work
    out again. Most attacks end here, at a fraction of the cost of resolving and drawing them."""
    record, world.newest = world.newest, None
    if record is None or record.seq != seq or record.state.stage != "live" or record.state.fault:
        return False
    if not (all(one.landed for one in effect_log.history) and record.take_as_planned(effect_log)):
        return False
    record.state = record.state.show(True).report([], pending=False, left_to_the_gm=False)
    announcements.add_if_due(world, record)
    records.store(world, record)
    return True


def _awaits(row: EffectRow, receipt: Receipt) -> bool:
    if not row.sent_to or row.state not in AWAITING_A_RECEIPT:
        return False
    return row.state == "pending" or receipt.status == "done"


def _store(
    world: World, effect_log: EffectLog, answered: list[tuple[Logged, Receipt]]
) -> list[EffectRow]:
    effects, stored = world.ledger.effects, []
    if any(one.row.kind == "claim" and not receipt.succeeded for one, receipt in answered):
        # Without its claim a table tries nothing else of the batch.
        for one in effect_log.pending:
            effects.update(one.row._replace(state="obsolete"))
    for one, receipt in answered:
        row = one.row._replace(receipt=receipt.model_dump_json(exclude_defaults=True))
        if receipt.succeeded:
            world.state.counter += 1
            row = row._replace(state="done", counter=world.state.counter)
            if receipt.after and row.kind == "hit" and isinstance(hit := one.effect, HitEffect):
                since = world.hits_since_described.setdefault(hit.creature, [])
                since.append((hit, row.reverses is not None, receipt.after))
        else:
            row = row._replace(state="obsolete" if receipt.status == "refused" else "failed")
        effects.update(row)
        stored.append(row)
    world.save()
    return stored


def note_penalty(world: World, logged: Logged) -> None:
    """If this effect is an AC penalty, its period remembers that the sheet now has it."""
    if logged.row.kind == "penalty" and isinstance(effect := logged.effect, PenaltyEffect):
        period = world.ledger.worlds.period(effect.period)
        world.ledger.worlds.save_period(world.id, period._replace(penalty=effect.value))
