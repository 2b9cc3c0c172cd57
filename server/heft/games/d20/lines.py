"""Walks a routine attack by attack: who takes each one, what it does, and who drops."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict

from heft.games.d20.defence import with_changes
from heft.games.d20.defenders import Defender
from heft.games.d20.edits import NO_EDIT, D20Edit, as_ruled
from heft.games.d20.facts import D20Facts
from heft.protocol.effects import BaseHit, DamagePart, Frozen, HitEffect
from heft.protocol.receipts import Receipt
from heft.referee.effects import EffectLog
from heft.referee.record import Summary
from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Kind, Share
from heft.rules.dice import Roller
from heft.rules.health import Health, Points
from heft.rules.thrown_weight import why_ignored

LineStatus = Literal[
    "resolved", "unassigned", "discarded", "manoeuvre", "lost", "floored", "undone"
]


class Landed(BaseModel):
    """What the game system let through, over all the attack's arrows."""

    model_config = ConfigDict(defer_build=True)

    lethal: Points
    nonlethal: Points
    reduced_by: tuple[str, ...]


class Circumstances(Frozen):
    """All that can differ between two resolutions of the routine's attack at `index`.

    images: how many mirror images the target had left.
    spent: weight may be committed only once a turn, and already was.
    reading: which reading of the sheets it met.
    """

    index: int
    target: str
    edit: D20Edit | None
    images: int
    spent: bool
    reading: int = 0


class Line(BaseModel):
    """One attack on the card.

    left_over: its target had dropped before it came.
    binding: it has no target yet, but commits weight while one stands, so it must be made.
    by_hand: the game system's own button has applied it, so Heft lands none of it.
    would_have_fallen: its balance check first failed after the turn was over, so no fall followed.
    """

    model_config = ConfigDict(defer_build=True)

    label: str
    status: LineStatus
    natural: int
    total: int
    kind: Kind
    commit: Share
    cover: int
    flat_footed: bool
    sneak: bool
    touch: bool = False
    misfire: bool = False
    target: str | None = None
    left_over: bool = False
    binding: bool = False
    by_hand: bool = False
    would_have_fallen: bool = False
    circumstances: Circumstances | None = None
    outcome: Outcome | None = None
    landing: Landed | None = None
    down: bool = False
    dropped: bool = False

    @property
    def fell(self) -> bool:
        return self.outcome is not None and self.outcome.fell and not self.would_have_fallen


def hits_of(facts: D20Facts, attacker: str, index: int, line: Line) -> dict[str, HitEffect]:
    """The damage that one attack deals, by slot. Each arrow has its own."""
    if line.outcome is None or line.target is None or line.by_hand:
        return {}
    return {
        f"hit {index}.{arrow} {line.target}": HitEffect(
            creature=line.target,
            attacker=attacker,
            parts=tuple(DamagePart(amount=p.amount, types=p.types) for p in hit.parts if p.amount),
            nonlethal=hit.nonlethal,
            exact=hit.exact,
            bypass=facts.bypass,
        )
        for arrow, hit in enumerate(line.outcome.hits)
        if hit.total
    }


def assessment_slot(hit_slot: str) -> str:
    return f"assess {hit_slot}"


def measured(effect_log: EffectLog, slot: str, hit: HitEffect) -> Receipt | None:
    """What this very hit did, or else what the table says that it would do."""
    if effect_log.effect_in(slot) == hit and (receipt := effect_log.landed(slot)):
        return receipt
    assessed = effect_log.effect_in(assessment_slot(slot))
    if assessed and assessed == hit.as_assessment():
        return effect_log.landed(assessment_slot(slot))
    return None


@dataclass(frozen=True)
class Walk:
    """All that the lines of a routine depend on, but for the GM's edits.

    images: how many mirror images the routine found on each target.
    unaimed: the attacks that stay without a target.
    by_hand: the rows that the game system's own button has applied.
    known: the outcomes that the routine has had so far, which are never worked out again.
    may_fall: whether the attack at an index may end in a fall that the GM has not ruled.
    """

    facts: D20Facts
    attacker: str
    defenders: Mapping[str, Defender]
    effect_log: EffectLog
    earlier: list[Summary]
    images: Mapping[str, int]
    unaimed: Collection[int]
    by_hand: Collection[int]
    reading: int
    known: Mapping[Circumstances, Outcome]
    roller: Callable[[int], Roller]
    may_fall: Callable[[int], bool]

    def lines(self, edits: Mapping[int, D20Edit], undone: bool = False) -> list[Line]:
        facts = self.facts
        turn = TurnSoFar(any(s.penalty for s in self.earlier), any(s.fell for s in self.earlier))
        health = {uuid: self._health_at_first(uuid) for uuid in self.defenders}
        images = dict(self.images)
        # One who was down before this attacker's turn was aimed at knowingly, and takes it all.
        down = {u for u, d in self.defenders.items() if d.health.down or health[u].down}
        dropped = {u for s in self.earlier for u in s.dropped if u in down}
        lines = []
        for index, roll in enumerate(facts.rolls):
            edit = edits.get(index, NO_EDIT)
            attack = as_ruled(facts, roll, edit)
            aimed = facts.aimed[0] if len(facts.aimed) == 1 else None
            uuid = edit.target or (None if aimed in dropped or index in self.unaimed else aimed)
            line = _line(roll.label, attack, self._status(attack, edit, turn, uuid, undone), uuid)
            line.left_over = line.status == "unassigned" and aimed in dropped
            if line.status == "unassigned" and self._commits(attack, turn):
                line.binding = not facts.aimed or any(not health[one].down for one in facts.aimed)
            line.by_hand = (index if roll.row is None else roll.row) in self.by_hand
            lines.append(line)
            if line.status != "resolved" or uuid is None:
                continue

            line.circumstances = Circumstances(
                index=index,
                target=uuid,
                edit=None if edit == NO_EDIT else edit,
                images=images[uuid],
                spent=bool(turn.committed and attack.commit and facts.rules.once_per_turn),
                reading=self.reading,
            )
            outcome = self.known.get(line.circumstances) or self._resolve(
                attack, line.circumstances
            )
            line.outcome = outcome
            line.would_have_fallen = outcome.fell and not (edit.balance or self.may_fall(index))
            turn = replace(turn.after(outcome), fallen=line.fell)
            images[uuid] -= outcome.image_lost
            if landing := self._landing(index, line):
                after = health[uuid].after(landing.lethal, landing.nonlethal)
                line.landing, line.down = landing, after.down
                line.dropped = after.down and not health[uuid].down
                health[uuid] = after
                if line.dropped:
                    dropped.add(uuid)
        return lines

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

    def _resolve(self, attack: Attack, circumstances: Circumstances) -> Outcome:
        index, defender = circumstances.index, self.defenders[circumstances.target]
        changes = (circumstances.edit or NO_EDIT).defence_changes or defender.defence_changes
        target = with_changes(defender.target, defender.defence_changes, changes)
        if target.images != circumstances.images:
            target = replace(target, images=circumstances.images)
        facts, turn = self.facts, TurnSoFar(committed=circumstances.spent)
        return resolve_attack(facts.rules, facts.attacker, attack, target, self.roller(index), turn)

    def _landing(self, index: int, line: Line) -> Landed | None:
        if not self.effect_log.slots:
            return None
        hits = hits_of(self.facts, self.attacker, index, line).items()
        receipts = [found for slot, hit in hits if (found := measured(self.effect_log, slot, hit))]
        if not receipts:
            return None
        return Landed(
            lethal=sum(receipt.lethal for receipt in receipts),
            nonlethal=sum(receipt.nonlethal for receipt in receipts),
            reduced_by=tuple(dict.fromkeys(why for r in receipts for why in r.reduced_by)),
        )

    def _health_at_first(self, uuid: str) -> Health:
        """A target's health as this routine found it, from which who drops is judged."""
        hits = [one for one in self.effect_log.history if one.row.kind == "hit"]
        assessed = [e for e in self.effect_log.slots.values() if e.row.kind == "assess"]
        for one in (*hits, *assessed):
            on_it = isinstance(one.effect, BaseHit) and one.effect.creature == uuid
            if on_it and one.landed and one.landed.before:
                return one.landed.before
        return self.defenders[uuid].health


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
        sneak=attack.sneak is not None or attack.sneak_rolled,
        target=target,
    )
