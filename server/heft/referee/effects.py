"""Effects as a difference: what should be true, against what the table has confirmed."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from heft.ledger.effects import EffectRow
from heft.protocol.messages import Receipt
from heft.rules.health import Points

Kind = Literal["claim", "card", "assess", "hit", "penalty", "move", "prone", "amend", "break"]
# These are taken back from their receipt. The others are simply written anew.
REVERSIBLE = frozenset({"hit", "move", "prone", "break"})


class Want(NamedTuple):
    """One thing that should be true. An attack has at most one in each slot."""

    slot: str
    kind: Kind
    payload: dict[str, Any]


class Planned(NamedTuple):
    slot: str
    kind: str
    payload: str
    reverses: str | None = None


@dataclass
class Effect:
    row: EffectRow

    @cached_property
    def payload(self) -> dict[str, Any]:
        payload: dict[str, Any] = json.loads(self.row.payload)
        return payload

    @cached_property
    def receipt(self) -> Receipt | None:
        return Receipt.model_validate_json(self.row.receipt) if self.row.receipt else None

    @property
    def landed(self) -> Receipt | None:
        """Its receipt, if it really changed or measured something."""
        return self.receipt if self.receipt and self.receipt.status == "done" else None


class EffectLog:
    """An attack's effects so far, folded into what stands in each slot."""

    def __init__(self, rows: Iterable[EffectRow]) -> None:
        self.history = [Effect(row) for row in rows]
        self.pending = [effect for effect in self.history if effect.row.state == "pending"]
        self.failed = [effect for effect in self.history if effect.row.state == "failed"]
        self.slots: dict[str, Effect] = {}
        for effect in self.history:
            if effect.row.state in ("done", "dismissed"):
                self.slots.pop(effect.row.slot, None)
                if effect.row.reverses is None:
                    self.slots[effect.row.slot] = effect

    @property
    def under_way(self) -> bool:
        return any(effect.row.sent_to is not None for effect in self.pending)

    @property
    def left_to_the_gm(self) -> set[str]:
        """The GM has dealt with a dismissed hit by hand, so writing it again could double it."""
        rows = (effect.row for effect in self.history)
        return {row.slot for row in rows if row.state == "dismissed" and row.kind in REVERSIBLE}

    def holds(self, want: Want) -> Effect | None:
        effect = self.slots.get(want.slot)
        return effect if effect and effect.payload == want.payload else None

    def landed(self, slot: str) -> Receipt | None:
        return self.slots[slot].landed if slot in self.slots else None

    def as_they_are(self, *kinds: Kind) -> list[Want]:
        return [
            Want(slot, kind, effect.payload)
            for slot, effect in self.slots.items()
            for kind in kinds
            if effect.row.kind == kind
        ]

    def credit(self, slot: str) -> Points:
        """Hit points that taking this hit back could not return, as they had been healed already.

        The hit that replaces it takes that many fewer: halving a healed wound must not reopen it.
        """
        credit: Points = 0
        for effect in self.history:
            if effect.row.slot == slot and effect.row.reverses and effect.landed:
                taken = _harm(Receipt.model_validate_json(effect.row.reverses))
                credit += max(0, taken + _harm(effect.landed))
        return credit

    def obsolete_failures(self, wants: Sequence[Want]) -> list[Effect]:
        """Those that certainly changed nothing, and that nobody wants any more."""
        wanted = {want.slot: want.payload for want in wants}
        return [
            effect
            for effect in self.failed
            if effect.row.reverses is None
            and effect.receipt
            and effect.receipt.status != "unconfirmed"
            and wanted.get(effect.row.slot) != effect.payload
        ]

    def difference(self, wants: Sequence[Want]) -> list[Planned]:
        """What takes back, newest first, then what is new. A failed slot waits for the GM."""
        blocked = {effect.row.slot for effect in self.failed}
        if "claim" in blocked:
            return []
        blocked |= self.left_to_the_gm
        wanted = {want.slot: want.payload for want in wants}
        plan = [
            Planned(slot, effect.row.kind, effect.row.payload, effect.row.receipt)
            for slot, effect in reversed(self.slots.items())
            if effect.row.kind in REVERSIBLE
            and effect.landed
            and wanted.get(slot) != effect.payload
        ]
        plan += [
            Planned(want.slot, want.kind, json.dumps(want.payload))
            for want in wants
            # A penalty is the creature's, not this attack's: it is wanted only when it differs.
            if want.kind == "penalty" or not self.holds(want)
        ]
        return [planned for planned in plan if planned.slot not in blocked]


def _harm(receipt: Receipt) -> Points:
    before, after = receipt.before, receipt.after
    if before is None or after is None:
        return 0
    return (before.hp + before.temp - before.nonlethal) - (after.hp + after.temp - after.nonlethal)
