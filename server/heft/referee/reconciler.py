"""The one operation behind a first resolution, an override, an undo and a receipt.

Resolve the attack, plan the difference, store both, and let the attacks that depend on it follow.
"""

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from heft.ledger.attacks import Revision
from heft.ledger.effects import EffectRow
from heft.referee import faults, history, records
from heft.referee.effects import Effect, EffectLog, Planned, Want
from heft.referee.record import AnyRecord, Context, Summary, Throw
from heft.referee.world import World

TROUBLE = {
    "claim": "Marking the roll",
    "card": "The chat card",
    "assess": "Working out the damage",
    "hit": "The damage",
    "penalty": "The AC penalty",
    "move": "The stumble",
    "prone": "Falling prone",
    "amend": "Changing the impact",
    "break": "Breaking the weapon",
}
LEFT_TO_THE_GM = "You dismissed part of this, so Heft leaves that part to you from now on."
DOUBTED = "Heft's ledger went back to a backup, so this may have landed already. Check the sheet."


class Cause(NamedTuple):
    """Who made a new revision, and what they changed."""

    author: str
    change: str
    reason: str = ""


FOLLOWED = Cause("Heft", "followed a change to an earlier attack of this turn")


class Reconciler:
    def __init__(self, world: World, throw: Throw, now: Callable[[], float]) -> None:
        self.world = world
        self.ledger = world.ledger
        self.throw = throw
        self.now = now

    def confined_to(self, seq: int) -> AbstractContextManager[None]:
        return faults.confined_to(self.world, seq, self.now())

    def context(self, record: AnyRecord) -> Context:
        effect_log = EffectLog(self.ledger.effects.of(record.seq))
        earlier = history.earlier_in_turn(self.world, record)
        return Context(self.world, effect_log, earlier, self.throw)

    def begin(self, record: AnyRecord) -> None:
        record.revision = 1
        context = Context(
            self.world, EffectLog(()), history.earlier_in_turn(self.world, record), self.throw
        )
        record.resolve(context)
        plan = self._plan(record, context)
        self._note_progress(record, context.effect_log, bool(plan))
        self.ledger.attacks.add(records.as_row(self.world, record, record.summary()))
        self._log(record, Cause("the dice", "rolled"))
        self._store_plan(record, plan)
        self.world.changed.add(record.key)

    def reconcile(self, record: AnyRecord, before: Summary, cause: Cause | None = None) -> None:
        """`before` is the record's summary as stored. With a `cause`, this is a new revision."""
        was_waiting = record.waiting
        self._reconcile_one(record, cause)
        if record.summary() != before or cause:
            self._follow(record)
        if was_waiting and not record.waiting:
            self._move_the_queue()

    def _reconcile_one(self, record: AnyRecord, cause: Cause | None, follows: bool = False) -> None:
        """`follows`: an earlier attack has changed, so a new result is a revision of its own."""
        context = self.context(record)
        headline, late = record.headline(), record.late
        if cause or follows:
            record.late = history.turn_is_over(self.world, record)
        record.resolve(context)
        if follows and record.headline() == headline:
            record.late = late
        elif follows:
            cause = FOLLOWED
        if cause:
            record.revision += 1
            record.fault_dismissed = False
            self._log(record, cause)
        elif record.headline() != headline:
            self.ledger.attacks.set_result(record.seq, record.revision, record.headline())

        effect_log = context.effect_log
        plan = self._plan(record, context)
        # What is under way must answer first: its receipt brings us back here.
        if not effect_log.under_way and plan != [_as_planned(e.row) for e in effect_log.pending]:
            self.ledger.effects.drop_pending(record.seq)
            self._store_plan(record, plan)
        self._note_progress(record, effect_log, bool(plan) or effect_log.under_way)
        self.ledger.attacks.update(records.as_row(self.world, record, record.summary()))
        self.world.changed.add(record.key)

    def _follow(self, record: AnyRecord) -> None:
        """The attacker's later attacks of the turn resolve again; those made against it since
        are only looked at again, which may flag them."""
        later = history.read(self.ledger.attacks.summaries_after(self.world.id, record.seq))
        for one in later:
            same_turn = one.attacker == record.attacker and one.turn == record.turn.id
            if same_turn or record.period in one.met or one.period == record.period:
                with self.confined_to(one.seq):
                    other = records.load_seq(self.world, one.seq)
                    was_waiting = other.waiting
                    self._reconcile_one(other, None, follows=same_turn)
                    if was_waiting and not other.waiting:
                        self._move_the_queue()

    def _move_the_queue(self) -> None:
        for queued in records.needing(self.world, "queued"):
            with self.confined_to(queued.seq):
                before = queued.summary()
                self._reconcile_one(queued, None)
                if queued.summary() != before:
                    self._follow(queued)

    def _is_queued(self, record: AnyRecord) -> bool:
        if record.shown:
            return False
        others = records.needing(self.world, "held", "queued")
        return any(
            other.seq < record.seq and other.targets().keys() & record.targets().keys()
            for other in others
        )

    def _plan(self, record: AnyRecord, context: Context) -> list[Planned]:
        effect_log = context.effect_log
        wants = self._wants(record, context)
        for effect in effect_log.obsolete_failures(wants):
            effect_log.failed.remove(effect)
            self.ledger.effects.update(effect.row._replace(state="obsolete"))
        return effect_log.difference(wants)

    def _wants(self, record: AnyRecord, context: Context) -> list[Want]:
        effect_log = context.effect_log
        was_queued, record.waiting = record.waiting == "queued", None
        if record.fault != faults.NO_CARD:
            record.fault = ""
        if record.state != "live":
            claim = effect_log.slots.get("claim")
            if claim and claim.landed and claim.payload["owned"]:
                return [Want("claim", "claim", {"owned": False, "why": record.returned_because})]
            return []

        card = effect_log.slots.get("card")
        record.shown = card is not None and not card.payload["held"]
        held: bool | None = False
        if record.stands and self._is_queued(record):
            record.waiting = "queued"
        elif record.stands and not record.released and record.hold != "never":
            held = record.must_hold(context)
            record.waiting = "held" if held else "queued" if held is None and was_queued else None
        undecided = held is None
        wants = [Want("claim", "claim", {"owned": True, "taken_back": record.taken_back})]
        wants += record.wants(context, undecided)
        if undecided or (record.waiting and card):
            return wants + effect_log.as_they_are("card")
        # A held attack that the GM takes back was never the table's business.
        private = bool(record.waiting) or not (record.shown or record.stands)
        payload = faults.private_card(record)
        if not private:
            try:
                html = self.world.game.players_card(record)
            except Exception as error:
                faults.note(self.world, record, faults.NO_CARD, error)
            else:
                payload |= {"html": html, "held": False}
                record.fault = ""
        return [*wants, Want("card", "card", payload)]

    def _store_plan(self, record: AnyRecord, plan: list[Planned]) -> None:
        rows = (EffectRow(record.seq, secrets.token_hex(8), *one, self.now()) for one in plan)
        self.ledger.effects.add(self.world.id, rows)

    def _note_progress(self, record: AnyRecord, effect_log: EffectLog, pending: bool) -> None:
        failed = effect_log.failed
        if effect_log.left_to_the_gm:
            record.notes.append(LEFT_TO_THE_GM)
        if record.doubted and record.attention:
            record.notes.append(DOUBTED)
        record.problems = [_problem(effect) for effect in failed]
        if record.fault and not record.fault_dismissed:
            record.problems.append(record.fault)
        record.landed = "failed" if record.problems else "pending" if pending else "yes"

    def _log(self, record: AnyRecord, cause: Cause) -> None:
        revision = Revision(record.revision, self.now(), *cause, record.headline())
        self.ledger.attacks.add_revision(record.seq, revision)


def _as_planned(row: EffectRow) -> Planned:
    return Planned(row.slot, row.kind, row.payload, row.reverses)


def _problem(effect: Effect) -> str:
    what = TROUBLE[effect.row.kind]
    if effect.row.reverses:
        what = f"Taking back {what.lower()}"
    reason = effect.receipt.reason if effect.receipt else ""
    if effect.receipt and effect.receipt.status == "unconfirmed":
        return f"{what} may not have landed: check the sheet. {reason}".strip()
    return f"{what} did not land. {reason}".strip()
