"""Who attacks whom, as the attack form has it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from heft.practice.encounter import Encounter, FigureT
from heft.practice.typed import Form

T = TypeVar("T")


@dataclass(frozen=True)
class Bout(Generic[FigureT]):
    """`form` is what was chosen for this attacker: nothing, when it has only just been picked."""

    attacker: FigureT
    target: FigureT
    form: Form

    def choose(self, field: str, options: dict[str, T]) -> str:
        """The key of the chosen option, or else of the first."""
        chosen = self.form.get(field, "")
        return chosen if chosen in options else next(iter(options), "")


def bout_of(encounter: Encounter[FigureT], form: Form) -> Bout[FigureT] | None:
    """None while the table has fewer than two creatures."""
    attacker = encounter.find(form.get("attacker")) or encounter.current
    if attacker is None:
        return None
    form = form if form.get("chosen-for") == attacker.id else {}
    target = encounter.find(form.get("target"))
    if target is None or target is attacker:
        target = encounter.likely_target(attacker)
    return Bout(attacker, target, form) if target else None


@dataclass(frozen=True)
class BasePlan(Generic[FigureT]):
    """What an attack form offers, and what was chosen. `weapon` is blank if there is none, and
    `in_turn` says that it is the attacker's turn already."""

    bout: Bout[FigureT]
    in_turn: bool
    weapon: str
    faults: dict[str, str]

    @property
    def takes_turn(self) -> bool:
        """Whether rolling moves on to the attacker's turn."""
        return not self.in_turn

    @property
    def as_chosen(self) -> bool:
        """Whether no likely choice stands in for one that was made and is no longer there."""
        form = self.bout.form
        chosen = form.get("target"), form.get("weapon")
        return bool(self.weapon) and chosen == (self.bout.target.id, self.weapon)
