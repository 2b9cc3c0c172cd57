"""Resolves a routine's attacks in order: who takes each one, what it does, and who drops."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from heft.games.d20 import invisibility
from heft.games.d20.asking import about_damage
from heft.games.d20.defence import with_changes
from heft.games.d20.defenders import Defender
from heft.games.d20.edits import NO_EDIT, D20Edit, as_ruled, uses_up_sneak_attack
from heft.games.d20.facts import D20Facts
from heft.games.d20.landings import KnownLandings, land_line
from heft.games.d20.lines import APPROVABLE, Circumstances, Doubt, Line, LineStatus
from heft.referee.summary import Harm, Summary
from heft.rules import base_damage
from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Target
from heft.rules.dice import Roller
from heft.rules.health import Health
from heft.rules.landing import NO_ANSWERS, TargetSoFar
from heft.rules.questions import Answers
from heft.rules.spells import fired_at_once
from heft.rules.thresholds import Thresholds
from heft.rules.thrown_weight import why_ignored

CLAWS_TO_REND = 2


@dataclass
class _TargetState:
    """A target as the attacks so far have left it. `images` is None if nobody has counted them.

    dropped: by this attacker, in this turn. `claws`: how many have hit it in this turn.
    """

    so_far: TargetSoFar
    images: int | None
    down: bool
    corpse: bool
    dropped: bool
    claws: int


@dataclass(frozen=True)
class Walk:
    """All that the lines of a routine depend on, but for the GM's edits.

    found, images: each target as the routine found it, and its mirror images if they are counted.
    dead: those that it found marked so.
    healed: what each has regained since the routine struck it.
    answers: the GM's, by the creature that they are about.
    unaimed: the attacks that stay without a target.
    cleared: the targets that it is known to be meant for, be they dead or the attacker itself.
    by_hand: the rows that the game system's own button has applied.
    outcomes, landings: those that the routine has had so far, which are never worked out again.
    may_fall: whether the attack at an index may end in a fall that the GM has not ruled.
    """

    facts: D20Facts
    defenders: Mapping[str, Defender]
    earlier: list[Summary]
    found: Mapping[str, TargetSoFar]
    dead: Collection[str]
    healed: Mapping[str, Harm]
    images: Mapping[str, int | None]
    answers: Mapping[str, Answers]
    unaimed: Collection[int]
    cleared: Collection[str]
    by_hand: Collection[int]
    reading: int
    outcomes: Mapping[Circumstances, Outcome]
    landings: KnownLandings
    roller: Callable[[int], Roller]
    may_fall: Callable[[int], bool]

    def lines(self, edits: Mapping[int, D20Edit], undone: bool = False) -> list[Line]:
        facts = self.facts
        at_once = fired_at_once(roll.attack for roll in facts.rolls)
        turn = at_first = self._turn_at_first(at_once)
        targets = {uuid: self._as_found(uuid) for uuid in self.defenders}
        were_dropped = {uuid: one.dropped for uuid, one in targets.items()} if at_once else {}
        lines = []
        for index, roll in enumerate(facts.rolls):
            aimed = facts.aim_of(roll)
            edit, has_dropped = edits.get(index, NO_EDIT), bool(aimed and targets[aimed].dropped)
            if aimed and at_once:
                # No ray is left over when another drops its target.
                has_dropped = were_dropped[aimed]
            uuid = edit.target or (None if has_dropped or index in self.unaimed else aimed)
            attack = as_ruled(facts, roll, edit, uuid, self.defenders.get(uuid or ""))
            line = _line(roll.label, attack, self._status(attack, edit, turn, uuid, undone), uuid)
            line.aimed, line.by_hand = aimed, roll.row in self.by_hand
            lines.append(line)
            if line.status == "unassigned":
                line.left_over = has_dropped
                all_down = bool(facts.aimed) and all(targets[one].down for one in facts.aimed)
                line.binding = not all_down and self._commits(attack, turn)
            elif line.status == "resolved" and uuid:
                circumstances = self._circumstances(index, uuid, edit, attack, turn, targets[uuid])
                outcome = self._strike(line, attack, circumstances, targets[uuid])
                turn = replace(turn.after(outcome), fallen=line.fell)
                if facts.spell and uses_up_sneak_attack(outcome, edit):
                    turn = replace(turn, spell_sneaked=True)
                if at_once:
                    turn = replace(turn, attacked=at_first.attacked)
        return lines

    def _turn_at_first(self, at_once: bool) -> TurnSoFar:
        """After the attacker's earlier cards, some of which may be rays of this same casting."""
        facts, earlier = self.facts, self.earlier
        casting = facts.routine if facts.spell else ""
        own = [one for one in earlier if one.routine == casting] if casting else []
        before = [one for one in earlier if one not in own] if at_once else earlier
        return TurnSoFar(
            committed=any(one.penalty for one in earlier),
            fallen=any(one.fell for one in earlier),
            attacked=facts.same_invisibility and any(one.unseen for one in before),
            spell_sneaked=any(one.spell_sneaked for one in own),
        )

    def _answers(self, uuid: str) -> Answers:
        return self.answers.get(uuid, NO_ANSWERS)

    def _is_down(self, uuid: str, limits: Thresholds, health: Health) -> bool:
        """A ruling drops nobody whom healing has meanwhile put out of its reach."""
        if not limits.is_down(health):
            return False
        lethal, nonlethal = self.healed.get(uuid, (0, 0))
        return limits.is_down(health.after(-lethal, -nonlethal))

    def _as_found(self, uuid: str) -> _TargetState:
        defender, found = self.defenders[uuid], self.found[uuid]
        limits = defender.thresholds(self.facts.rules.edition, found.regeneration_stopped)
        down = uuid in self.dead or self._is_down(uuid, limits, found.health)
        # One who was down before this attacker's turn was aimed at knowingly, and takes it all.
        dropped = any(uuid in one.dropped for one in self.earlier)
        return _TargetState(
            found,
            self.images[uuid],
            down,
            corpse=uuid in self.dead or limits.is_defeated(found.health.hp),
            dropped=dropped and (down or limits.is_down(defender.health)),
            claws=sum(one.struck[uuid].claws for one in self.earlier if uuid in one.struck),
        )

    def _commits(self, attack: Attack, turn: TurnSoFar) -> bool:
        rules, attacker = self.facts.rules, self.facts.attacker
        return bool(attack.commit) and not why_ignored(rules, attacker, attack, turn.committed)

    def _status(
        self, attack: Attack, edit: D20Edit, turn: TurnSoFar, target: str | None, undone: bool
    ) -> LineStatus:
        if undone:
            return "undone"
        if edit.discarded:
            return "discarded"
        if turn.fallen:
            return "lost"
        if attack.kind == "opportunity" and self.facts.floored:
            return "floored"
        if attack.kind in ("trip", "disarm"):
            return "manoeuvre"
        return "resolved" if target else "unassigned"

    def _circumstances(
        self,
        index: int,
        uuid: str,
        edit: D20Edit,
        attack: Attack,
        turn: TurnSoFar,
        target: _TargetState,
    ) -> Circumstances:
        own = invisibility.as_answered(self.facts.attacker.traits, self._answers(self.facts.uuid))
        theirs = invisibility.as_answered(self.defenders[uuid].target.traits, self._answers(uuid))
        return Circumstances(
            index=index,
            target=uuid,
            edit=None if edit == NO_EDIT else edit,
            images=target.images or 0,
            spent=bool(turn.committed and attack.commit and self.facts.rules.once_per_turn),
            reading=self.reading,
            invisibility=(
                (own.after_attacking() if turn.attacked else own).invisibility,
                theirs.invisibility,
            ),
            sneak_spent=turn.spell_sneaked and not edit.sneak,
        )

    def _strike(
        self, line: Line, attack: Attack, circumstances: Circumstances, target: _TargetState
    ) -> Outcome:
        """Fills in the line of an attack that is made, and brings its target up to date."""
        outcome = self.outcomes.get(circumstances) or self._resolve(attack, circumstances)
        line.circumstances, line.outcome = circumstances, outcome
        is_ruled = attack.verdict.balance is not None
        line.would_have_fallen = outcome.fell and not (
            is_ruled or self.may_fall(circumstances.index)
        )
        line.doubts = self._doubts(attack, outcome, circumstances.target, target)
        if target.images and outcome.image_lost:
            target.images -= 1
        if outcome.hits:
            line.sneak = bool(outcome.sneak or outcome.sneak_dice)
            target.claws += self.facts.claw
            rends = self.facts.attacker.traits.has("rend") and target.claws == CLAWS_TO_REND
            if self.facts.grab:
                line.earns += ("grab",)
            if self.facts.claw and rends:
                line.earns += ("rend",)
        if outcome.hits and not line.by_hand:
            self._wound(line, attack, circumstances, outcome, target)
        return outcome

    def _resolve(self, attack: Attack, circumstances: Circumstances) -> Outcome:
        facts, attacker = self.facts, self.facts.attacker
        if (own := circumstances.invisibility[0]) != attacker.traits.invisibility:
            attacker = replace(attacker, traits=replace(attacker.traits, invisibility=own))
        roller = self.roller(circumstances.index)
        turn = TurnSoFar(committed=circumstances.spent, spell_sneaked=circumstances.sneak_spent)
        target = self._target(circumstances)
        is_retyped = circumstances.edit is not None and circumstances.edit.natural is not None
        if is_retyped and not base_damage.covers(facts.rules, attack):
            attack = _with_confirmation(attack, roller)
        return resolve_attack(facts.rules, attacker, attack, target, roller, turn)

    def _target(self, circumstances: Circumstances) -> Target:
        defender = self.defenders[circumstances.target]
        changes = (circumstances.edit or NO_EDIT).defence_changes or defender.defence_changes
        target = with_changes(defender.target, defender.defence_changes, changes)
        if target.images != circumstances.images:
            target = replace(target, images=circumstances.images)
        if (theirs := circumstances.invisibility[1]) != target.traits.invisibility:
            target = replace(target, traits=replace(target.traits, invisibility=theirs))
        return target

    def _doubts(
        self, attack: Attack, outcome: Outcome, uuid: str, target: _TargetState
    ) -> tuple[Doubt, ...]:
        verdict = attack.verdict
        is_ruled = verdict.result or outcome.coup_de_grace or "mirror_image" in verdict.waived
        doubts: dict[Doubt, bool] = {
            "corpse": target.corpse,
            "self": uuid == self.facts.uuid,
            "images": target.images is None and attack.struck_image is None and not is_ruled,
        }
        found = (*(doubt for doubt, holds in doubts.items() if holds), *outcome.doubts)
        return tuple(one for one in found if not (one in APPROVABLE and uuid in self.cleared))

    def _wound(
        self,
        line: Line,
        attack: Attack,
        circumstances: Circumstances,
        outcome: Outcome,
        target: _TargetState,
    ) -> None:
        uuid, edition = circumstances.target, self.facts.rules.edition
        answers = about_damage(self._answers(self.facts.uuid), self._answers(uuid))
        defender, spell = self.defenders[uuid], self.facts.spell
        line.landed = landed = land_line(
            edition,
            attack,
            circumstances,
            outcome,
            defender.target.defences,
            target.so_far,
            answers,
            self.landings,
            may_be_stopped=spell is not None and bool(defender.obstacles(spell)),
        )
        line.before = target.so_far.health
        target.so_far = target.so_far.after(landed.landing)
        line.after = target.so_far.health
        line.down = self._is_down(uuid, landed.thresholds, line.after)
        line.dropped = line.down and not target.down
        target.down, target.dropped = target.down or line.down, target.dropped or line.dropped


def _with_confirmation(attack: Attack, roll: Roller) -> Attack:
    """A d20 that the GM has changed may threaten where the game system saw nothing to confirm."""
    if attack.confirmation or attack.roll.natural < attack.threat:
        return attack
    return replace(attack, confirmation=attack.roll.showing(roll("confirmation", 20)))


def _line(label: str, attack: Attack, status: LineStatus, target: str | None) -> Line:
    return Line(
        label=label,
        status=status,
        natural=attack.roll.natural,
        total=attack.roll.total,
        kind=attack.kind,
        commit=attack.commit,
        cover=attack.cover,
        flat_footed=attack.flat_footed,
        touch=attack.touch,
        misfire=attack.roll.misfire,
        sneak=attack.sneak_rolled if attack.sneak_choice is None else attack.sneak_choice,
        times=attack.times,
        ignores_dr=attack.weapon.ignores_dr,
        target=target,
    )
