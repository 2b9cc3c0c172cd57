"""Hands effects to the table one at a time, and takes their receipts."""

from typing import Any

from heft.ledger.effects import EffectRow
from heft.protocol.messages import Delivered, Receipt
from heft.referee import faults, history, records
from heft.referee.effects import Effect, EffectLog
from heft.referee.reconciler import Reconciler
from heft.referee.world import World

STALE_SECONDS = 30
LOOK_AHEAD = 20
UNCONFIRMED = ("pending", "failed", "dismissed")
TOO_SLOW = "Heft did not answer in time."


def hand_out(world: World, tab: str, now: float) -> list[dict[str, Any]]:
    """The next attack's outstanding effects. The first is this tab's to apply now."""
    while rows := world.ledger.effects.pending(world.id, LOOK_AHEAD):
        with faults.confined_to(world, rows[0].attack, now):
            return _orders(world, rows, tab, now)
    return []


def _orders(world: World, rows: list[EffectRow], tab: str, now: float) -> list[dict[str, Any]]:
    head = rows[0]
    if not head.sent_to:
        world.ledger.effects.update(head._replace(sent_to=tab))
    key = world.ledger.attacks.key_of(head.attack)
    orders = [_order(world, key, Effect(row)) for row in rows if row.attack == head.attack]
    # Another tab may yet write the hit that it was given, so this one only looks for its receipt.
    in_doubt = head.kind == "hit" and head.sent_to not in (None, "", tab)
    orders[0]["confirm_only"] = in_doubt or _is_stale(world, head, now)
    return orders


def _is_stale(world: World, row: EffectRow, now: float) -> bool:
    """A token moves only while the table expects it. A fall is still due until the turn is over."""
    if row.kind not in ("move", "prone") or row.reverses:
        return False
    old = now - row.planned_at > STALE_SECONDS
    over = history.turn_is_over(world, records.load_seq(world, row.attack))
    return (old or over) if row.kind == "move" else (old and over)


def _order(world: World, key: str, effect: Effect) -> dict[str, Any]:
    row = effect.row
    order = {"id": row.id, "key": key, "kind": row.kind, **effect.payload}
    if row.reverses:
        order["reverses"] = Receipt.model_validate_json(row.reverses).model_dump(mode="json")
    elif row.kind == "hit":
        order["credit"] = EffectLog(world.ledger.effects.of(row.attack)).credit(row.slot)
    elif row.kind == "penalty":
        # Once the period is over, Heft only corrects a penalty that is somehow still there.
        order["amend_only"] = not world.ledger.worlds.period(effect.payload["period"]).open
    return order


def take_receipt(reconciler: Reconciler, delivered: Delivered) -> None:
    world = reconciler.world
    seq = records.seq_of(world, delivered.key)
    effect_log = EffectLog(world.ledger.effects.of(seq))
    # One that was given up can still be confirmed, by the tab that was given it and then froze.
    open_effects = (e for e in effect_log.history if e.row.sent_to and e.row.state in UNCONFIRMED)
    effect = next((e for e in open_effects if e.row.id == delivered.effect), None)
    receipt = delivered.receipt
    if effect is None or (effect.row.state != "pending" and receipt.status != "done"):
        return
    row = effect.row._replace(receipt=receipt.model_dump_json(exclude_defaults=True))
    if receipt.status in ("done", "skipped"):
        world.state.counter += 1
        world.save()
        row = row._replace(state="done", counter=world.state.counter)
    elif _hands_back(effect_log, receipt):
        row = row._replace(state="obsolete")
    else:
        row = row._replace(state="failed")
    world.ledger.effects.update(row)
    with reconciler.confined_to(seq):
        record = records.load_seq(world, seq)
        before = record.summary()
        if row.state == "done":
            note_penalty(world, effect)
        elif row.state == "obsolete":
            record.state, record.returned_because = "returned", receipt.reason or TOO_SLOW
        elif receipt.status == "unconfirmed":
            world.notices.append(
                f"{record.attacker_name}'s attack may not have landed. {receipt.reason}"
            )
        reconciler.reconcile(record, before)


def note_penalty(world: World, effect: Effect) -> None:
    if effect.row.kind == "penalty":
        period = world.ledger.worlds.period(effect.payload["period"])
        world.ledger.worlds.save_period(world.id, period._replace(penalty=effect.payload["value"]))


def _hands_back(effect_log: EffectLog, receipt: Receipt) -> bool:
    """An attack goes back whole or not at all."""
    if receipt.status == "refused":
        return True
    touched = any(e.landed and e.row.kind not in ("claim", "assess") for e in effect_log.history)
    return receipt.status == "unreadable" and not touched
