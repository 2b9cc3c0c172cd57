"""The record of a d20 routine: its outcome, and the effects that it wants."""

from typing import Any

from heft import labels
from heft.games.d20 import (
    asking,
    consequences,
    editing,
    helpless,
    hits,
    older,
    readings,
    resolving,
    summaries,
)
from heft.games.d20.asking import Ask
from heft.games.d20.edits import D20Edit
from heft.games.d20.facts import read_facts
from heft.games.d20.settings import D20Entry, D20World
from heft.games.d20.stored import StoredRoutine
from heft.protocol.effects import MoveEffect, ProneEffect
from heft.protocol.messages import Report
from heft.referee.dice import Throw
from heft.referee.effects import EffectLog, Wanted
from heft.referee.falls import has_moved_on
from heft.referee.record import Answered, Context, Step
from heft.referee.summary import Summary
from heft.referee.turns import Turn
from heft.rules.questions import SPELL


class D20Record(StoredRoutine):
    """A d20 routine as the referee knows it: what it wants of the table, and of the GM."""

    @classmethod
    def read(cls, world: D20World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        facts = read_facts(world, report, turn)
        defenders = readings.first(world, report, facts, turn, seq)
        return {"facts": facts, "defenders": defenders, "open_periods": world.open_periods}

    def resolve(self, context: Context) -> dict[str, D20Entry]:
        return resolving.resolve(self, context)

    def take_as_planned(self, effect_log: EffectLog) -> bool:
        return resolving.take_as_planned(self, effect_log)

    def refreshed(self, context: Context) -> Step[D20Edit]:
        step = resolving.refreshed(self, context)
        if defenders := helpless.corrected(context.world, self):
            self.readings.append(helpless.reading_with(self, defenders))
            step.reading = len(self.readings)
        return step

    # Its effects.

    def must_wait(self) -> bool:
        in_doubt = self.needs_an_answer or any(line.doubts for line in self.lines)
        return in_doubt or (self.is_frozen and self.state.waiting)

    def must_hold(self, context: Context) -> bool:
        if self.hold == "always":
            return bool(self.outcomes) and not self.is_frozen
        return not self.is_frozen and any(
            line.down
            and self.defenders[line.target].player
            and not hits.is_let_through(context.effect_log, index, line, self.facts.token_status)
            for index, line in enumerate(self.lines)
            if line.target
        )

    def wanted(self, context: Context) -> Wanted:
        log = context.effect_log
        if not self.state.waiting:
            damage = resolving.wanted_hits(self, context)
        else:
            damage = hits.while_waiting(self.lines, log)
            if self.state.shown:
                # The players' card stays as they saw it, so all that it tells of stays too.
                return {**damage, **log.as_they_are(MoveEffect, ProneEffect)}
        falling = consequences.fall_effects(self.attacker, self.facts, self.fall)
        if self.is_frozen or any(line.result_in_doubt for line in self.lines):
            falling = older.as_planned(log, MoveEffect, ProneEffect)
        elif not self.fall_ruled:
            falling = {slot: one for slot, one in falling.items() if not has_moved_on(log, slot)}
        return {**damage, **consequences.penalty_effect(context.world, self), **falling}

    def takes_back_its_card(self, effect_log: EffectLog) -> bool:
        return hits.lost_their_answer(self.lines, effect_log)

    def summary(self) -> Summary:
        return summaries.of_routine(super().summary(), self)

    # What the GM is asked, and decides.

    @property
    def asks(self) -> list[Ask]:
        """Its open questions, and the answered ones that have decided something."""
        answers = self.answers_with(self.step.answers)
        return asking.asks(self.lines, self.attacker, self.parties, answers)

    @property
    def needs_an_answer(self) -> bool:
        return any(line.needs_an_answer for line in self.lines)

    @property
    def fall_is_undecided(self) -> bool:
        return not self.step.by_gm and any(line.would_have_fallen for line in self.lines)

    def answer(self, world: D20World, values: dict[str, Any]) -> Answered:
        ask, answer = asking.read_reply(self.asks, values)
        if ask.question == SPELL:
            return self._rule_on_the_spell(ask, answer)
        answered = asking.remember(world, ask, answer, self.attacker)
        self.take_answer(answered)
        return answered

    def _rule_on_the_spell(self, ask: Ask, answer: str) -> Answered:
        """A save is rolled anew for each casting, so this answer is a ruling on this one alone."""
        label = f"“{labels.of_answer(SPELL.about, answer)}” for {ask.about.name}"
        answers = self.step.answers | {ask.about.uuid: answer}
        self.add_step(self.step.model_copy(update={"answers": answers}), label, by_gm=True)
        # The button has told the GM what lands and who drops, so a hold needs no second click,
        # unless another ray downs a player's character, of whom no button has told.
        untold = any(
            line.down and self.defenders[line.target].player
            for line in self.lines
            if line.target and line.target not in answers
        )
        if self.state.stage == "held" and self.forecasts.get(ask.about.uuid) and not untold:
            self.state = self.state.approve()
        return Answered(ask.about.uuid, ask.key, answer, f"ruled {label}")

    def take_answer(self, answered: Answered) -> bool:
        if answered.question == SPELL.key:
            return False
        asks = [ask for ask in self.asks if (ask.subject, ask.key) == answered[:2]]
        for ask in asks:
            self.answers[ask.about.uuid][ask.key] = answered.answer
        return bool(asks)

    def upgrade(self, world: D20World) -> None:
        if self.is_frozen:
            older.meet_present_defences(self, world)

    def read_again(self, world: D20World) -> Step[D20Edit]:
        self.readings.append(readings.again(world, self))
        return self.step.model_copy(update={"reading": len(self.readings)})

    def approve(self) -> None:
        super().approve()
        self.unaimed.update(self.unassigned())
        self.cleared.update(line.target for line in self.lines if line.target and line.doubts)

    def confirm_target(self, target: str) -> None:
        self.cleared.add(target)

    def edited(
        self, world: D20World, index: int, values: dict[str, Any], throw: Throw
    ) -> tuple[dict[int, D20Edit], str]:
        return editing.edited(self, world, index, values, throw)

    def proposed(self, index: int, values: dict[str, Any]) -> tuple[dict[str, Any], str]:
        return editing.proposed(self, index, values)

    def unassigned(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if line.status == "unassigned"]

    def may_discard(self, index: int) -> bool:
        return not self.lines[index].binding

    def rows(self) -> list[int]:
        return [roll.row for roll in self.facts.rolls]

    def target_of(self, index: int) -> str | None:
        is_made = index < len(self.lines) and self.lines[index].outcome
        return self.lines[index].target if is_made else None

    def targets(self) -> dict[str, str]:
        aimed = (*self.facts.aimed, *(line.target for line in self.lines if line.target))
        return {uuid: self.defenders[uuid].name for uuid in aimed}

    def result(self) -> str:
        results = ", ".join(line.result for line in self.lines)
        if self.fall:
            return f"{results}; falls"
        spared = any(line.would_have_fallen for line in self.lines)
        return f"{results}; would have fallen" if spared else results
