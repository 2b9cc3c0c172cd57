"""Hands effects to the table one at a time, and takes their receipts."""

from heft.ledger.effects import EffectRow
from heft.protocol.answers import Order
from heft.protocol.effects import HitEffect, MoveEffect, PenaltyEffect, ProneEffect
from heft.protocol.receipts import Delivered, Receipt
from heft.referee import faults, history, records
from heft.referee.effects import EffectLog, Logged
from heft.referee.reconciler import Reconciler
from heft.referee.world import World

STALE_SECONDS = 30
LOOK_AHEAD = 20
# An effect that was given up can still be confirmed, by the tab that was given it and then froze.
AWAITING_A_RECEIPT = ("pending", "failed", "dismissed")
TOO_SLOW = "Heft did not answer in time."


def hand_out(world: World, tab: str, now: float) -> list[Order]:
    """The next attack's outstanding effects. The first is this tab's to apply now."""
    doubt = world.state.doubt
    while rows := world.ledger.effects.pending(
        world.id, LOOK_AHEAD, doubt.first_new if doubt else 0
    ):
        with faults.confined_to(world, rows[0].attack, now):
            return _orders(world, rows, tab, now)
    return []


def _orders(world: World, rows: list[EffectRow], tab: str, now: float) -> list[Order]:
    head, *rest = (Logged(row) for row in rows if row.attack == rows[0].attack)
    if not head.row.sent_to:
        world.ledger.effects.update(head.row._replace(sent_to=tab))
    key = world.ledger.attacks.key_of(head.row.attack)
    # Another tab may yet write the hit that it was given, so this one only looks for its receipt.
    in_doubt = isinstance(head.effect, HitEffect) and head.row.sent_to not in (None, "", tab)
    first = _order(world, key, head, confirm_only=in_doubt or _is_stale(world, head, now))
    return [first, *(_order(world, key, one) for one in rest)]


def _is_stale(world: World, logged: Logged, now: float) -> bool:
    """Whether a stumble or a fall comes too late. A fall is still due until the turn is over."""
    row = logged.row
    if not isinstance(logged.effect, MoveEffect | ProneEffect) or row.reverses:
        return False
    old = now - row.planned_at > STALE_SECONDS
    over = history.turn_is_over(world, records.load_seq(world, row.attack))
    return (old or over) if isinstance(logged.effect, MoveEffect) else (old and over)


def _order(world: World, key: str, logged: Logged, confirm_only: bool = False) -> Order:
    row, effect = logged.row, logged.effect
    new_hit = isinstance(effect, HitEffect) and not row.reverses
    return Order(
        id=row.id,
        key=key,
        effect=effect,
        reverses=logged.reverses,
        confirm_only=confirm_only,
        credit=EffectLog(world.ledger.effects.of(row.attack)).credit(row.slot) if new_hit else 0,
        # Once the period is over, Heft only corrects a penalty that is somehow still there.
        amend_only=isinstance(effect, PenaltyEffect)
        and not world.ledger.worlds.period(effect.period).open,
    )


def take_receipt(reconciler: Reconciler, delivered: Delivered) -> None:
    world, receipt = reconciler.world, delivered.receipt
    seq = records.seq_of(world, delivered.key)
    effect_log = EffectLog(world.ledger.effects.of(seq))
    sent = (e for e in effect_log.history if e.row.sent_to and e.row.state in AWAITING_A_RECEIPT)
    logged = next((one for one in sent if one.row.id == delivered.effect), None)
    if logged is None or (logged.row.state != "pending" and receipt.status != "done"):
        return
    row = logged.row._replace(receipt=receipt.model_dump_json(exclude_defaults=True))
    if receipt.status in ("done", "skipped"):
        world.state.counter += 1
        world.save()
        row = row._replace(state="done", counter=world.state.counter)
    else:
        row = row._replace(state="obsolete" if _hands_back(effect_log, receipt) else "failed")
    # The receipt is stored whatever becomes of the attack.
    world.ledger.effects.update(row)
    with reconciler.confined_to(seq):
        record = records.load_seq(world, seq)
        before = record.summary()
        if row.state == "done":
            note_penalty(world, logged)
        elif row.state == "obsolete" and record.state.owned:
            record.state = record.state.hand_back(receipt.reason or TOO_SLOW)
        elif receipt.status == "unconfirmed":
            name = record.attacker_name
            world.notices.append(f"{name}'s attack may not have landed. {receipt.reason}")
        reconciler.reconcile(record, before)


def note_penalty(world: World, logged: Logged) -> None:
    """If this effect is an AC penalty, its period remembers that the sheet now has it."""
    if isinstance(effect := logged.effect, PenaltyEffect):
        period = world.ledger.worlds.period(effect.period)
        world.ledger.worlds.save_period(world.id, period._replace(penalty=effect.value))


def _hands_back(effect_log: EffectLog, receipt: Receipt) -> bool:
    """Whether this receipt hands the attack back, which happens whole or not at all."""
    if receipt.status != "unreadable":
        return receipt.status == "refused"
    return not any(e.landed and e.row.kind not in ("claim", "assess") for e in effect_log.history)
