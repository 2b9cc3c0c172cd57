"""Walks a routine attack by attack: who takes each one, what it does, and who drops."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from heft.games.d20.edits import NO_EDIT, D20Edit, as_ruled
from heft.games.d20.facts import D20Facts, Defender, exposed
from heft.protocol.messages import Receipt
from heft.referee.effects import EffectLog, Want
from heft.referee.record import Summary
from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Kind, Share, Target
from heft.rules.damage import Hit
from heft.rules.dice import Roller
from heft.rules.health import Health, Points
from heft.rules.routine import after_attack

LineStatus = Literal[
    "resolved", "unassigned", "discarded", "manoeuvre", "lost", "floored", "undone"
]


class Landed(BaseModel):
    """What the game system let through, over all the attack's arrows."""

    model_config = ConfigDict(defer_build=True)

    lethal: Points
    nonlethal: Points
    reduced_by: tuple[str, ...]


class Line(BaseModel):
    """One attack on the card. `left_over`: its target had dropped before it came."""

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
    outcome: Outcome | None = None
    landing: Landed | None = None
    down: bool = False
    dropped: bool = False


def hit_wants(facts: D20Facts, attacker: str, index: int, line: Line) -> Iterator[Want]:
    hits = line.outcome.hits if line.outcome else ()
    for arrow, hit in enumerate(hits):
        if hit.total:
            slot = f"hit {index}.{arrow} {line.target}"
            yield Want(slot, "hit", _hit_payload(facts, attacker, line.target, hit))


def _hit_payload(facts: D20Facts, attacker: str, target: str | None, hit: Hit) -> dict[str, Any]:
    return {
        "creature": target,
        "attacker": attacker,
        "parts": [{"amount": p.amount, "types": list(p.types)} for p in hit.parts if p.amount],
        "nonlethal": hit.nonlethal,
        "exact": hit.exact,
        "bypass": facts.bypass,
    }


def assessment(hit: Want) -> Want:
    return Want(f"assess {hit.slot}", "assess", hit.payload)


def measured(effect_log: EffectLog, hit: Want) -> Receipt | None:
    """What this very hit did, or else what the table says that it would do."""
    effects = (effect_log.holds(hit), effect_log.holds(assessment(hit)))
    return next((effect.landed for effect in effects if effect and effect.landed), None)


@dataclass(frozen=True)
class Walk:
    """`may_fall` says whether the attack at an index may end in a fall."""

    facts: D20Facts
    attacker: str
    defenders: Mapping[str, Defender]
    effect_log: EffectLog
    earlier: list[Summary]
    images: Mapping[str, int]
    unaimed: Collection[int]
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
            lines.append(line)
            if line.status != "resolved" or uuid is None:
                continue

            defender = self.defenders[uuid]
            target = exposed(
                defender.target,
                defender.defence_changes,
                edit.defence_changes or defender.defence_changes,
            )
            if target.images != images[uuid]:
                target = replace(target, images=images[uuid])
            outcome = line.outcome = self._resolve(index, attack, target, turn)
            turn, images[uuid] = turn.after(outcome), after_attack(target, outcome).images
            if landing := self._landing(index, line):
                after = health[uuid].after(landing.lethal, landing.nonlethal)
                line.landing, line.down = landing, after.down
                line.dropped = after.down and not health[uuid].down
                health[uuid] = after
                if line.dropped:
                    dropped.add(uuid)
        return lines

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

    def _resolve(self, index: int, attack: Attack, target: Target, turn: TurnSoFar) -> Outcome:
        if not self.may_fall(index):
            attack = replace(attack, verdict=replace(attack.verdict, balance="kept"))
        facts = self.facts
        return resolve_attack(facts.rules, facts.attacker, attack, target, self.roller(index), turn)

    def _landing(self, index: int, line: Line) -> Landed | None:
        if not self.effect_log.slots:
            return None
        wants = hit_wants(self.facts, self.attacker, index, line)
        receipts = [receipt for want in wants if (receipt := measured(self.effect_log, want))]
        if not receipts:
            return None
        return Landed(
            lethal=sum(receipt.lethal for receipt in receipts),
            nonlethal=sum(receipt.nonlethal for receipt in receipts),
            reduced_by=tuple(dict.fromkeys(why for r in receipts for why in r.reduced_by)),
        )

    def _health_at_first(self, uuid: str) -> Health:
        """As this routine found it. Who drops is judged from that, whatever has happened since."""
        hits = [effect for effect in self.effect_log.history if effect.row.kind == "hit"]
        assessed = [e for e in self.effect_log.slots.values() if e.row.kind == "assess"]
        for effect in (*hits, *assessed):
            if effect.landed and effect.landed.before and effect.payload["creature"] == uuid:
                return effect.landed.before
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
