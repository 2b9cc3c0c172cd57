"""What the GM decides about an attack, and a roller's choice of target."""

from typing import Any

from heft.errors import Refused, Stale, UnreadableRecord
from heft.protocol.messages import Assignment, Change
from heft.referee import delivery, records
from heft.referee.effects import EffectLog
from heft.referee.reconciler import Cause, Reconciler
from heft.referee.record import AnyRecord, Attention
from heft.referee.world import World

MAX_RULINGS = 200
GM = "the GM"


def rule(reconciler: Reconciler, change: Change) -> None:
    world = reconciler.world
    try:
        record = records.load(world, change.key)
    except UnreadableRecord:
        if change.action != "dismiss":
            raise
        _dismiss_unreadable(world, records.seq_of(world, change.key))
        reconciler.move_the_queue()
        return
    if change.revision != record.revision:
        raise Stale("This attack has changed since you looked. Here it is as it stands now.")
    if change.action == "explain":
        _explain(reconciler, record, change.reason)
        return
    _refuse_in_doubt(world, record)
    for creature in change.creatures:
        world.update_creature(creature)
    before = record.summary()
    if change.action == "retry" or (change.action == "dismiss" and record.state.owned):
        (_retry if change.action == "retry" else _give_up)(reconciler, record)
        # Stored first: the GM's decision stands even if the attack meets its fault again.
        records.store(world, record)
        with reconciler.confined_to(record.seq):
            reconciler.reconcile(record, before)
        return
    was_waiting = record.state.waiting
    if change.action == "apply":
        record.state, label = record.state.apply(), "applied"
    elif change.action == "dismiss":
        record.state, label = record.state.dismiss(), "dismissed"
    else:
        label = _revise(reconciler, record, change)
        record.reason = change.reason
    cause = Cause(GM, label, change.reason)
    if not was_waiting:
        reconciler.reconcile(record, before, cause)
        return
    # If a fault only refused the ruling, the hold and its queue would stay for ever.
    with reconciler.confined_to(record.seq):
        reconciler.reconcile(record, before, cause)
        return
    reconciler.move_the_queue()


def rule_on_all(reconciler: Reconciler, attention: Attention, action: str) -> None:
    """One action for every attack that waits in one way, such as dismissing all `returned`."""
    for record in records.needing(reconciler.world, attention):
        _refuse_in_doubt(reconciler.world, record)
        change = {"key": record.key, "revision": record.revision, "action": action}
        with reconciler.confined_to(record.seq):
            rule(reconciler, Change.model_validate(change))


def assign(reconciler: Reconciler, assignment: Assignment) -> None:
    world = reconciler.world
    record = records.load(world, assignment.key)
    if assignment.user != record.audience.author or record.audience.blind:
        raise Refused("Only the roller or the GM may choose this attack's target.")
    if assignment.index not in record.unassigned():
        raise Refused("This attack no longer needs a target.")
    _refuse_in_doubt(world, record)
    before = record.summary()
    values: dict[str, Any] = {"discarded": True}
    if assignment.target:
        world.update_creature(assignment.target)
        values = {"target": assignment.target.uuid}
        record.state = record.state.aim()
    edit, label = record.edited(world, assignment.index, values)
    _add_step(record, label, {**record.edits, assignment.index: edit}, by_gm=False)
    reconciler.reconcile(record, before, Cause("the roller", label))


def mark_used(reconciler: Reconciler, key: str) -> None:
    """Somebody has clicked the game system's own button on this attack's card."""
    if (seq := reconciler.ledger.attacks.seq_of(reconciler.world.id, key)) is None:
        return
    with reconciler.confined_to(seq):
        record = records.load_seq(reconciler.world, seq)
        if not record.state.used:
            record.state = record.state.mark_used()
            reconciler.reconcile(record, record.summary())


def _refuse_in_doubt(world: World, record: AnyRecord) -> None:
    if world.state.doubt and record.seq < world.state.doubt.first_new:
        raise Refused(
            "This world lacks changes that Heft made, as an older copy would. Choose in Heft's "
            "panel what becomes of them, before you change an earlier attack."
        )


def _explain(reconciler: Reconciler, record: AnyRecord, reason: str) -> None:
    record.state.require_owned()
    if not reason:
        raise Refused("Nothing was changed, and no reason was given.")
    record.reason = reason
    reconciler.annotate(record, Cause(GM, "gave a reason", reason))


def _add_step(record: AnyRecord, label: str, edits: dict[int, Any], by_gm: bool) -> None:
    if record.cursor >= MAX_RULINGS:
        raise Refused(f"An attack holds at most {MAX_RULINGS} rulings. Undo some first.")
    step = record.steps[0].model_copy(update={"label": label, "by_gm": by_gm, "edits": edits})
    record.steps = [*record.steps[: record.cursor + 1], step]
    record.cursor += 1


def _revise(reconciler: Reconciler, record: AnyRecord, change: Change) -> str:
    """Approves, undoes, redoes or edits. Gives the change in words."""
    if change.action == "approve":
        record.approve()
        return "approved"
    record.state = record.state.overrule()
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
        record.state = record.state.aim()
    _add_step(record, label, edits, by_gm=not choosing)
    return label


def _retry(reconciler: Reconciler, record: AnyRecord) -> None:
    record.state = record.state.retry()
    effects = reconciler.ledger.effects
    effect_log = EffectLog(effects.of(record.seq))
    for one in effect_log.failed or effect_log.pending:
        if one.row.sent_to is not None or one.unconfirmed:
            # The same id: if it did land after all, the table replays its receipt.
            row = one.row._replace(state="pending", planned_at=reconciler.now(), sent_to="")
        else:
            # No table has seen it, so it is planned anew.
            row = one.row._replace(state="obsolete")
        effects.update(row)


def _give_up(reconciler: Reconciler, record: AnyRecord) -> None:
    """Dismisses what has failed, or if nothing has, what is pending."""
    effects = reconciler.ledger.effects
    effect_log = EffectLog(effects.of(record.seq))
    given_up = effect_log.failed if record.state.progress == "failed" else effect_log.pending
    record.state = record.state.give_up()
    for one in given_up:
        effects.update(one.row._replace(state="dismissed"))
        with reconciler.confined_to(record.seq):
            delivery.note_penalty(reconciler.world, one)
    stopped_in_a_hold = record.state.waiting and record.state.fault
    if stopped_in_a_hold or any(one.row.kind == "claim" for one in given_up):
        record.state = record.state.dismiss()


def _dismiss_unreadable(world: World, seq: int) -> None:
    world.ledger.effects.drop_pending(seq)
    world.queues_to_check |= world.ledger.waiting.remove(seq)
    world.ledger.attacks.update(world.ledger.attacks.row(seq)._replace(attention=None))
