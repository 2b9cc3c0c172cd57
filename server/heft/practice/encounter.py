"""Who is at a practice table, and whose turn it is."""

import secrets
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from heft.errors import NotFound, Refused
from heft.protocol.messages import MAX_CREATURES, Clock, Combat, Combatant, TurnStamp

COMBAT = "practice"
GONE = "That creature is no longer at the table."


def new_id() -> str:
    return secrets.token_hex(8)


class Figure(BaseModel, ABC):
    """A creature at a practice table. `prone` is the id of the fall that left it prone."""

    model_config = ConfigDict(defer_build=True)

    id: str = Field(default_factory=new_id)
    name: str
    player: bool = False
    initiative: int = 0
    weight: str = ""
    prone: str | None = None

    @property
    def out(self) -> bool:
        """Whether it is past fighting, so that nobody would pick it as a target."""
        return False

    @abstractmethod
    def heal(self) -> None:
        """Removes all its damage."""


FigureT = TypeVar("FigureT", bound=Figure)


class Encounter(BaseModel, Generic[FigureT]):
    """`figures` are in the order of their turns, and `turn` is an index into them."""

    model_config = ConfigDict(defer_build=True)

    figures: list[FigureT]
    round: int = 1
    turn: int = 0

    @property
    def current(self) -> FigureT | None:
        return self.figures[self.turn] if self.figures else None

    def find(self, figure_id: str | None) -> FigureT | None:
        return next((figure for figure in self.figures if figure.id == figure_id), None)

    def get(self, figure_id: str) -> FigureT:
        if (figure := self.find(figure_id)) is None:
            raise NotFound(GONE)
        return figure

    def likely_target(self, attacker: FigureT) -> FigureT:
        """The first enemy that is still fighting, or else any other creature."""
        others = (figure for figure in self.figures if figure is not attacker)
        return min(others, key=lambda one: (one.player == attacker.player, one.out))

    def clock(self) -> Clock:
        if self.current is None:
            return Clock()
        order = tuple(Combatant(id=one.id, creature=one.id, name=one.name) for one in self.figures)
        combat = Combat(id=COMBAT, round=self.round, current=self.current.id, order=order)
        return Clock(combats=(combat,))

    def stamp(self) -> TurnStamp:
        return TurnStamp(combat=COMBAT, round=self.round, current=self.figures[self.turn].id)

    def step(self, turns: int) -> None:
        """Forward or back, but never to before the first turn."""
        if count := len(self.figures):
            rounds, self.turn = divmod(max(0, (self.round - 1) * count + self.turn + turns), count)
            self.round = rounds + 1

    def put(self, figure: FigureT) -> None:
        """Adds it, or replaces the one with its id. The turn stays with whoever has it."""
        current = self.current or figure
        figures = {one.id: one for one in self.figures} | {figure.id: figure}
        if len(figures) > MAX_CREATURES:
            raise Refused(f"The table holds at most {MAX_CREATURES} creatures. Remove one first.")
        self.figures = sorted(figures.values(), key=lambda one: -one.initiative)
        self.turn = self.figures.index(self.get(current.id))

    def remove(self, figure_id: str) -> None:
        figure = self.get(figure_id)
        if figure is self.current and len(self.figures) > 1:
            self.step(1)
        current = self.figures[self.turn]
        self.figures.remove(figure)
        self.turn = self.figures.index(current) if self.figures else 0
