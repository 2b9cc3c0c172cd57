"""Brings an attack's outcome and effects up to date, and stores them.

A first resolution, an override, an undo and a receipt all end here.
"""

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from heft.errors import Refused
from heft.ledger.attacks import Revision
from heft.ledger.effects import EffectRow
from heft.referee import announcements, earlier_harm, falls, faults, history, planning, records
from heft.referee.dice import Throw
from heft.referee.earlier_harm import HarmChange
from heft.referee.effects import EffectLog, Logged, Planned, Wanted
from heft.referee.record import AnyRecord, Context
from heft.referee.summary import Summary
from heft.referee.world import World


class Cause(NamedTuple):
    """Who made a new revision, and what they changed."""

    author: str
    change: str
    reason: str = ""


ROLLED = Cause("the dice", "rolled")
FOLLOWED = Cause("Heft", "followed a change to an earlier attack of this turn")
# The fields of a summary that decide whether the attacker's later attacks of the turn are made.
SHAPES_A_TURN = ("penalty", "fell", "dropped")


class Changes(NamedTuple):
    """What to store of an attack's effects. `plan` replaces the pending ones, unless it is None."""

    plan: list[Planned] | None
    obsolete: list[Logged]


class Reconciler:
    """Changes one world's attacks, inside one of the referee's transactions."""

    def __init__(self, world: World, throw: Throw, now: Callable[[], float]) -> None:
        self.world = world
        self.ledger = world.ledger
        self.throw = throw
        self.now = now

    def confined_to(self, seq: int) -> AbstractContextManager[None]:
        return faults.confined_to(self.world, seq, self.now())

    def context(self, record: AnyRecord, revising: bool = False) -> Context:
        effect_log = EffectLog(self.ledger.effects.of(record.seq))
        earlier = history.earlier_in_turn(self.world, record)
        return Context(self.world, effect_log, earlier, self.throw, revising)

    def begin(self, record: AnyRecord) -> None:
        """Resolves and stores a new attack."""
        earlier = history.earlier_in_turn(self.world, record)
        context = Context(self.world, EffectLog(()), earlier, self.throw)
        record.revision = 1
        self._resolve(record, context)
        changes = self._plan(record, context)
        records.add(self.world, record)
        self._log(record, ROLLED)
        self._store_effects(record, changes)

    def reconcile(self, record: AnyRecord, before: Summary, cause: Cause | None = None) -> None:
        """Updates a stored attack, and those that depend on it. `before` is its summary as stored.
        With a `cause`, this is a new revision."""
        self._reconcile_and_follow(record, before, cause)
        self.move_the_queue()

    def _reconcile_and_follow(
        self, record: AnyRecord, before: Summary, cause: Cause | None
    ) -> None:
        effect_log = self._reconcile_one(record, cause)
        if (after := record.summary()) != before:
            self._follow(before, after, earlier_harm.changes(record, before, after, effect_log))
        for row in falls.left_standing(self.world, effect_log):
            self._plan_again(row)

    def _plan_again(self, row: EffectRow) -> None:
        """Forgets an effect that changed nothing, so that its attack may ask for it anew."""
        with self.confined_to(row.attack):
            self.ledger.effects.update(row._replace(state="obsolete", counter=None))
            self._reconcile_one(records.load_seq(self.world, row.attack), None)

    def annotate(self, record: AnyRecord, cause: Cause) -> None:
        """Logs a revision that changes neither the outcome nor the effects."""
        record.revision += 1
        self._log(record, cause)
        records.store(self.world, record)

    def _reconcile_one(
        self, record: AnyRecord, cause: Cause | None, follows: bool = False
    ) -> EffectLog:
        """With `follows`, an earlier attack has changed, so a new result is its own revision.

        Gives the attack's effects as they were before.
        """
        context = self.context(record, revising=follows or cause is not None)
        headline, before = record.headline(), record.state
        if context.revising:
            record.state = before.revise(history.turn_is_over(self.world, record))
        self._resolve(record, context)
        if follows and record.headline() == headline:
            record.state = before
        elif follows:
            cause = FOLLOWED
        if cause:
            record.revision += 1
            self._log(record, cause)
        elif record.headline() != headline:
            self.ledger.attacks.set_result(record.seq, record.revision, record.headline())
        self._store_effects(record, self._plan(record, context))
        announcements.add_if_due(self.world, record)
        records.store(self.world, record)
        return context.effect_log

    def _follow(self, before: Summary, after: Summary, changed: list[HarmChange]) -> None:
        """Updates the attacker's later attacks of the turn. Others that have met it or its targets
        since are only looked at again, which may flag them."""
        reshaped = any(getattr(before, name) != getattr(after, name) for name in SHAPES_A_TURN)
        for one in history.read(self.ledger.attacks.summaries_after(self.world.id, after.seq)):
            same_turn = (one.attacker, one.turn) == (after.attacker, after.turn)
            relied_on = [change for change in changed if change.creature in one.reached]
            if same_turn or relied_on or after.period in (one.period, *one.met):
                with self.confined_to(one.seq):
                    other = records.load_seq(self.world, one.seq)
                    if relied_on:
                        earlier_harm.note(other, self.context(other).effect_log, relied_on)
                    if same_turn and reshaped:
                        with suppress(Refused):
                            other.upgrade(self.world)
                    was = other.summary()
                    effect_log = self._reconcile_one(other, None, follows=same_turn)
                    changed += earlier_harm.changes(other, was, other.summary(), effect_log)

    def move_the_queue(self) -> None:
        """Looks again, oldest first, at the attacks that wait on the creatures to be checked.

        Those that are queued behind one that goes on waiting cannot move, and are passed over.
        """
        creatures, blocked, seq = self.world.queues_to_check, set[str](), 0
        while seq := self._next_to_check(creatures, blocked, after=seq):
            with self.confined_to(seq):
                record = records.load_seq(self.world, seq)
                self._reconcile_and_follow(record, record.summary(), None)
                if record.state.waiting and not record.state.fault:
                    blocked |= creatures.intersection(record.targets())
        creatures.clear()

    def _next_to_check(self, creatures: set[str], blocked: set[str], after: int) -> int:
        """0 if there is none. One that is held in its own right follows its target regardless."""
        waiting, world = self.ledger.waiting, self.world.id
        free = waiting.next_on(world, creatures - blocked, after)
        held = waiting.next_held_on(world, blocked, after)
        return min(filter(None, (free, held)), default=0)

    def _resolve(self, record: AnyRecord, context: Context) -> None:
        for creature, entry in record.resolve(context).items():
            self.world.set_entry(creature, entry)

    def _plan(self, record: AnyRecord, context: Context) -> Changes:
        """Moves the record to its present state, and works out what its effects need."""
        log, known_fault = context.effect_log, record.state.fault
        if record.state.owned:
            record.state = record.state.show(planning.is_shown(log))
            record.state = record.state.place(planning.stage_for(record, context))
        wanted = planning.wanted_effects(record, context)

        # The card tells the players if anything else has failed.
        others = [one for one in log.open_failures(wanted) if one.row.slot != "card"]
        problems = [one.problem for one in others]
        record.state = record.state.fail("").report(problems, pending=True, left_to_the_gm=False)
        wanted |= self._card(record, context, known_fault)

        failures, plan = log.open_failures(wanted), log.difference(wanted)
        record.state = record.state.report(
            [one.problem for one in failures],
            pending=bool(plan) or log.under_way,
            left_to_the_gm=bool(log.left_to_the_gm),
        )
        # What is under way must answer first: its receipt brings the attack back here.
        keep = log.under_way or plan == [_as_planned(one.row) for one in log.pending]
        return Changes(None if keep else plan, [one for one in log.failed if one not in failures])

    def _card(self, record: AnyRecord, context: Context, known_fault: str) -> Wanted:
        """The card's effect. If it cannot be drawn, an empty one, so that the damage lands."""
        try:
            return planning.wanted_card(record, context)
        except Exception as error:
            if not known_fault:
                faults.announce(self.world, record, faults.NO_CARD, error)
            record.state = record.state.fail(faults.NO_CARD)
            return {"card": planning.private_card(record)}

    def _store_effects(self, record: AnyRecord, changes: Changes) -> None:
        effects = self.ledger.effects
        for one in changes.obsolete:
            effects.update(one.row._replace(state="obsolete"))
        if changes.plan is not None:
            effects.drop_pending(record.seq)
            now = self.now()
            rows = (EffectRow(record.seq, secrets.token_hex(8), *one, now) for one in changes.plan)
            effects.add(self.world.id, rows)

    def _log(self, record: AnyRecord, cause: Cause) -> None:
        revision = Revision(record.revision, self.now(), *cause, record.headline())
        self.ledger.attacks.add_revision(record.seq, revision)


def _as_planned(row: EffectRow) -> Planned:
    return Planned(row.slot, row.kind, row.payload, row.reverses)
