"""What the GM has chosen, for a world and for single creatures. Each game adds its own fields."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from pydantic import ConfigDict

from heft.cards.views import Secrecy
from heft.sheets.measures import Units
from heft.sheets.raw import Name, Raw
from heft.sheets.weights import Entry, check_entry

Hold = Literal["never", "dropping", "always"]


@dataclass(frozen=True)
class Settings:
    """A world's settings. `chosen`: the GM has looked them over, as the checklist asks."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    hold: Hold = "never"
    secrecy: Secrecy = "results"
    chosen: bool = False


class RosterEntry(Raw):
    """What the GM entered for an actor or a single token. Blank and None leave a thing alone."""

    MARKS: ClassVar[frozenset[str]] = frozenset()
    """The fields that change during a fight, and belong to one token alone."""

    weight: Name = ""

    @property
    def entered(self) -> dict[str, Any]:
        return {field: value for field, value in self if value is not None and value != ""}

    @property
    def has_more_than_marks(self) -> bool:
        return bool(self.entered.keys() - self.MARKS)

    def over(self, actor: Self) -> Self:
        """This token's entry, with the actor's wherever it says nothing."""
        return actor.model_copy(update=self.entered)

    def edited(self, values: dict[str, Any], next_seq: int) -> Self:
        """With these fields set, before the attack numbered `next_seq`."""
        return self.model_validate(self.model_dump() | values)

    def readings(self, units: Units) -> dict[str, str]:
        """How Heft reads each typed text, by field. Raises Unreadable."""
        return check_entry(Entry(weight=self.weight), units)


def switched_on(for_creature: bool | None, for_world: bool) -> bool:
    return for_world if for_creature is None else for_creature
