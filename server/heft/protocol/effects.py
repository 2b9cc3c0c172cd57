"""The closed list of changes that the referee can ask of a table.

module/protocol.d.ts is generated from these types: see tests/protocol/declarations.py.
"""

from operator import not_
from typing import ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from heft.protocol.expiry import Expiry
from heft.protocol.messages import Audience, Point
from heft.rules.health import Points
from heft.rules.thresholds import Thresholds

OMITTED_IF_EMPTY = Field(exclude_if=not_)
"""Annotates a field that few attacks use, so that the others do not store it."""


class Frozen(BaseModel):
    """A value that Heft itself makes. Unlike a table's messages, it is read leniently."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class BaseEffect(Frozen):
    """What every kind of effect says of itself."""

    NAME: ClassVar[str]
    """How the GM is told of it, as in "The damage did not land"."""
    REVERSIBLE: ClassVar[bool] = False
    """Whether it is taken back from its receipt. The others are written anew."""


class ClaimEffect(BaseEffect):
    """Marks the roll as Heft's, or with `owned` false hands it back and says `why`.

    `applied`: the rows known to have been applied by hand. The claim is refused if there are more.
    """

    NAME = "Marking the roll"

    kind: Literal["claim"] = "claim"
    owned: bool
    taken_back: int = 0
    why: str = ""
    applied: tuple[int, ...] = ()


class CardEffect(BaseEffect):
    """Posts or edits Heft's chat card. A `held` one goes to the GMs alone."""

    NAME = "The chat card"

    kind: Literal["card"] = "card"
    html: str
    held: bool
    revised: bool
    audience: Audience


class Drain(Frozen):
    """Points that a damage pool soaks. `pool` is the id of the item that holds it."""

    pool: str
    points: int


class HitEffect(BaseEffect):
    """Deals `lethal` and `nonlethal` damage, which are final figures, and drains pools.

    `thresholds` say what status follows from the creature's hit points; None leaves it alone.
    """

    NAME = "The damage"
    REVERSIBLE = True

    kind: Literal["hit"] = "hit"
    creature: str
    lethal: Points = 0
    nonlethal: Points = 0
    drains: tuple[Drain, ...] = ()
    thresholds: Thresholds | None = None

    def less(self, points: Points) -> "HitEffect":
        """With that much forgiven, lethal damage first."""
        lethal = max(0, self.lethal - points)
        nonlethal = max(0, self.nonlethal - max(0, points - self.lethal))
        return self.model_copy(update={"lethal": lethal, "nonlethal": nonlethal})


class PenaltyEffect(BaseEffect):
    """Sets a creature's AC penalty until its `expiry`. A `value` of 0 removes it."""

    NAME = "The AC penalty"

    kind: Literal["penalty"] = "penalty"
    creature: str
    value: int
    period: int
    expiry: Expiry


class MoveEffect(BaseEffect):
    """Moves a token that still stands at `start` straight on, by at most `distance`."""

    NAME = "The stumble"
    REVERSIBLE = True

    kind: Literal["move"] = "move"
    token: str
    start: Point
    heading: Point
    distance: float


class ProneEffect(BaseEffect):
    """Lays a creature prone."""

    NAME = "Falling prone"
    REVERSIBLE = True

    kind: Literal["prone"] = "prone"
    creature: str


class AmendEffect(BaseEffect):
    """Sets what a HârnMaster card shows. `impact` is what its injury button carries."""

    NAME = "Changing the impact"

    kind: Literal["amend"] = "amend"
    state: Literal["amended", "held", "undone"]
    impact: int | None
    formula: str | None
    sum: str | None
    stumbled: bool
    broken: Literal["attacker", "defender", "neither"] | None
    used: bool


class BreakEffect(BaseEffect):
    """Breaks a weapon, or makes whole one that the game system broke."""

    NAME = "Breaking the weapon"
    REVERSIBLE = True

    kind: Literal["break"] = "break"
    creature: str
    item: str
    broken: bool


Effect = (
    ClaimEffect
    | CardEffect
    | HitEffect
    | PenaltyEffect
    | MoveEffect
    | ProneEffect
    | AmendEffect
    | BreakEffect
)
KINDS: dict[str, type[Effect]] = {one.model_fields["kind"].default: one for one in get_args(Effect)}
