"""One attack of a routine as it is stored, with the circumstances that gave each part of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict

from heft.games.d20.edits import D20Edit
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen
from heft.rules.attack import Outcome
from heft.rules.d20 import Kind, Share
from heft.rules.defences import Pool, Question
from heft.rules.health import Health, Points
from heft.rules.landing import Landing
from heft.rules.questions import SPELL
from heft.rules.thresholds import Status, Thresholds
from heft.rules.traits import Invisibility
from heft.rules.waived_defences import waiver_of

LineStatus = Literal[
    "resolved", "unassigned", "discarded", "manoeuvre", "lost", "floored", "undone"
]
HitProgress = Literal["pending", "landed", "failed", "dismissed"]
Doubt = Literal["corpse", "self", "helpless", "attacker_invisible", "invisible", "images"]
"""Why an attack waits for the GM, beside its landing's questions.

corpse, self: its target is dead, or is the attacker. `helpless`: it is a coup de grace on one who
is not marked so. Approving it settles these.
attacker_invisible, invisible: the attacker, or the target, may be invisible no longer. `images`:
nobody has counted the target's mirror images. These need an answer.
"""
APPROVABLE: frozenset[Doubt] = frozenset({"corpse", "self", "helpless"})


class Circumstances(Frozen):
    """All that can differ between two resolutions of the routine's attack at `index`.

    images: how many mirror images the target had left.
    spent: weight may be committed only once a turn, and already was.
    reading: which reading of the sheets it met.
    invisibility: the attacker's and the target's, after earlier attacks and the GM's answers.
    sneak_spent: an earlier ray of its casting has had the sneak attack.
    """

    index: int
    target: str
    edit: D20Edit | None
    images: int
    spent: bool
    reading: int = 0
    invisibility: tuple[Invisibility | None, Invisibility | None] = (None, None)
    sneak_spent: Annotated[bool, OMITTED_IF_EMPTY] = False


@dataclass(frozen=True)
class Carried:
    """All that can differ between two landings of one outcome.

    Earlier hits decide the first four, of which `TargetSoFar` tells. `nonlethal` is what the target
    had taken already, if this hit deals any. `answers` are the GM's, each after its key.
    """

    drained: tuple[Pool, ...] = ()
    clustered: int = 0
    regeneration_stopped: bool = False
    nonlethal: Points = 0
    answers: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Landed:
    """What a hit does to its target. `answered` are the questions whose answers decided that."""

    carried: Carried
    landing: Landing
    thresholds: Thresholds
    answered: tuple[Question, ...] = ()


class Reported(Frozen):
    """What the game system let through, of an attack from before Heft knew defences."""

    lethal: Points
    nonlethal: Points
    reduced_by: tuple[str, ...]


class Line(BaseModel):
    """One attack on the card.

    aimed: whom the roller meant it for.
    left_over: its target had dropped before it came.
    binding: it has no target yet, but commits weight while one stands, so it must be made.
    by_hand: the game system's own button has applied it, so Heft lands none of it.
    would_have_fallen: its balance check first failed after the turn was over, so no fall followed.
    before, after: the target's health, counted from what the routine found.
    down, dropped: the target is out of the fight after this hit, and was not before it.
    earns: what else the hit entitles the attacker to.
    progress: how far the table has got with its damage, or with taking that back.
    taken: the lethal and nonlethal damage of it that is on the sheet.
    """

    model_config = ConfigDict(defer_build=True)

    label: str
    status: LineStatus
    natural: int
    total: int
    kind: Kind
    commit: Share
    cover: int
    flat_footed: bool
    sneak: bool
    touch: bool = False
    misfire: bool = False
    times: int = 1
    ignores_dr: bool = False
    target: str | None = None
    aimed: str | None = None
    left_over: bool = False
    binding: bool = False
    by_hand: bool = False
    would_have_fallen: bool = False
    circumstances: Circumstances | None = None
    outcome: Outcome | None = None
    landed: Landed | None = None
    reported: Reported | None = None
    doubts: tuple[Doubt, ...] = ()
    before: Health | None = None
    after: Health | None = None
    down: bool = False
    dropped: bool = False
    earns: tuple[Literal["grab", "rend"], ...] = ()
    progress: HitProgress | None = None
    taken: tuple[Points, Points] | None = None

    @property
    def meant_for(self) -> str | None:
        """Its target, or whom it will go to if an earlier attack no longer drops them."""
        return self.target or self.aimed

    @property
    def fell(self) -> bool:
        return self.outcome is not None and self.outcome.fell and not self.would_have_fallen

    @property
    def landing(self) -> Landing | None:
        return self.landed.landing if self.landed else None

    @property
    def target_status(self) -> Status | None:
        """What the hit leaves its target as."""
        return self.landed.thresholds.status(self.after.hp) if self.landed and self.after else None

    @property
    def outlived(self) -> bool:
        """Whether `after` would have its target down, but for healing that has come since."""
        limits = self.landed.thresholds if self.landed else None
        return bool(limits and self.after and not self.down and limits.is_down(self.after))

    @property
    def would_have_dropped(self) -> bool:
        limits = self.landed.thresholds if self.landed else None
        return bool(self.outlived and limits and self.before and not limits.is_down(self.before))

    @property
    def counted(self) -> tuple[str, ...]:
        """The key of each thing that Heft counted, and that the GM can waive."""
        steps = self.landing.steps if self.landing else ()
        keys = (*(self.outcome.counted if self.outcome else ()), *map(waiver_of, steps))
        return tuple(dict.fromkeys(filter(None, keys)))

    @property
    def result_in_doubt(self) -> bool:
        """Whether an answer could yet turn a hit into a miss, or a miss into a hit."""
        return not APPROVABLE.issuperset(self.doubts)

    @property
    def spell_in_doubt(self) -> bool:
        """Whether the GM has yet to say how much of a spell its target takes."""
        return self.landing is not None and SPELL in self.landing.questions

    @property
    def needs_an_answer(self) -> bool:
        return self.result_in_doubt or bool(self.landing and self.landing.questions)

    @property
    def result(self) -> str:
        if self.outcome is None:
            return self.status
        result, damage = self.outcome.result, self.outcome.damage
        return f"{result} for {damage}" if self.outcome.hits else result
