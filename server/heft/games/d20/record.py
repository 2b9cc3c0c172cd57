"""The record of a d20 routine: its outcome, and the effects that it wants."""

from contextlib import suppress
from typing import Any

from pydantic import Field

from heft.errors import Refused
from heft.games.d20 import asking, consequences, fall, found, hits, older, readings, summaries
from heft.games.d20.asking import Ask, Party
from heft.games.d20.defence import defence_changes_before
from heft.games.d20.defenders import Defender
from heft.games.d20.edits import EDITABLE, NO_EDIT, D20Edit, in_words
from heft.games.d20.facts import D20Facts, read_facts
from heft.games.d20.fall import Fall, NearbyEnemy
from heft.games.d20.found import Found
from heft.games.d20.images import Images
from heft.games.d20.invisibility import after_attack, may_end
from heft.games.d20.lines import Circumstances, Landed, Line
from heft.games.d20.overrides import overlay
from heft.games.d20.readings import Reading
from heft.games.d20.settings import D20Entry, D20World
from heft.games.d20.walk import Walk
from heft.protocol.effects import HitEffect, MoveEffect, ProneEffect
from heft.protocol.messages import Report
from heft.referee.effects import Wanted
from heft.referee.falls import has_moved_on
from heft.referee.record import Answered, Context, Record, Step, Summary, read_changes
from heft.referee.turns import Turn
from heft.rules import routine
from heft.rules.attack import Outcome


class D20Record(Record[D20Edit]):
    """A d20 routine: one or more attack rolls, each with a line.

    defenders: each target as it was first read. `readings` are the later ones.
    open_periods: every creature's period when it was rolled, for a target that it is given later.
    found: what each target had left to take damage with, when the routine came to it.
    answers: the GM's, by the creature that they are about.
    former, former_landings: those that a ruling has replaced. Undoing it brings back the very same.
    falls: the attacks that have ended in a fall while the turn lasted. No other ever may, unless
        the GM says so.
    fall_ruled: the GM has just said so, and no ruling has taken that fall back yet.
    unlanded: the slots of its penalty, stumble and fall that are left to do by hand.
    unaimed: those that were left over when the GM approved it, and so stay without a target.
    cleared: the targets that it may strike although they are dead, or the attacker itself.
    lacks_defences: it is from before Heft counted them, and stays as it is until it is taken up.
    """

    facts: D20Facts
    defenders: dict[str, Defender]
    readings: list[Reading] = Field(default_factory=list)
    open_periods: tuple[int, ...] = ()
    found: dict[str, Found] = Field(default_factory=dict)
    answers: dict[str, dict[str, str]] = Field(default_factory=dict)
    lines: list[Line] = Field(default_factory=list)
    former: list[tuple[Circumstances, Outcome]] = Field(default_factory=list)
    former_landings: list[tuple[Circumstances, Landed]] = Field(default_factory=list)
    penalty: int = 0
    falls: set[int] = Field(default_factory=set)
    fall_ruled: bool = False
    unlanded: frozenset[str] = frozenset()
    unaimed: set[int] = Field(default_factory=set)
    cleared: set[str] = Field(default_factory=set)
    images: dict[str, Images] = Field(default_factory=dict)
    enemies: tuple[NearbyEnemy, ...] | None = None
    fall: Fall | None = None
    lacks_defences: bool = False

    @classmethod
    def read(cls, world: D20World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        facts = read_facts(world, report, turn)
        defenders = readings.first(world, report, facts, turn, seq)
        return {"facts": facts, "defenders": defenders, "open_periods": world.open_periods}

    @property
    def present_facts(self) -> D20Facts:
        """The facts, with the attacker as the reading in force has it."""
        number = self.step.reading
        return self.readings[number - 1].over(self.facts) if number else self.facts

    @property
    def present_defenders(self) -> dict[str, Defender]:
        """The targets, as the reading in force has them."""
        number = self.step.reading
        return self.defenders | self.readings[number - 1].defenders if number else self.defenders

    @property
    def outcomes(self) -> list[Outcome]:
        return [line.outcome for line in self.lines if line.outcome]

    @property
    def is_frozen(self) -> bool:
        return self.lacks_defences and self.stands

    # Its outcome.

    def resolve(self, context: Context) -> dict[str, D20Entry]:
        if self.is_frozen and self.state.stage == "queued":
            with suppress(Refused):
                self.take_up(context.world)
        entries = {}
        if not self.is_frozen:
            self._look_at_targets(context)
            self._resolve_lines(context)
            entries = self._count_images(context.world) | self._end_invisibility(context)
            self.notes = self._notes()
        self._resolve_fall(context)
        hits.note_progress(self.lines, context.effect_log, self._hits(context))
        self.flagged = self.stands and self._would_differ(context)
        return entries

    def _look_at_targets(self, context: Context) -> None:
        """Finds each target's hit points, and the answers that the roster has for it."""
        world, state = context.world, self.state
        if state.stage == "live":
            self.cleared.update(line.target for line in self.lines if line.target and line.outcome)
        afresh = context.revising or state.waiting
        for uuid, defender in self.present_defenders.items():
            known = self.found.get(uuid)
            if health := hits.health_first_met(context.effect_log, uuid):
                self.found[uuid] = Found(health, known.drained if known else ())
            elif afresh or known is None:
                self.found[uuid] = found.expected(world, uuid, defender, self.seq, not self.lines)
                self.earlier_harm.pop(uuid, None)
                if state.stage == "held" and self.found[uuid] != known and not context.revising:
                    self.state = state.keep_held()
        for party in self._parties().values():
            if afresh or party.uuid not in self.answers:
                remembered = world.entry(party.actor).answers or {}
                self.answers[party.uuid] = remembered | self.answers.get(party.uuid, {})

    def _resolve_lines(self, context: Context) -> None:
        walk = self._walk(context, self.step)
        self.lines = walk.lines(self.edits, undone=not self.stands)
        present = {line.circumstances: line.landed for line in self.lines}
        self.former = [pair for pair in walk.outcomes.items() if pair[0] not in present]
        self.former_landings = [
            (met, landed)
            for (met, _), landed in walk.landings.items()
            if present.get(met) != landed
        ]
        self.penalty = routine.ac_penalty(self.outcomes)

    def _walk(self, context: Context, step: Step[D20Edit]) -> Walk:
        defenders, made = self.present_defenders, [(one.circumstances, one) for one in self.lines]
        landings = [
            *self.former_landings,
            *((c, one.landed) for c, one in made if c and one.landed),
        ]
        return Walk(
            self.present_facts,
            defenders,
            context.earlier,
            found={uuid: found.at_first(self, uuid, context, step) for uuid in defenders},
            images={uuid: self._images_found(context.world, uuid) for uuid in defenders},
            answers=self.answers,
            unaimed=self.unaimed,
            cleared=self.cleared,
            by_hand=self.state.applied,
            reading=step.reading,
            outcomes=dict(self.former) | {c: one.outcome for c, one in made if c and one.outcome},
            landings={(met, landed.carried): landed for met, landed in landings},
            roller=lambda index: self.roller(index, context.throw),
            may_fall=lambda index: not self.state.late or index in self.falls,
        )

    def _images_found(self, world: D20World, uuid: str) -> int | None:
        """Until an attack has met them, they are what the roster says now. None if uncounted."""
        defender = self.present_defenders[uuid]
        if defender.images or uuid in self.images:
            return defender.images or self.images[uuid].found
        counted = world.entry(uuid).images
        return counted if defender.target.traits.has("mirror_image") else counted or 0

    def _count_images(self, world: D20World) -> dict[str, D20Entry]:
        entries = {}
        met = {line.target for line in self.lines if line.outcome and line.target}
        for uuid in met - self.images.keys():
            if self._images_found(world, uuid) is not None:
                self.images[uuid] = Images.now(world, uuid)
        for uuid, images in self.images.items():
            outcomes = (line.outcome for line in self.lines if line.target == uuid)
            lost = sum(bool(one and one.image_lost) for one in outcomes)
            if entry := images.count_down(world.entry(uuid), lost):
                entries[uuid] = entry
        return entries

    def _end_invisibility(self, context: Context) -> dict[str, D20Entry]:
        is_new = not context.effect_log.history
        if not may_end(self.facts.attacker.traits) or (self.stands and not is_new):
            return {}
        entry = after_attack(context.world.entry(self.attacker), self.seq, self.stands)
        return {self.attacker: entry} if entry else {}

    def _notes(self) -> list[str]:
        committed = any(line.commit for line in self.lines)
        met = (self.present_defenders[line.target] for line in self.lines if line.target)
        sheets = dict.fromkeys(defender.note for defender in met)
        return [*(self.present_facts.weight_notes if committed else ()), *filter(None, sheets)]

    def _resolve_fall(self, context: Context) -> None:
        fell = {n: line.outcome for n, line in enumerate(self.lines) if line.outcome and line.fell}
        if not self.state.late:
            self.falls.update(fell)
        facts, attacker = self.facts, context.world.creatures.get(self.attacker)
        is_prone = facts.prone or bool(attacker and attacker.prone)
        self.unlanded = consequences.left_to_do_by_hand(context.effect_log, is_prone)
        if not fell:
            self.fall, self.fall_ruled = None, False
            return
        if self.enemies is None:
            self.enemies = fall.enemies_near(context.world, facts, self.attacker, self.defenders)
        feet, move = routine.overshoot(fell.values()), context.effect_log.landed("move")
        down = {line.target for line in self.lines if line.dropped}
        self.fall = fall.describe_fall(feet, facts.place, self.enemies, move, down)

    def refreshed(self, context: Context) -> Step[D20Edit]:
        edits = dict(self.edits)
        for index, line in enumerate(self.lines):
            defender = self.present_defenders.get(line.target or "")
            if line.target and defender and defender.period is not None:
                now = defence_changes_before(context.world, line.target, defender.period, self.seq)
                edit = edits.get(index, NO_EDIT)
                if now != (edit.defence_changes or defender.defence_changes):
                    edits[index] = edit.model_copy(update={"defence_changes": now})
        return self.step.model_copy(update={"edits": edits, "earlier_harm": {**self.earlier_harm}})

    def _would_differ(self, context: Context) -> bool:
        """Whether a change to an earlier attack would alter this one, were it resolved again."""
        if not context.effect_log.history or (again := self.refreshed(context)) == self.step:
            return False
        old, new = (self._walk(context, step).lines(step.edits) for step in (self.step, again))
        return [(one.result, one.dropped) for one in old] != [(n.result, n.dropped) for n in new]

    # Its effects.

    def _hits(self, context: Context) -> Wanted:
        if self.is_frozen:
            return older.as_planned(context.effect_log, HitEffect)
        return hits.hits_of(self.lines, self.facts.token_status)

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
        damage = log.as_they_are(HitEffect) if self.state.waiting else self._hits(context)
        falling = consequences.fall_effects(self.attacker, self.facts, self.fall)
        if self.is_frozen or any(line.result_in_doubt for line in self.lines):
            falling = older.as_planned(log, MoveEffect, ProneEffect)
        elif not self.fall_ruled:
            falling = {slot: one for slot, one in falling.items() if not has_moved_on(log, slot)}
        return {**damage, **consequences.penalty_effect(context.world, self.summary()), **falling}

    def summary(self) -> Summary:
        return summaries.of_routine(super().summary(), self)

    # What the GM is asked, and decides.

    def _parties(self) -> dict[str, Party]:
        targets = {uuid: Party(uuid, one.actor, one.name) for uuid, one in self.defenders.items()}
        return targets | {self.attacker: Party(self.attacker, self.facts.actor, self.attacker_name)}

    @property
    def asks(self) -> list[Ask]:
        """Its open questions, and the answered ones that have decided something."""
        return asking.asks(self.lines, self.attacker, self._parties(), self.answers)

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
