"""Effects as a difference: what should be true, against what the table has confirmed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from heft.ledger.effects import EffectRow
from heft.protocol.effects import KINDS, Effect, PenaltyEffect
from heft.protocol.receipts import Receipt
from heft.rules.health import Points

Wanted = dict[str, Effect]
"""What should be true of one attack, in order, by slot. A slot, such as "prone" or "hit 0.0" and
the target, names a thing that an effect settles, so that a new effect replaces the old one."""


class Planned(NamedTuple):
    """An effect that is yet to be stored. `reverses` is the receipt that it takes back."""

    slot: str
    kind: str
    payload: str
    reverses: str | None = None


@lru_cache(maxsize=256)
def parse_effect(kind: str, payload: str) -> Effect:
    """An effect is read as it is handed out, and again with its receipt."""
    return KINDS[kind].model_validate_json(payload)


@dataclass
class Logged:
    """A stored effect. Its JSON is parsed only if it is needed."""

    row: EffectRow

    @cached_property
    def effect(self) -> Effect:
        return parse_effect(self.row.kind, self.row.payload)

    @cached_property
    def receipt(self) -> Receipt | None:
        return Receipt.model_validate_json(self.row.receipt) if self.row.receipt else None

    @cached_property
    def reverses(self) -> Receipt | None:
        return Receipt.model_validate_json(self.row.reverses) if self.row.reverses else None

    @property
    def reversible(self) -> bool:
        return KINDS[self.row.kind].REVERSIBLE

    @property
    def landed(self) -> Receipt | None:
        """Its receipt, if it really changed something."""
        return self.receipt if self.receipt and self.receipt.status == "done" else None

    @property
    def unconfirmed(self) -> bool:
        return self.receipt is not None and self.receipt.status == "unconfirmed"

    @property
    def problem(self) -> str:
        """For one that failed: what the GM is told."""
        what = KINDS[self.row.kind].NAME
        if self.row.reverses:
            what = f"Taking back {what.lower()}"
        verdict = "may not have landed: check the sheet" if self.unconfirmed else "did not land"
        return f"{what} {verdict}. {self.receipt.reason if self.receipt else ''}".strip()


class EffectLog:
    """One attack's effects so far. `slots` holds the one that is in force in each slot."""

    def __init__(self, rows: Iterable[EffectRow]) -> None:
        self.history = [Logged(row) for row in rows]
        self.pending = [one for one in self.history if one.row.state == "pending"]
        self.failed = [one for one in self.history if one.row.state == "failed"]
        self.slots: dict[str, Logged] = {}
        for one in self.history:
            if one.row.state in ("done", "dismissed"):
                self.slots.pop(one.row.slot, None)
                if one.row.reverses is None:
                    self.slots[one.row.slot] = one

    @property
    def under_way(self) -> bool:
        """Whether a table has been given an effect and has yet to answer."""
        return any(one.row.sent_to is not None for one in self.pending)

    @property
    def left_to_the_gm(self) -> set[str]:
        """The slots of dismissed effects. The GM has dealt with such a hit by hand, so writing it
        again could double it."""
        return {e.row.slot for e in self.history if e.row.state == "dismissed" and e.reversible}

    def effect_in(self, slot: str) -> Effect | None:
        return self.slots[slot].effect if slot in self.slots else None

    def landed(self, slot: str) -> Receipt | None:
        return self.slots[slot].landed if slot in self.slots else None

    def as_they_are(self, *kinds: type[Effect]) -> Wanted:
        """The effects of these kinds that are in force. Wanting them changes nothing."""
        return {slot: e.effect for slot, e in self.slots.items() if KINDS[e.row.kind] in kinds}

    def credit(self, slot: str) -> Points:
        """Hit points that taking this hit back could not return, as they had been healed already.

        The hit that replaces it takes that many fewer: halving a healed wound must not reopen it.
        """
        return sum(
            max(0, _harm(one.reverses) + _harm(one.landed))
            for one in self.history
            if one.row.slot == slot and one.reverses and one.landed
        )

    def open_failures(self, wanted: Wanted) -> list[Logged]:
        """The failures that wait for the GM: all but those that certainly changed nothing and are
        no longer wanted."""
        return [
            one
            for one in self.failed
            if one.row.reverses or one.unconfirmed or wanted.get(one.row.slot) == one.effect
        ]

    def difference(self, wanted: Wanted) -> list[Planned]:
        """What takes back, newest first, then what is new. A failed slot waits for the GM."""
        blocked = {one.row.slot for one in self.open_failures(wanted)}
        if "claim" in blocked:
            return []
        blocked |= self.left_to_the_gm
        plan = [
            Planned(slot, one.row.kind, one.row.payload, one.row.receipt)
            for slot, one in reversed(self.slots.items())
            if one.reversible and one.landed and wanted.get(slot) != one.effect
        ]
        plan += [
            Planned(slot, effect.kind, effect.model_dump_json())
            for slot, effect in wanted.items()
            # A penalty is the creature's, not this attack's: it is wanted only when it differs.
            if isinstance(effect, PenaltyEffect) or self.effect_in(slot) != effect
        ]
        return [planned for planned in plan if planned.slot not in blocked]


def _harm(receipt: Receipt) -> Points:
    before, after = receipt.before, receipt.after
    if before is None or after is None:
        return 0
    return (before.hp + before.temp - before.nonlethal) - (after.hp + after.temp - after.nonlethal)
