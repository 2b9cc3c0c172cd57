"""The Dexterity of a creature whose sheet shows 0, because it is helpless."""

from typing import Annotated

from pydantic import Field

from heft.rules.armour_class import NO_DEXTERITY
from heft.rules.settings import Edition
from heft.sheets.raw import Name, Number, Raw

_STACKING = frozenset({"", "untyped", "untypedPerm", "penalty", "dodge", "circumstance", "racial"})


class _Change(Raw):
    """A bonus or penalty to the score. One of the type `replace` takes the score's place."""

    type: Name = ""
    amount: Number


class RawDexterity(Raw):
    """What the score is made of. `damage`, `drain` and `penalty` are points that it has lost."""

    score: Number
    damage: Number = 0
    drain: Number = 0
    penalty: Number = 0
    changes: Annotated[tuple[_Change, ...], Field(max_length=100)] = ()

    def modifier(self, edition: Edition) -> int:
        """The Dexterity modifier. In Pathfinder, damage and penalties cost 1 for every 2 points."""
        replaced = (one.amount for one in self.changes if one.type == "replace")
        score = max(replaced, default=self.score) - self.drain + self._added()
        if edition == "3.5":
            modifier = (score - self.damage - self.penalty - 10) // 2
        else:
            modifier = (score - 10) // 2 - self.damage // 2 - self.penalty // 2
        return max(NO_DEXTERITY, modifier)

    def _added(self) -> int:
        """The changes' sum. Of a type that does not stack, only the best and the worst count."""
        total = 0
        for kind in {one.type for one in self.changes} - {"replace"}:
            amounts = [one.amount for one in self.changes if one.type == kind]
            total += sum(amounts) if kind in _STACKING else max(0, *amounts) + min(0, *amounts)
        return total
