"""The GM's last word, and a roller's choice of target. Each is a new revision."""

from typing import Any

from heft.errors import Refused, Stale, UnreadableRecord
from heft.protocol.messages import Assignment, Change
from heft.referee import delivery, records
from heft.referee.effects import EffectLog
from heft.referee.reconciler import Cause, Reconciler
from heft.referee.record import AnyRecord

MAX_RULINGS = 200
GM = "the GM"
NOTHING_WAITS = "Nothing of this attack is waiting to be retried or dismissed."


def rule(reconciler: Reconciler, change: Change) -> None:
    world = reconciler.world
    try:
        record = records.load(world, change.key)
    except UnreadableRecord:
        if change.action != "dismiss":
            raise
        _dismiss_unreadable(reconciler, records.seq_of(world, change.key))
        return
    if change.revision != record.revision:
        raise Stale("This attack has changed since you looked. Here it is as it stands now.")
    if record.state == "void":
        raise Refused("This attack is from after the backup that the world went back to.")
    for creature in change.creatures:
        world.update_creature(creature)
    before = record.summary()
    if change.action == "retry" or (change.action == "dismiss" and record.state == "live"):
        (_retry if change.action == "retry" else _dismiss)(reconciler, record)
        # Stored first: the GM's word stands even if the attack meets its fault again.
        row = reconciler.ledger.attacks.row(record.seq)
        reconciler.ledger.attacks.update(row._replace(record=record.model_dump_json()))
        with reconciler.confined_to(record.seq):
            reconciler.reconcile(record, before)
        return
    if change.action in ("apply", "dismiss"):
        label = _decide_returned(record, change.action == "apply")
    else:
        label = _revise(reconciler, record, change)
        record.reason = change.reason
    reconciler.reconcile(record, before, Cause(GM, label, change.reason))


def assign(reconciler: Reconciler, assignment: Assignment) -> None:
    world = reconciler.world
    record = records.load(world, assignment.key)
    if assignment.user != record.audience.author or record.audience.blind:
        raise Refused("Only the roller or the GM may choose this attack's target.")
    if assignment.index not in record.unassigned():
        raise Refused("This attack no longer needs a target.")
    before = record.summary()
    values: dict[str, Any] = {"discarded": True}
    if assignment.target:
        world.update_creature(assignment.target)
        values = {"target": assignment.target.uuid}
    edit, label = record.edited(world, assignment.index, values)
    _add_step(record, label, {**record.edits, assignment.index: edit}, by_gm=False)
    record.released = record.released and not assignment.target
    reconciler.reconcile(record, before, Cause("the roller", label))


def mark_used(reconciler: Reconciler, key: str) -> None:
    if (seq := reconciler.ledger.attacks.seq_of(reconciler.world.id, key)) is None:
        return
    with reconciler.confined_to(seq):
        record = records.load_seq(reconciler.world, seq)
        if not record.used:
            record.used = True
            reconciler.reconcile(record, record.summary())


def _add_step(record: AnyRecord, label: str, edits: dict[int, Any], by_gm: bool) -> None:
    if record.cursor >= MAX_RULINGS:
        raise Refused(f"An attack holds at most {MAX_RULINGS} rulings. Undo some first.")
    step = record.steps[0].model_copy(update={"label": label, "by_gm": by_gm, "edits": edits})
    record.steps = [*record.steps[: record.cursor + 1], step]
    record.cursor += 1


def _revise(reconciler: Reconciler, record: AnyRecord, change: Change) -> str:
    if record.state != "live":
        raise Refused("This attack was handed back to the game system. Apply it first.")
    if change.action == "approve":
        if not record.waiting:
            raise Refused("This attack is not being held.")
        record.approve()
        return "approved"
    if change.action == "explain":
        if not change.reason:
            raise Refused("Nothing was changed, and no reason was given.")
        return "gave a reason"
    # The GM is looking at it, and the table has seen it: holding it now would protect nobody.
    record.released = record.released or (record.shown and not record.waiting)
    match change.action:
        case "undo" if label := record.undo_label:
            record.cursor -= 1
            return f"undid {label}"
        case "redo" if label := record.redo_label:
            record.cursor += 1
            return f"redid {label}"
        case "undo" | "redo":
            raise Refused(f"There is nothing to {change.action}.")
    if not record.stands:
        raise Refused("This attack is undone. Redo it first.")
    if change.action == "refresh":
        if not record.flagged:
            raise Refused("Nothing has changed for this attack.")
        label, edits = "resolved again", record.refreshed(reconciler.context(record))
    else:
        edit, label = record.edited(reconciler.world, change.index, change.edit)
        edits = {**record.edits, change.index: edit}
    # Giving a target to an attack that had none is a choice, not a ruling, and may yet be held.
    choosing = change.action == "edit" and change.edit.keys() <= {"target", "discarded"}
    choosing = choosing and change.index in record.unassigned()
    if choosing and change.edit.get("target"):
        record.released = False
    _add_step(record, label, edits, by_gm=not choosing)
    return label


def _decide_returned(record: AnyRecord, apply: bool) -> str:
    if record.state == "live":
        raise Refused("This attack is already Heft's.")
    if not apply:
        record.state = "dismissed"
        return "dismissed"
    if record.used:
        raise Refused("This attack was applied by hand, with the game system's own button.")
    record.state, record.released = "live", True
    record.taken_back += 1
    return "applied"


def _retry(reconciler: Reconciler, record: AnyRecord) -> None:
    effects = reconciler.ledger.effects
    effect_log = EffectLog(effects.of(record.seq))
    if not (effect_log.failed or effect_log.pending or record.fault):
        raise Refused(NOTHING_WAITS)
    for effect in effect_log.failed or effect_log.pending:
        row, receipt = effect.row, effect.receipt
        if row.sent_to is not None or (receipt and receipt.status == "unconfirmed"):
            # The same id: if it did land after all, the table replays its receipt.
            effects.update(row._replace(state="pending", planned_at=reconciler.now(), sent_to=""))
        else:
            # No table has seen it, so it is planned anew.
            effects.update(row._replace(state="obsolete"))
    record.fault, record.fault_dismissed = "", False


def _dismiss(reconciler: Reconciler, record: AnyRecord) -> None:
    effects = reconciler.ledger.effects
    effect_log = EffectLog(effects.of(record.seq))
    if record.landed == "yes":
        raise Refused(NOTHING_WAITS)
    given_up = effect_log.failed if record.problems else effect_log.pending
    for effect in given_up:
        effects.update(effect.row._replace(state="dismissed"))
        delivery.note_penalty(reconciler.world, effect)
    if any(effect.row.kind == "claim" for effect in given_up):
        record.state = "dismissed"
    record.fault_dismissed = bool(record.fault)


def _dismiss_unreadable(reconciler: Reconciler, seq: int) -> None:
    attacks = reconciler.ledger.attacks
    reconciler.ledger.effects.drop_pending(seq)
    attacks.update(attacks.row(seq)._replace(attention=None))
