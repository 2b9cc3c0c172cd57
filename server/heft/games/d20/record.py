"""The record of a d20 routine: its outcome, and the effects that it wants."""

from typing import Any

from pydantic import Field

from heft.errors import Refused
from heft.games.d20 import fall, lines
from heft.games.d20.defence import defence_changes_before
from heft.games.d20.edits import EDITABLE, NO_EDIT, D20Edit, in_words
from heft.games.d20.facts import (
    D20Facts,
    Defender,
    read_defender,
    read_facts,
)
from heft.games.d20.fall import Fall, NearbyEnemy
from heft.games.d20.images import Images
from heft.games.d20.lines import Circumstances, Line, Walk
from heft.games.d20.overrides import overlay
from heft.games.d20.settings import D20Entry, D20World
from heft.protocol.effects import HitEffect, MoveEffect, PenaltyEffect, ProneEffect
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Point, Report
from heft.referee import history
from heft.referee.effects import Wanted
from heft.referee.record import Context, Record, Summary, read_changes
from heft.referee.turns import Turn
from heft.rules import routine
from heft.rules.attack import Outcome
from heft.sheets.raw import HandBack


class D20Record(Record[D20Edit]):
    """A d20 routine: one or more attack rolls, each with a line.

    former: the outcomes that a ruling has replaced. Undoing it brings back the very same ones.
    falls: the attacks that have ended in a fall while the turn lasted. No other ever may.
    unaimed: those that were left over when the GM approved it, and so stay without a target.
    """

    facts: D20Facts
    defenders: dict[str, Defender]
    lines: list[Line] = Field(default_factory=list)
    former: list[tuple[Circumstances, Outcome]] = Field(default_factory=list)
    penalty: int = 0
    falls: set[int] = Field(default_factory=set)
    unaimed: set[int] = Field(default_factory=set)
    images: dict[str, Images] = Field(default_factory=dict)
    enemies: tuple[NearbyEnemy, ...] | None = None
    fall: Fall | None = None

    @classmethod
    def read(cls, world: D20World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        facts = read_facts(world, report, turn)
        defenders = {target.uuid: read_defender(world, target, seq) for target in report.targets}
        return {"facts": facts, "defenders": defenders}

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
            self.facts,
            self.attacker,
            self.defenders,
            context.effect_log,
            context.earlier,
            images=images,
            unaimed=self.unaimed,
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
        committed = any(line.commit for line in self.lines)
        self.notes = list(self.facts.weight_notes) if committed else []
        self.flagged = self.stands and self._would_differ(context)
        return entries

    def _resolve_fall(self, context: Context) -> None:
        fell = {n for n, line in enumerate(self.lines) if line.outcome and line.outcome.fell}
        self.falls |= fell
        self.fall = None
        if not fell:
            return
        facts = self.facts
        if self.enemies is None:
            self.enemies = fall.enemies_near(
                context.world, self.attacker, facts.player, facts.place, self.defenders
            )
        feet, move = routine.overshoot(self.outcomes), context.effect_log.landed("move")
        self.fall = fall.describe_fall(feet, facts.place, self.enemies, move)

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

    def refreshed(self, context: Context) -> dict[int, D20Edit]:
        edits = dict(self.edits)
        for index, line in enumerate(self.lines):
            defender = self.defenders.get(line.target or "")
            if line.target and defender and defender.period is not None:
                now = defence_changes_before(context.world, line.target, defender.period, self.seq)
                edit = edits.get(index, NO_EDIT)
                if now != (edit.defence_changes or defender.defence_changes):
                    edits[index] = edit.model_copy(update={"defence_changes": now})
        return edits

    def _would_differ(self, context: Context) -> bool:
        """Whether it was made against a penalty, fall or charge that has since been changed."""
        if not context.effect_log.history or (edits := self.refreshed(context)) == self.edits:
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
        falling = {
            slot: effect
            for slot, effect in self._fall_effects().items()
            if not self.state.late or log.effect_in(slot) == effect
        }
        return {**hits, **self._penalty_effect(context.world), **falling}

    def _penalty_effect(self, world: D20World) -> Wanted:
        """The effect, if one is needed, that sets the attacker's worst penalty of this period."""
        others = history.in_period(world, self.attacker, self.period)
        value = min([self.penalty, *(one.penalty for one in others if one.seq != self.seq)])
        period = world.ledger.worlds.period(self.period)
        if value == period.penalty or not (period.open or period.penalty):
            return {}
        expiry = Expiry.model_validate_json(period.expiry)
        effect = PenaltyEffect(creature=self.attacker, value=value, period=period.id, expiry=expiry)
        return {"penalty": effect}

    def _fall_effects(self) -> Wanted:
        if self.fall is None:
            return {}
        prone = ProneEffect(creature=self.attacker)
        place, heading = self.facts.place, self.facts.heading
        if not (place and self.fall.stumble and heading and (heading.x or heading.y)):
            return {"prone": prone}
        start = Point(x=place.x, y=place.y)
        move = MoveEffect(
            token=place.token, start=start, heading=heading, distance=self.fall.stumble
        )
        return {"move": move, "prone": prone}

    def summary(self) -> Summary:
        summary = super().summary()
        summary.penalty = self.penalty
        summary.fell = self.fall is not None
        summary.laid_prone = summary.fell and not self.facts.prone
        summary.charged = self.facts.charge and bool(self.outcomes)
        summary.dropped = tuple(line.target for line in self.lines if line.dropped and line.target)
        summary.met = tuple(d.period for d in self.defenders.values() if d.period is not None)
        return summary

    def unassigned(self) -> list[int]:
        return [index for index, line in enumerate(self.lines) if line.status == "unassigned"]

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
        if changes.get("sneak") and self.facts.sneak is None:
            raise Refused(f"The sheet of {self.attacker_name} has no sneak attack dice.")
        line = self.lines[index]
        edit = overlay(self.edits.get(index, NO_EDIT), changes, line, self._left_to_chance(line))
        label = ", ".join(in_words(field, value) for field, value in words.items())
        return edit, f"{label} on attack {index + 1}" if len(self.lines) > 1 else label

    def _left_to_chance(self, line: Line) -> bool:
        if line.target not in self.images:
            return False
        target = self.defenders[line.target].target
        return bool(target.miss_chance or target.incorporeal or self.images[line.target].found)

    def _meet(self, world: D20World, uuid: str) -> Defender:
        if uuid not in self.defenders:
            if uuid not in world.creatures:
                raise Refused("That target is not in the roster.")
            try:
                self.defenders[uuid] = read_defender(world, world.creatures[uuid], self.seq)
            except HandBack as reason:
                advice = "Roll again with it targeted, and the game system will keep the attack."
                raise Refused(f"{reason} {advice}") from reason
        return self.defenders[uuid]

    def targets(self) -> dict[str, str]:
        aimed = (*self.facts.aimed, *(line.target for line in self.lines if line.target))
        return {uuid: self.defenders[uuid].name for uuid in aimed}

    def result(self) -> str:
        results = ", ".join(_result(line) for line in self.lines)
        return f"{results}; falls" if self.fall else results


def _result(line: Line) -> str:
    outcome = line.outcome
    if outcome is None:
        return line.status
    return f"{outcome.result} for {outcome.damage}" if outcome.hits else outcome.result
