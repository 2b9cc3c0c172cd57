"""The record of a d20 routine: its outcome, and the effects that it wants."""

from typing import Any

from pydantic import Field

from heft.errors import Refused
from heft.games.d20 import consequences, fall, lines, readings
from heft.games.d20.defence import defence_changes_before
from heft.games.d20.defenders import Defender, read_at_the_roll, read_later
from heft.games.d20.edits import EDITABLE, NO_EDIT, D20Edit, in_words
from heft.games.d20.facts import D20Facts, read_facts
from heft.games.d20.fall import Fall, NearbyEnemy
from heft.games.d20.images import Images
from heft.games.d20.lines import Circumstances, Line, Walk
from heft.games.d20.overrides import overlay
from heft.games.d20.readings import Reading
from heft.games.d20.settings import D20Entry, D20World
from heft.protocol.effects import HitEffect, MoveEffect, ProneEffect
from heft.protocol.messages import Report
from heft.referee.effects import Wanted
from heft.referee.falls import has_moved_on
from heft.referee.record import Context, Record, Step, Summary, read_changes
from heft.referee.turns import Turn
from heft.rules import routine
from heft.rules.attack import Outcome
from heft.sheets.raw import HandBack


class D20Record(Record[D20Edit]):
    """A d20 routine: one or more attack rolls, each with a line.

    defenders: each target as it was first read. `readings` are the later ones.
    open_periods: every creature's period when it was rolled, for a target that it is given later.
    former: the outcomes that a ruling has replaced. Undoing it brings back the very same ones.
    falls: the attacks that have ended in a fall while the turn lasted. No other ever may, unless
        the GM says so.
    fall_ruled: the GM has just said so, and no ruling has taken that fall back yet.
    unlanded: the slots of its penalty, stumble and fall that are left to do by hand.
    unaimed: those that were left over when the GM approved it, and so stay without a target.
    """

    facts: D20Facts
    defenders: dict[str, Defender]
    readings: list[Reading] = Field(default_factory=list)
    open_periods: tuple[int, ...] = ()
    lines: list[Line] = Field(default_factory=list)
    former: list[tuple[Circumstances, Outcome]] = Field(default_factory=list)
    penalty: int = 0
    falls: set[int] = Field(default_factory=set)
    fall_ruled: bool = False
    unlanded: frozenset[str] = frozenset()
    unaimed: set[int] = Field(default_factory=set)
    images: dict[str, Images] = Field(default_factory=dict)
    enemies: tuple[NearbyEnemy, ...] | None = None
    fall: Fall | None = None

    @classmethod
    def read(cls, world: D20World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        return {
            "facts": read_facts(world, report, turn),
            "defenders": {t.uuid: read_at_the_roll(world, t, report, seq) for t in report.targets},
            "open_periods": world.open_periods,
        }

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

    def _walk(self, context: Context) -> Walk:
        # Until an attack has met them, a target's images are whatever the roster says now.
        images = {
            uuid: (self.images.get(uuid) or Images.now(context.world, uuid)).found
            for uuid in self.defenders
        }
        return Walk(
            self.present_facts,
            self.attacker,
            self.present_defenders,
            context.effect_log,
            context.earlier,
            images=images,
            unaimed=self.unaimed,
            by_hand=self.state.applied,
            reading=self.step.reading,
            known=self._known_outcomes(),
            roller=lambda index: self.roller(index, context.throw),
            may_fall=lambda index: not self.state.late or index in self.falls,
        )

    def _known_outcomes(self) -> dict[Circumstances, Outcome]:
        present = {
            line.circumstances: line.outcome
            for line in self.lines
            if line.circumstances and line.outcome
        }
        return dict(self.former) | present

    def resolve(self, context: Context) -> dict[str, D20Entry]:
        walk = self._walk(context)
        self.lines = walk.lines(self.edits, undone=not self.stands)
        present = {line.circumstances for line in self.lines}
        self.former = [pair for pair in walk.known.items() if pair[0] not in present]
        self.penalty = routine.ac_penalty(self.outcomes)
        entries = self._count_images(context.world)
        self._resolve_fall(context)
        self.notes = self._notes()
        self.flagged = self.stands and self._would_differ(context)
        return entries

    def _notes(self) -> list[str]:
        committed = any(line.commit for line in self.lines)
        met = (self.present_defenders[line.target] for line in self.lines if line.target)
        sheets = dict.fromkeys(defender.note for defender in met)
        return [*(self.present_facts.weight_notes if committed else ()), *filter(None, sheets)]

    def _resolve_fall(self, context: Context) -> None:
        fell = {n: line.outcome for n, line in enumerate(self.lines) if line.outcome and line.fell}
        if not self.state.late:
            self.falls.update(fell)
        attacker = context.world.creatures.get(self.attacker)
        is_prone = self.facts.prone or bool(attacker and attacker.prone)
        self.unlanded = consequences.left_to_do_by_hand(context.effect_log, is_prone)
        if not fell:
            self.fall, self.fall_ruled = None, False
            return
        facts = self.facts
        if self.enemies is None:
            self.enemies = fall.enemies_near(context.world, facts, self.attacker, self.defenders)
        feet, move = routine.overshoot(fell.values()), context.effect_log.landed("move")
        down = {line.target for line in self.lines if line.dropped}
        self.fall = fall.describe_fall(feet, facts.place, self.enemies, move, down)

    def _count_images(self, world: D20World) -> dict[str, D20Entry]:
        entries = {}
        for line in self.lines:
            if line.outcome and line.target and line.target not in self.images:
                self.images[line.target] = Images.now(world, line.target)
        for uuid, images in self.images.items():
            outcomes = (line.outcome for line in self.lines if line.target == uuid)
            lost = sum(bool(one and one.image_lost) for one in outcomes)
            if entry := images.count_down(world.entry(uuid), lost):
                entries[uuid] = entry
        return entries

    def refreshed(self, context: Context) -> Step[D20Edit]:
        edits = dict(self.edits)
        for index, line in enumerate(self.lines):
            defender = self.present_defenders.get(line.target or "")
            if line.target and defender and defender.period is not None:
                now = defence_changes_before(context.world, line.target, defender.period, self.seq)
                edit = edits.get(index, NO_EDIT)
                if now != (edit.defence_changes or defender.defence_changes):
                    edits[index] = edit.model_copy(update={"defence_changes": now})
        return self.step.model_copy(update={"edits": edits})

    def read_again(self, world: D20World) -> Step[D20Edit]:
        present = Reading.of(self.present_facts, self.present_defenders)
        reading = readings.read_again(world, present, self.attacker, self.seq, self.open_periods)
        self.readings.append(reading)
        return self.step.model_copy(update={"reading": len(self.readings)})

    def _would_differ(self, context: Context) -> bool:
        """Whether it was made against a penalty, fall or charge that has since been changed."""
        if not context.effect_log.history or (edits := self.refreshed(context).edits) == self.edits:
            return False
        again = self._walk(context).lines(edits)
        return [_result(line) for line in again] != [_result(line) for line in self.lines]

    def _hits(self) -> dict[str, HitEffect]:
        hits: dict[str, HitEffect] = {}
        for index, line in enumerate(self.lines):
            hits |= lines.hits_of(self.facts, self.attacker, index, line)
        return hits

    def _is_watched(self, target: str | None) -> bool:
        """Whether the world's hold applies to hits on this target."""
        return target is not None and (self.hold == "always" or self.defenders[target].player)

    def _assessments(self, context: Context) -> Wanted:
        """An `assess` effect for each hit that a hold must judge, and that is not measured yet."""
        return {
            lines.assessment_slot(slot): hit.as_assessment()
            for slot, hit in self._hits().items()
            if self._is_watched(hit.creature) and not lines.measured(context.effect_log, slot, hit)
        }

    def must_hold(self, context: Context) -> bool | None:
        effect_log = context.effect_log
        if assessments := self._assessments(context):
            # What the table could not measure might drop anyone, so the GM decides.
            failed = {one.row.slot for one in effect_log.failed}
            tried = (s in failed or effect_log.effect_in(s) == a for s, a in assessments.items())
            return True if any(tried) else None
        if self.hold == "always":
            return bool(self.outcomes)
        return any(line.down and self._is_watched(line.target) for line in self.lines)

    def wanted(self, context: Context, undecided: bool) -> Wanted:
        log = context.effect_log
        if undecided:
            return log.as_they_are(HitEffect, MoveEffect, ProneEffect) | self._assessments(context)
        hits = log.as_they_are(HitEffect) if self.state.waiting else self._hits()
        falling = consequences.fall_effects(self.attacker, self.facts, self.fall)
        if not self.fall_ruled:
            falling = {slot: one for slot, one in falling.items() if not has_moved_on(log, slot)}
        return {**hits, **consequences.penalty_effect(context.world, self.summary()), **falling}

    def summary(self) -> Summary:
        summary = super().summary()
        summary.penalty = self.penalty
        summary.fell = self.fall is not None
        summary.laid_prone = summary.fell and not self.facts.prone
        summary.charged = self.facts.charge and bool(self.outcomes)
        summary.dropped = tuple(line.target for line in self.lines if line.dropped and line.target)
        periods = (defender.period for defender in self.present_defenders.values())
        summary.met = tuple(period for period in periods if period is not None)
        return summary

    def unassigned(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if line.status == "unassigned"]

    def may_discard(self, index: int) -> bool:
        return not self.lines[index].binding

    def rows(self) -> list[int]:
        return [n if roll.row is None else roll.row for n, roll in enumerate(self.facts.rolls)]

    def target_of(self, index: int) -> str | None:
        return (
            self.lines[index].target
            if index < len(self.lines) and self.lines[index].outcome
            else None
        )

    def approve(self) -> None:
        super().approve()
        self.unaimed.update(self.unassigned())

    def edited(self, world: D20World, index: int, values: dict[str, Any]) -> tuple[D20Edit, str]:
        if index >= len(self.lines):
            raise Refused(f"This card has {len(self.lines)} attacks.")
        changes = read_changes(D20Edit, values, EDITABLE)
        words = dict(changes)
        if changes.get("target"):
            words["target"] = self._meet(world, changes["target"]).name
        if changes.get("sneak") and self.present_facts.sneak is None:
            raise Refused(f"The sheet of {self.attacker_name} has no sneak attack dice.")
        self.fall_ruled = self.fall_ruled or changes.get("balance") == "fell"
        line = self.lines[index]
        edit = overlay(self.edits.get(index, NO_EDIT), changes, line, self._left_to_chance(line))
        label = ", ".join(in_words(field, value) for field, value in words.items())
        return edit, f"{label} on attack {index + 1}" if len(self.lines) > 1 else label

    def _left_to_chance(self, line: Line) -> bool:
        if line.target not in self.images:
            return False
        target = self.present_defenders[line.target].target
        return bool(target.miss_chance or target.incorporeal or self.images[line.target].found)

    def _meet(self, world: D20World, uuid: str) -> Defender:
        if uuid not in self.defenders:
            if uuid not in world.creatures:
                raise Refused("That target is not in the roster.")
            try:
                self.defenders[uuid] = read_later(
                    world, world.creatures[uuid], self.seq, self.open_periods, "later"
                )
            except HandBack as reason:
                advice = "Roll again with it targeted, and the game system will keep the attack."
                raise Refused(f"{reason} {advice}") from reason
        return self.defenders[uuid]

    def targets(self) -> dict[str, str]:
        aimed = (*self.facts.aimed, *(line.target for line in self.lines if line.target))
        return {uuid: self.defenders[uuid].name for uuid in aimed}

    def result(self) -> str:
        results = ", ".join(_result(line) for line in self.lines)
        if self.fall:
            return f"{results}; falls"
        spared = any(line.would_have_fallen for line in self.lines)
        return f"{results}; would have fallen" if spared else results


def _result(line: Line) -> str:
    outcome = line.outcome
    if outcome is None:
        return line.status
    return f"{outcome.result} for {outcome.damage}" if outcome.hits else outcome.result
