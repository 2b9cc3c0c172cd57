"""The record of a d20 routine: its outcome, and the effects that it wants."""

from typing import Any

from heft.errors import Refused
from heft.games.d20 import asking, consequences, hits, older, readings, resolving, summaries
from heft.games.d20.asking import Ask
from heft.games.d20.edits import EDITABLE, NO_EDIT, D20Edit, in_words
from heft.games.d20.facts import read_facts
from heft.games.d20.overrides import overlay
from heft.games.d20.settings import D20Entry, D20World
from heft.games.d20.stored import StoredRoutine
from heft.protocol.effects import HitEffect, MoveEffect, ProneEffect
from heft.protocol.messages import Report
from heft.referee.effects import EffectLog, Wanted
from heft.referee.falls import has_moved_on
from heft.referee.record import Answered, Context, Step, Summary, read_changes
from heft.referee.turns import Turn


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
        return resolving.refreshed(self, context)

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
        damage = (
            log.as_they_are(HitEffect)
            if self.state.waiting
            else resolving.wanted_hits(self, context)
        )
        falling = consequences.fall_effects(self.attacker, self.facts, self.fall)
        if self.is_frozen or any(line.result_in_doubt for line in self.lines):
            falling = older.as_planned(log, MoveEffect, ProneEffect)
        elif not self.fall_ruled:
            falling = {slot: one for slot, one in falling.items() if not has_moved_on(log, slot)}
        return {**damage, **consequences.penalty_effect(context.world, self), **falling}

    def summary(self) -> Summary:
        return summaries.of_routine(super().summary(), self)

    # What the GM is asked, and decides.

    @property
    def asks(self) -> list[Ask]:
        """Its open questions, and the answered ones that have decided something."""
        return asking.asks(self.lines, self.attacker, self.parties, self.answers)

    @property
    def needs_an_answer(self) -> bool:
        return any(line.needs_an_answer for line in self.lines)

    def answer(self, world: D20World, values: dict[str, Any]) -> Answered:
        answered = asking.remember(world, self.asks, values, self.attacker)
        self.take_answer(answered)
        return answered

    def take_answer(self, answered: Answered) -> bool:
        asks = [ask for ask in self.asks if (ask.subject, ask.key) == answered[:2]]
        for ask in asks:
            self.answers[ask.about.uuid][ask.key] = answered.answer
        return bool(asks)

    def take_up(self, world: D20World) -> None:
        if self.is_frozen:
            older.meet_present_defences(self, world)

    def read_again(self, world: D20World) -> Step[D20Edit]:
        self.readings.append(readings.again(world, self))
        return self.step.model_copy(update={"reading": len(self.readings)})

    def approve(self) -> None:
        super().approve()
        self.unaimed.update(self.unassigned())
        self.cleared.update(line.target for line in self.lines if line.target and line.doubts)

    def clear(self, target: str) -> None:
        self.cleared.add(target)

    def edited(self, world: D20World, index: int, values: dict[str, Any]) -> tuple[D20Edit, str]:
        if index >= len(self.lines):
            raise Refused(f"This card has {len(self.lines)} attacks.")
        changes, edit = read_changes(D20Edit, values, EDITABLE), self.edits.get(index, NO_EDIT)
        words = dict(changes)
        if uuid := changes.get("target"):
            if uuid not in self.defenders:
                self.defenders[uuid] = readings.new_target(world, self, uuid)
            words["target"] = self.defenders[uuid].name
        has_dice = self.present_facts.sneak or self.facts.rolls[index].attack.sneak_rolled
        if changes.get("sneak") and not has_dice:
            raise Refused(f"The sheet of {self.attacker_name} has no sneak attack dice.")
        self.fall_ruled = self.fall_ruled or changes.get("balance") == "fell"
        label = ", ".join(in_words(field, value, edit) for field, value in words.items())
        label = f"{label} on attack {index + 1}" if len(self.lines) > 1 else label
        return overlay(edit, changes, self.lines[index], self._left_to_chance(index)), label

    def _left_to_chance(self, index: int) -> bool:
        """Whether beating its target's AC may not be enough for the attack to hit."""
        made = (*self.former, *((line.circumstances, line.outcome) for line in self.lines))
        uuid = self.lines[index].target
        return any(
            check.name != "fortification" and check.spared
            for met, outcome in made
            if met and outcome and (met.index, met.target) == (index, uuid)
            for check in outcome.checks
        )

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
