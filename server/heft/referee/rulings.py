"""The GM's last word, and a roller's choice of target. Each is a new revision."""

from typing import Any

from heft.referee import delivery, games
from heft.referee.effects import Standing
from heft.referee.errors import Refused, Stale
from heft.referee.messages import Assignment, Change
from heft.referee.record import AnyRecord
from heft.referee.settle import Cause, Settler

MAX_STEPS = 200
GM = "the GM"


def rule(settler: Settler, change: Change) -> AnyRecord:
    world = settler.world
    record = games.load(world, change.key)
    if change.revision != record.revision:
        raise Stale("This attack has changed since you looked. Here it is as it stands now.")
    if record.state == "void":
        raise Refused("This attack is from after the backup that the world went back to.")
    for creature in change.creatures:
        world.see(creature)
    before = record.summary()
    if change.action == "retry" or (change.action == "dismiss" and record.state == "live"):
        _mend(settler, record, retry=change.action == "retry")
        settler.settle(record, before)
        return record
    if change.action in ("apply", "dismiss"):
        label = _decide_returned(record, change.action == "apply")
    else:
        label = _revise(settler, record, change)
        record.reason = change.reason
    settler.settle(record, before, Cause(GM, label, change.reason))
    return record


def assign(settler: Settler, assignment: Assignment) -> None:
    world = settler.world
    record = games.load(world, assignment.key)
    if assignment.user != record.audience.author or record.audience.blind:
        raise Refused("Only the roller or the GM may choose this attack's target.")
    if assignment.index not in record.unassigned():
        raise Refused("This attack no longer needs a target.")
    before = record.summary()
    values: dict[str, Any] = {"discarded": True}
    if assignment.target:
        world.see(assignment.target)
        values = {"target": assignment.target.uuid}
    edit, label = record.edited(world, assignment.index, values)
    _add_step(record, label, {**record.edits, assignment.index: edit}, by_gm=False)
    record.released = record.released and not assignment.target
    settler.settle(record, before, Cause("the roller", label))


def mark_used(settler: Settler, key: str) -> None:
    record = games.find(settler.world, key)
    if record and not record.used:
        record.used = True
        settler.settle(record, record.summary())


def _add_step(record: AnyRecord, label: str, edits: dict[int, Any], by_gm: bool) -> None:
    if record.cursor + 1 >= MAX_STEPS:
        raise Refused(f"An attack holds at most {MAX_STEPS} rulings. Undo some first.")
    step = record.steps[0].model_copy(update={"label": label, "by_gm": by_gm, "edits": edits})
    record.steps = [*record.steps[: record.cursor + 1], step]
    record.cursor += 1


def _revise(settler: Settler, record: AnyRecord, change: Change) -> str:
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
        label, edits = "resolved again", record.refreshed(settler.context(record))
    else:
        edit, label = record.edited(settler.world, change.index, change.edit)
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


def _mend(settler: Settler, record: AnyRecord, retry: bool) -> None:
    effects = settler.ledger.effects
    failed = Standing(effects.of(record.seq)).failed
    if not failed:
        raise Refused("Nothing of this attack is waiting to be retried or dismissed.")
    for effect in failed:
        if retry:
            # The same id: if it did land after all, the table replays its receipt.
            effects.update(
                effect.row._replace(state="pending", planned_at=settler.now(), sent_to="")
            )
        else:
            effects.update(effect.row._replace(state="dismissed"))
            delivery.note_penalty(settler.world, effect)
    if not retry and any(effect.row.kind == "claim" for effect in failed):
        record.state = "dismissed"
