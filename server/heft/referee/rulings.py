"""What the GM decides about an attack, and a roller's choice of target."""

from collections.abc import Callable, Collection
from typing import Any

from heft.errors import Refused, Stale, UnreadableRecord
from heft.protocol.messages import Assignment, Change
from heft.referee import delivery, proposals, records
from heft.referee.effects import EffectLog
from heft.referee.faults import undone_on_error
from heft.referee.reconciler import Cause, Reconciler
from heft.referee.record import AnyRecord, Attention
from heft.referee.states import AttackState
from heft.referee.world import World

GM = "the GM"


def rule(reconciler: Reconciler, change: Change) -> None:
    """Carries out one decision of the GM on one attack. Raises Refused."""
    world = reconciler.world
    try:
        record = records.load(world, change.key)
    except UnreadableRecord:
        if change.action != "dismiss":
            raise
        _dismiss_unreadable(world, records.seq_of(world, change.key))
        reconciler.move_the_queue()
        return
    if change.action == "decline":
        proposals.take(record, change)
        records.store(world, record)
        return
    if change.revision != record.revision:
        raise Stale("This attack has changed since you looked. Here it is as it stands now.")
    if change.action == "explain":
        _explain(reconciler, record, change.reason)
        return
    _refuse_in_doubt(world, record)
    for creature in change.creatures:
        world.update_creature(creature)
    if change.action == "answer":
        _answer(reconciler, record, change)
    elif change.action == "retry" or (change.action == "dismiss" and record.state.owned):
        _retry_or_give_up(reconciler, record, change)
    else:
        _make_revision(reconciler, record, change)


def rule_on_all(reconciler: Reconciler, attention: Attention, action: str) -> str:
    """One action for every attack that waits in one way, such as dismissing all `returned`.

    An attack that refuses the action goes on waiting. Gives what the GM is told of those.
    """
    world = reconciler.world
    refused = []
    for record in records.needing(world, attention):
        _refuse_in_doubt(world, record)
        change = {"key": record.key, "revision": record.revision, "action": action}
        with reconciler.confined_to(record.seq):
            try:
                with undone_on_error(world):
                    rule(reconciler, Change.model_validate(change))
            except Refused as why:
                refused.append(f"{record.attacker_name}'s attack still waits. {why}")
    if not refused:
        return ""
    told = refused[0] + (f" {len(refused)} were passed over in all." if refused[1:] else "")
    world.notices.append(told)
    return told


def assign(reconciler: Reconciler, assignment: Assignment) -> None:
    """Takes the roller's choice for an attack without a target: a target, or to discard it."""
    world = reconciler.world
    record = records.load(world, assignment.key)
    if assignment.user != record.audience.author or record.audience.blind:
        raise Refused("Only the roller or the GM may choose this attack's target.")
    if assignment.index not in record.unassigned():
        raise Refused("This attack no longer needs a target.")
    if not (assignment.target or record.may_discard(assignment.index)):
        raise Refused("Only the GM may discard a committed attack while a target stands.")
    _refuse_in_doubt(world, record)
    before = record.summary()
    values: dict[str, Any] = {"discarded": True}
    if assignment.target:
        world.update_creature(assignment.target)
        values = {"target": assignment.target.uuid}
        record.state = record.state.aim()
    edits, label = record.edited(world, assignment.index, values, reconciler.throw)
    record.add_step(record.step.model_copy(update={"edits": edits}), label, by_gm=False)
    record.upgrade(world)
    reconciler.reconcile(record, before, Cause("the roller", label))
    if record.fall_is_undecided:
        world.notices.append(
            f"{record.attacker_name} chose a target after its turn, and would have fallen. "
            "Lay it prone or let it stand, on the attack's card."
        )


def mark_used(reconciler: Reconciler, key: str) -> None:
    """The game system's own button has applied all of this attack."""
    _mark(reconciler, key, lambda record: record.state.mark_used())


def mark_applied(reconciler: Reconciler, key: str, rows: Collection[int]) -> None:
    """The game system's own buttons have applied these rows of its card."""
    _mark(reconciler, key, lambda record: record.state.mark_applied(rows, record.rows()))


def _mark(reconciler: Reconciler, key: str, marked: Callable[[AnyRecord], AttackState]) -> None:
    if (seq := reconciler.ledger.attacks.seq_of(reconciler.world.id, key)) is None:
        return
    with reconciler.confined_to(seq):
        record = records.load_seq(reconciler.world, seq)
        if (state := marked(record)) != record.state:
            record.state = state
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


def _answer(reconciler: Reconciler, record: AnyRecord, change: Change) -> None:
    """Answers a question for this attack, and for every other that waits on the same one."""
    world, before = reconciler.world, record.summary()
    record.state = record.state.overrule()
    answered = record.answer(world, change.edit)
    cause = Cause(GM, answered.label, change.reason)
    reconciler.reconcile(record, before, cause)
    for other in records.needing(world, "held", "queued"):
        if other.seq != record.seq and other.take_answer(answered):
            with reconciler.confined_to(other.seq):
                reconciler.reconcile(other, other.summary(), cause)


def _make_revision(reconciler: Reconciler, record: AnyRecord, change: Change) -> None:
    """Changes the attack, logs that as a revision, and brings its effects up to date."""
    before, was_waiting = record.summary(), record.state.waiting
    if change.action == "apply":
        record.state, label = record.state.apply(), "applied"
    elif change.action == "dismiss":
        record.state, label = record.state.dismiss(), "dismissed"
    elif change.action == "accept":
        asked = proposals.take(record, change)
        fields = {"action": "edit", "index": asked.index, "edit": asked.edit, "reason": asked.note}
        change = change.model_copy(update=fields)
        label = f"{_revise(reconciler, record, change)}, as {asked.user_name} proposed"
        record.reason = change.reason
    else:
        label = _revise(reconciler, record, change)
        record.reason = change.reason
    record.upgrade(reconciler.world)
    cause = Cause(GM, label, change.reason)
    if not was_waiting:
        reconciler.reconcile(record, before, cause)
        return
    # If a fault only refused the ruling, the hold and its queue would stay for ever.
    with reconciler.confined_to(record.seq):
        reconciler.reconcile(record, before, cause)
        return
    # Reached only after such a fault, which has stopped this attack.
    reconciler.move_the_queue()


def _revise(reconciler: Reconciler, record: AnyRecord, change: Change) -> str:
    """Does what the GM asks of an attack that is Heft's. Gives the change in words."""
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
    same_target = record.target_of(change.index)
    if change.action == "reread" or (same_target and change.edit == {"target": same_target}):
        record.upgrade(reconciler.world)
        step = record.read_again(reconciler.world)
        return record.add_step(step, "read the sheets again", by_gm=False)
    if not record.stands:
        raise Refused("This attack is undone. Redo it first.")
    if change.action == "refresh":
        if not record.flagged:
            raise Refused("Nothing has changed for this attack.")
        step = record.refreshed(reconciler.context(record))
        return record.add_step(step, "resolved again", by_gm=False)
    return _edit(reconciler, record, change)


def _edit(reconciler: Reconciler, record: AnyRecord, change: Change) -> str:
    edits, label = record.edited(reconciler.world, change.index, change.edit, reconciler.throw)
    # Giving a target to an attack that had none is a choice, not a ruling, and may yet be held.
    choosing = change.edit.keys() <= {"target", "discarded"} and change.index in record.unassigned()
    if choosing and change.edit.get("target"):
        record.state = record.state.aim()
    if target := change.edit.get("target"):
        record.confirm_target(target)
    return record.add_step(
        record.step.model_copy(update={"edits": edits}), label, by_gm=not choosing
    )


def _retry_or_give_up(reconciler: Reconciler, record: AnyRecord, change: Change) -> None:
    """Takes the GM's decision on effects that have not landed."""
    before = record.summary()
    if change.action == "retry":
        _retry(reconciler, record)
    else:
        _give_up(reconciler, record)
    # Stored first: the GM's decision stands even if the attack meets its fault again.
    records.store(reconciler.world, record)
    with reconciler.confined_to(record.seq):
        reconciler.reconcile(record, before)


def _retry(reconciler: Reconciler, record: AnyRecord) -> None:
    record.state = record.state.retry()
    record.upgrade(reconciler.world)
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
