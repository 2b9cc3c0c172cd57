"""The quick fixes of a roll: a forgotten bonus, or another d20. A player may propose these."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from heft.cards import signed
from heft.games.d20.edits import D20Edit, in_words
from heft.referee.dice import Throw
from heft.sheets.raw import Face, Raw

MAX_INCREMENT = 50

Increment = Annotated[int, Field(ge=-MAX_INCREMENT, le=MAX_INCREMENT)]
_ADDS_TO = {"add_attack": "attack_bonus", "add_damage": "damage_bonus", "add_ac": "ac_bonus"}
_NAMES = {"add_attack": "attack", "add_damage": "damage", "add_ac": "AC"}
_DICE = {"attack": "natural", "balance": "balance_die"}


class Adjustment(Raw):
    """A change that depends on the edit in force, or on a die. `every`: for the whole routine."""

    add_attack: Increment = 0
    add_damage: Increment = 0
    add_ac: Increment = 0
    reroll: Literal["attack", "balance"] | None = None
    every: bool = False

    def sums(self, edit: D20Edit, same_target: bool) -> dict[str, Any]:
        """The figures of one attack's edit, added to. AC changes only for the `same_target`."""
        values: dict[str, Any] = {
            field: (getattr(edit, field) or 0) + more or None
            for name, field in _ADDS_TO.items()
            if (more := getattr(self, name)) and (same_target or name != "add_ac")
        }
        if self.add_damage and edit.damage is not None:
            # Typed damage is the last word, so only a change to that figure changes anything.
            del values["damage_bonus"]
            values["damage"] = max(0, edit.damage + self.add_damage)
        return values

    def new_die(self, throw: Throw) -> dict[str, Any]:
        return {_DICE[self.reroll]: throw(20)} if self.reroll else {}

    def in_words(self) -> list[str]:
        added = [
            f"{signed(n)} {word}" for name, word in _NAMES.items() if (n := getattr(self, name))
        ]
        return [*added, *([f"{self.reroll} roll made again"] if self.reroll else [])]


class ProposedEdit(Adjustment):
    """All that a player may propose."""

    natural: Face | None = None
    balance_die: Face | None = None
    result: Literal["crit"] | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.in_words():
            raise ValueError("There is nothing to change")
        return self

    def in_words(self) -> list[str]:
        fields = {"natural": self.natural, "balance_die": self.balance_die, "result": self.result}
        typed = (in_words(field, value) for field, value in fields.items() if value)
        return [*super().in_words(), *typed]


def split(values: dict[str, Any]) -> tuple[Adjustment, dict[str, Any]]:
    """A ruling's adjustment, and the fields that it sets outright."""
    own = {name: value for name, value in values.items() if name in Adjustment.model_fields}
    return Adjustment.model_validate(own), {k: v for k, v in values.items() if k not in own}
