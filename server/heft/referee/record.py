"""One chat message's attacks, as the ledger keeps them. Each game extends this with its facts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from heft.cards.views import Secrecy
from heft.errors import Refused
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen
from heft.protocol.messages import Audience, Report
from heft.referee import states
from heft.referee.dice import Throw
from heft.referee.effects import EffectLog, Wanted
from heft.referee.settings import Hold, RosterEntry
from heft.referee.states import AttackState
from heft.referee.summary import Harm, Summary
from heft.referee.turns import Turn
from heft.referee.world import World
from heft.rules.dice import Roller
from heft.sheets.raw import Raw

MAX_RULINGS = 200

EditT = TypeVar("EditT", bound=Raw)
Attention = Literal["held", "queued", "returned", "failed", "flagged", "fall", "unassigned"]


def read_changes(
    model: type[Raw], values: dict[str, Any], editable: Collection[str]
) -> dict[str, Any]:
    """The fields of an edit that the GM has set, checked."""
    if unknown := values.keys() - editable:
        raise Refused(f"An attack has no “{min(unknown)[:40]}” to change.")
    if not values:
        raise Refused("There is nothing to change.")
    checked = model.model_validate(values)
    return {field: getattr(checked, field) for field in values}


class Answered(NamedTuple):
    """The GM's answer to a question about the actor or token `subject`, and that in words."""

    subject: str
    question: str
    answer: str
    label: str


@dataclass(frozen=True)
class Context:
    """What an outcome depends on beside its own record.

    earlier: the attacker's attacks before it in this turn.
    revising: it is being changed, and not only brought up to date with a receipt or the roster.
    """

    world: World
    effect_log: EffectLog
    earlier: list[Summary]
    throw: Throw
    revising: bool = False


class Step(BaseModel, Generic[EditT]):
    """One ruling, with every edit then in force, by attack. Undo and redo move along these.

    reading: which reading of the sheets is in force; 0 is the first.
    earlier_harm: as much of the record's `earlier_harm` as it has been resolved again for.
    answers: the GM's that hold for this record alone, by the creature that they are about.
    """

    label: str
    by_gm: bool = False
    edits: dict[int, EditT] = {}
    reading: int = 0
    answers: Annotated[dict[str, str], OMITTED_IF_EMPTY] = Field(default_factory=dict)
    earlier_harm: dict[str, Harm] = Field(default_factory=dict)


class Proposal(Frozen):
    """A ruling that a player has asked for. `label` is its `edit` in words, `note` the player's."""

    id: int
    user: str
    user_name: str
    index: int
    edit: dict[str, Any]
    note: str
    label: str
    target: str | None = None


class Record(BaseModel, ABC, Generic[EditT]):
    """The facts, dice, rulings, outcome and state of one chat message's attacks.

    key: the message's id. `seq` numbers the records of all worlds, in order.
    cursor: the step in force; -1 once the attack itself is undone.
    earlier_harm: how much more the earlier attacks on each target do, after the rulings on them
        since this one struck.
    strikes_anew: by target, the count of receipts at which all its hits had been taken back.
        Receipts up to that count no longer tell what hit points it found.
    flagged: an earlier attack has since been changed in a way that would alter it.
    proposals: those that the GM has yet to decide on.
    notes: what the game wants the GM to know of it.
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
    state: AttackState
    revision: int = 0
    steps: list[Step[EditT]] = []
    cursor: int = 0
    reason: str = ""
    dice: dict[str, int] = {}
    earlier_harm: dict[str, Harm] = Field(default_factory=dict)
    strikes_anew: dict[str, int] = Field(default_factory=dict)
    flagged: bool = False
    proposals: list[Proposal] = Field(default_factory=list)
    proposals_made: int = 0
    notes: list[str] = []

    @property
    def stands(self) -> bool:
        """Whether it counts: it is Heft's, and is not undone."""
        return self.state.owned and self.cursor >= 0

    @property
    def step(self) -> Step[EditT]:
        return self.steps[max(0, self.cursor)]

    @property
    def edits(self) -> dict[int, EditT]:
        return self.step.edits

    @property
    def ruled(self) -> bool:
        """Whether the card is the GM's ruling and not the dice's alone."""
        return self.cursor < 0 or any(step.by_gm for step in self.steps[: self.cursor + 1])

    @property
    def badge(self) -> str:
        return "Undone by the GM" if self.cursor < 0 else "GM's ruling" if self.ruled else ""

    @property
    def undo_label(self) -> str | None:
        if not self.stands:
            return None
        return self.steps[self.cursor].label if self.cursor else "the whole attack"

    @property
    def redo_label(self) -> str | None:
        if not self.state.owned or self.cursor + 1 >= len(self.steps):
            return None
        return self.steps[self.cursor + 1].label if self.cursor >= 0 else "the whole attack"

    @property
    def attention(self) -> Attention | None:
        """How this attack waits for the GM, if it does."""
        state = self.state
        if not state.owned:
            return "returned" if state.stage == "returned" and not state.used else None
        if state.stage == "held" or state.stage == "queued":
            return state.stage
        if state.progress == "failed":
            return "failed"
        if self.flagged:
            return "flagged"
        if self.fall_is_undecided:
            return "fall"
        return "unassigned" if self.unassigned() else None

    @property
    def gm_notes(self) -> list[str]:
        left = [states.LEFT_TO_THE_GM] if self.state.left_to_the_gm else []
        doubted = [states.DOUBTED] if self.state.doubted and self.attention else []
        return [*self.notes, *left, *doubted]

    def add_step(self, step: Step[EditT], label: str, by_gm: bool) -> str:
        """Puts a step in force, in place of any that were undone. Gives its label."""
        if self.cursor >= MAX_RULINGS:
            raise Refused(f"An attack holds at most {MAX_RULINGS} rulings. Undo some first.")
        kept = self.steps[: max(0, self.cursor) + 1]
        self.steps = [*kept, step.model_copy(update={"label": label, "by_gm": by_gm})]
        self.cursor = len(kept)
        return label

    def roller(self, index: int, throw: Throw) -> Roller:
        """The dice of one attack. Each is thrown the first time that it is needed, and kept."""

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
            in_combat=self.turn.in_combat,
            combat=self.turn.combat,
            first=self.turn.first,
            period=self.period,
        )

    def headline(self) -> str:
        """The result in one line, for the list of revisions."""
        return self.result() if self.state.owned else self.state.stage

    @property
    def needs_an_answer(self) -> bool:
        """Whether it has a question that approving it would not settle."""
        return False

    @property
    def fall_is_undecided(self) -> bool:
        """Whether its attacker would have fallen after its turn, and the GM has not ruled since."""
        return False

    def take_as_planned(self, effect_log: EffectLog) -> bool:
        """Notes that its first plan is done, and says whether the receipts are all that it foresaw.
        If they are, it need not be resolved again."""
        return False

    def must_wait(self) -> bool:
        """Whether it waits for the GM whatever the world's `hold` is."""
        return False

    def takes_back_its_card(self, effect_log: EffectLog) -> bool:
        """Whether it waits again without damage that the players' card has told of."""
        return False

    def answer(self, world: World, values: dict[str, Any]) -> Answered:
        """Takes the GM's answer to one of its questions, and remembers it. Raises Refused."""
        raise Refused("This attack has no question to answer.")

    def take_answer(self, answered: Answered) -> bool:
        """Takes an answer that was given on another attack. False if it did not ask that."""
        return False

    def proposed(self, index: int, values: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """What a player proposes, checked without a look at the outcome, and that in words."""
        raise Refused("This game takes no proposals. Ask the GM.")

    def confirm_target(self, target: str) -> None:
        """Notes that the GM chose this target, so that Heft does not ask even if it is dead."""

    def upgrade(self, world: World) -> None:
        """Gives a record from an earlier release what it needs to be changed. Raises Refused."""

    def approve(self) -> None:
        if self.needs_an_answer:
            raise Refused("Answer this attack's question first.")
        self.state = self.state.approve()

    def unassigned(self) -> list[int]:
        """The attacks that still need a target."""
        return []

    def may_discard(self, index: int) -> bool:
        """Whether the roller may discard this attack, which has no target."""
        return True

    def rows(self) -> list[int]:
        """The rows of the game system's card that it stands for."""
        return [0]

    def target_of(self, index: int) -> str | None:
        """Whom the attack at this index now meets, in a game where that can be changed."""
        return None

    def refreshed(self, context: Context) -> Step[EditT]:
        """The step that resolves a flagged attack against what is now known."""
        return self.step

    def read_again(self, world: World) -> Step[EditT]:
        """The step that resolves it against the sheets as they are now. Raises Refused."""
        raise Refused("Heft cannot read the sheets again for this attack.")

    @classmethod
    @abstractmethod
    def read(cls, world: World, report: Report, turn: Turn, seq: int) -> dict[str, Any]:
        """This game's own fields for a new record. Raises HandBack."""

    @abstractmethod
    def resolve(self, context: Context) -> Mapping[str, RosterEntry]:
        """Brings the outcome up to date with the edits and receipts, and changes only this record.

        It must ask the rules only about circumstances that it has never met: a stored outcome
        stands, whatever the rules say today. It returns any roster entries to store, by creature.
        """

    @abstractmethod
    def must_hold(self, context: Context) -> bool:
        """Whether `hold` applies to it."""

    @abstractmethod
    def wanted(self, context: Context) -> Wanted:
        """Every effect but the claim and the card. While it waits for the GM, nothing new may
        reach the targets."""

    @abstractmethod
    def edited(
        self, world: World, index: int, values: dict[str, Any], throw: Throw
    ) -> tuple[dict[int, EditT], str]:
        """The edits, with these values set on one attack, and that in words. Raises Refused."""

    @abstractmethod
    def targets(self) -> dict[str, str]:
        """The names of those that it is aimed at, by uuid."""

    @abstractmethod
    def result(self) -> str:
        """The outcome in one line."""


AnyRecord = Record[Any]
