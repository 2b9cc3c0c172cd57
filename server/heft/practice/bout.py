"""Who attacks whom, as the attack form has it."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from heft.practice.encounter import Encounter, FigureT
from heft.practice.typed import Form
from heft.referee.errors import Stale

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


def out_of_date() -> Stale:
    return Stale("The table has changed since you chose. Check the attack, and roll again.")


def confirmed_key(bout: Bout[FigureT], weapon: str) -> str:
    """The form's own key, so that one sent twice rolls once. A roll never takes a likely choice
    in place of the one that was made."""
    chosen = bout.form.get("target"), bout.form.get("weapon")
    key = bout.form.get("key", "")
    if not weapon or chosen != (bout.target.id, weapon) or not re.fullmatch("[0-9a-f]{16}", key):
        raise out_of_date()
    return key
