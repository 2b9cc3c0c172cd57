"""What every game's attack form has: an attacker, a target and a weapon."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Generic, TypeVar

from heft.practice.encounter import Encounter, FigureT
from heft.practice.table import AnyTable
from heft.web.panel.forms import Fields, FormReader

TableT = TypeVar("TableT", bound=AnyTable)


class AttackForm(ABC, Generic[TableT, FigureT]):
    """What the form offers and what was chosen, with a likely choice for whatever was not.

    The encounter must have two creatures. `weapon` is blank if the attacker has none.
    """

    weapon = ""

    def __init__(self, table: TableT, encounter: Encounter[FigureT], fields: Fields) -> None:
        self.table, self.encounter = table, encounter
        self.attacker = encounter.find(fields.get("attacker")) or encounter.figures[encounter.turn]
        # Choices that were made for another attacker are dropped.
        self.fields = fields if fields.get("chosen-for") == self.attacker.id else {}
        self.form = FormReader(self.fields)
        target = encounter.find(self.fields.get("target"))
        if target is None or target is self.attacker:
            target = encounter.likely_target(self.attacker)
        self.target = target
        self.in_turn = self.attacker is encounter.current
        self.options = table.declaration_options(self.attacker)

    def choose(self, field: str, choices: Collection[str]) -> str:
        """The field's value if it is one of the choices, or else the first of them."""
        chosen = self.fields.get(field, "")
        return chosen if chosen in choices else next(iter(choices), "")

    @property
    def takes_turn(self) -> bool:
        """Whether rolling moves on to the attacker's turn."""
        return not self.in_turn

    @property
    def as_chosen(self) -> bool:
        """Whether the target and the weapon are the ones that the form was sent with."""
        chosen = self.fields.get("target"), self.fields.get("weapon")
        return bool(self.weapon) and chosen == (self.target.id, self.weapon)

    @abstractmethod
    def roll(self, key: str) -> None:
        """Makes the attack at the table."""
