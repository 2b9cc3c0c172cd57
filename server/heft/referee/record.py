"""One chat message's attacks, as the ledger keeps them. Each game extends this with its facts."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from heft.errors import Refused
from heft.protocol.messages import Audience, Report
from heft.referee.effects import EffectLog, Want
from heft.referee.settings import Hold, Secrecy
from heft.referee.turns import Turn
from heft.referee.world import World
from heft.rules.dice import Roller
from heft.sheets.raw import Raw

EditT = TypeVar("EditT", bound=Raw)
Attention = Literal["held", "queued", "returned", "failed", "flagged", "unassigned"]
Throw = Callable[[int], int]


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def read_changes(
    model: type[Raw], values: dict[str, Any], editable: Collection[str]
) -> dict[str, Any]:
    """The fields of an edit that the GM has set, checked."""
    if unknown := values.keys() - editable:
        raise Refused(f"An attack has no “{min(unknown)[:40]}” to change.")
    if not values:
        raise Refused("There is nothing to change.")
    said = model.model_validate(values)
    return {field: getattr(said, field) for field in values}


class Summary(BaseModel):
    """What other attacks need to know of this one, without reading all of it.

    `laid_prone`: it fell, and was not prone already.
    `met` are the periods that its targets stood in, and `dropped` those whom it dropped.
    """

    seq: int
    at: float
    attacker: str
    turn: str
    first: int
    period: int
    penalty: int = 0
    fell: bool = False
    laid_prone: bool = False
    charged: bool = False
    dropped: tuple[str, ...] = ()
    met: tuple[int, ...] = ()


@dataclass(frozen=True)
class Context:
    """What an outcome depends on beside its own record. `earlier`: the attacker's, this turn."""

    world: World
    effect_log: EffectLog
    earlier: list[Summary]
    throw: Throw


class Step(BaseModel, Generic[EditT]):
    """One ruling: every edit in force, by attack. Undo and redo walk along these."""

    label: str
    by_gm: bool = False
    edits: dict[int, EditT] = {}


class Record(BaseModel, ABC, Generic[EditT]):
    """state: `live`; `returned` to the game system; `dismissed` by the GM after that; `void` once
    the world went back to a backup from before it.
    used: the system's own button was clicked.
    cursor: the step in force; -1 once the attack itself is undone.
    doubted: it was waiting for the GM in a ledger that has since been restored.
    fault: why Heft itself could not finish it, the last time that it tried.
    late: its turn was over when it was last revised.
    released: the GM has approved it, or has ruled on it after it was `shown` to the table.
    """

    model_config = ConfigDict(defer_build=True)

    key: str
    seq: int
    at: float
    audience: Audience
    attacker: str
    attacker_name: str
    turn: Turn
    period: int
    hold: Hold
    secrecy: Secrecy
    state: Literal["live", "returned", "dismissed", "void"] = "live"
    returned_because: str = ""
    taken_back: int = 0
    used: bool = False
    revision: int = 0
    steps: list[Step[EditT]] = []
    cursor: int = 0
    reason: str = ""
    late: bool = False
    released: bool = False
    shown: bool = False
    waiting: Literal["held", "queued"] | None = None
    flagged: bool = False
    doubted: bool = False
    landed: Literal["yes", "pending", "failed"] = "pending"
    fault: str = ""
    fault_dismissed: bool = False
    problems: list[str] = []
    dice: dict[str, int] = {}
    notes: list[str] = []

    @property
    def stands(self) -> bool:
        return self.state == "live" and self.cursor >= 0

    @property
    def edits(self) -> dict[int, EditT]:
        return self.steps[max(0, self.cursor)].edits

    @property
    def ruled(self) -> bool:
        """Whether the card is the GM's ruling and not the dice's alone."""
        return self.cursor < 0 or any(step.by_gm for step in self.steps[: self.cursor + 1])

    @property
    def undo_label(self) -> str | None:
        if self.state != "live" or self.cursor < 0:
            return None
        return self.steps[self.cursor].label if self.cursor else "the whole attack"

    @property
    def redo_label(self) -> str | None:
        if self.state != "live" or self.cursor + 1 >= len(self.steps):
            return None
        return self.steps[self.cursor + 1].label if self.cursor >= 0 else "the whole attack"

    @property
    def attention(self) -> Attention | None:
        """How this attack waits for the GM, if it does."""
        if self.state != "live":
            return "returned" if self.state == "returned" and not self.used else None
        if self.waiting:
            return self.waiting
        if self.landed == "failed":
            return "failed"
        if self.flagged:
            return "flagged"
        return "unassigned" if self.unassigned() else None

    def roller(self, index: int, throw: Throw) -> Roller:
        """Each die is thrown the first time that it is needed, and kept."""

        def roll(purpose: str, sides: int) -> int:
            name = f"{index} {purpose} d{sides}"
            if name not in self.dice:
                self.dice[name] = throw(sides)
            return self.dice[name]

        return roll

    def summary(self) -> Summary:
        return Summary(
            seq=self.seq,
            at=self.at,
            attacker=self.attacker,
            turn=self.turn.id,
            first=self.turn.first,
            period=self.period,
        )

    def approve(self) -> None:
        self.released = True

    def as_the_table_knows_it(self) -> Self:
        """Without the names that only the GM may see."""
        return self

    def unassigned(self) -> list[int]:
        """The attacks that still need a target."""
        return []

    def refreshed(self, context: Context) -> dict[int, EditT]:
        """The edits that re-resolve a flagged attack against what is now known."""
        return self.edits

    @classmethod
    @abstractmethod
    def read(cls, world: World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        """This game's own fields for a new record. Raises HandBack."""

    @abstractmethod
    def resolve(self, context: Context) -> None:
        """Works out the outcome afresh from the facts, the kept dice and the edits."""

    @abstractmethod
    def must_hold(self, context: Context) -> bool | None:
        """Whether `hold` applies to it; None while the table has yet to say what would land."""

    @abstractmethod
    def wants(self, context: Context, undecided: bool) -> list[Want]:
        """Every effect but the claim and the card, in order. While it is `waiting` or `undecided`,
        nothing new may reach the targets."""

    @abstractmethod
    def edited(self, world: World, index: int, values: dict[str, Any]) -> tuple[EditT, str]:
        """One attack's edit with these values set, and the change in words. Raises Refused."""

    @abstractmethod
    def targets(self) -> dict[str, str]:
        """The names of those that it is aimed at, by uuid."""

    @abstractmethod
    def headline(self) -> str:
        """The result in one line, for the list of revisions."""


AnyRecord = Record[Any]
