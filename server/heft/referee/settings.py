"""What the GM has chosen, for a world and for single creatures. Each game adds its own fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import ConfigDict

from heft.cards.views import Secrecy
from heft.errors import Refused
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Clock
from heft.sheets.entry import Entry, check_entry
from heft.sheets.measures import Units
from heft.sheets.raw import Name, Raw

Hold = Literal["never", "dropping", "always"]


@dataclass(frozen=True)
class Settings:
    """A world's settings. `chosen`: the GM has looked them over, as the checklist asks."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    hold: Hold = "never"
    secrecy: Secrecy = "results"
    chosen: bool = False


class Remembered(NamedTuple):
    """An answer of the GM, in words. `text` is from the sheet, and `key` is for forgetting."""

    key: str
    text: str
    answer: str


class RosterEntry(Raw):
    """What the GM entered for an actor or a single token. Blank and None leave a thing alone."""

    MARKS: ClassVar[frozenset[str]] = frozenset()
    """The fields that change during a fight, and belong to one token alone."""
    PASSING: ClassVar[frozenset[str]] = frozenset()
    """The marks that end by themselves, and that the creature's owner may set too."""
    BOOKKEEPING: ClassVar[frozenset[str]] = frozenset()
    """The fields that Heft fills in, to know when those end."""

    weight: Name = ""

    @property
    def entered(self) -> dict[str, Any]:
        return {field: value for field, value in self if value is not None and value != ""}

    @property
    def has_more_than_marks(self) -> bool:
        return bool(self.entered.keys() - self.MARKS - self.BOOKKEEPING)

    @property
    def has_passing_marks(self) -> bool:
        return any(getattr(self, mark) is not None for mark in self.PASSING)

    @property
    def remembered(self) -> list[Remembered]:
        return []

    def over(self, actor: Self) -> Self:
        """This token's entry, with the actor's wherever it says nothing."""
        return actor.model_copy(update=self.entered)

    def idle_fields(self, actor: Self) -> set[str]:
        """This token's fields that change nothing now, but would overrule its actor's later."""
        return set()

    def edited(self, values: dict[str, Any], next_seq: int) -> Self:
        """With these fields set, before the attack numbered `next_seq`."""
        return self.model_validate(self.model_dump() | values)

    def stepped(self, steps: Mapping[str, int]) -> dict[str, int]:
        """What these counters come to after these steps. None goes below 0."""
        counts = {field: dict(self).get(field) or 0 for field in steps}
        if not all(isinstance(count, int) for count in counts.values()):
            raise Refused("That is not a counter.")
        return {field: max(0, counts[field] + by) for field, by in steps.items()}

    def following(self, sheet: Any) -> Self:
        """Without the marks whose buff this sheet no longer shows."""
        return self

    def until(self, next_turn: Expiry) -> Self:
        """With an end for each new mark that lasts until the creature's next turn."""
        return self

    def as_of(self, clock: Clock, afresh: frozenset[str]) -> Self:
        """Without the marks whose time is up. `afresh` is as for `Expiry.passed`."""
        return self

    def after_combat(self) -> Self:
        """Without the marks that end with the creature's combat."""
        return self

    def available(self, sheet: Any) -> dict[str, Any]:
        """Which marks this sheet gives the creature a use for. It is None if Heft has none."""
        return {}

    def check_offered(self, wanted: Self, sheet: Any) -> None:
        """Raises NotOffered if `wanted` has a mark that the creature's token HUD does not offer."""

    def readings(self, units: Units) -> dict[str, str]:
        """How Heft reads each typed text, by field. Raises Unreadable."""
        return check_entry(Entry(weight=self.weight), units)


def switched_on(for_creature: bool | None, for_world: bool) -> bool:
    return for_world if for_creature is None else for_creature
