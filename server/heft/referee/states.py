"""The states of an attack, and every transition between them. docs/architecture.md draws them.

A state is a frozen value, so an attack changes state only through a method here.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from heft.errors import Refused
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen

Stage = Literal["live", "held", "queued", "returned", "dismissed", "void"]
"""
live: it is Heft's, and its effects land.
held: it is Heft's, and waits for the GM's approval or answer.
queued: it is Heft's, and waits behind a held attack on the same target.
returned: it was handed back to the game system.
dismissed: the GM has told Heft to leave it alone.
void: the GM has confirmed that the world went back to a backup from before it.
"""
OwnStage = Literal["live", "held", "queued"]
Progress = Literal["landed", "pending", "failed"]

VOID = "This attack is from after the backup that the world went back to."
LEFT_TO_THE_GM = "You dismissed part of this, so Heft leaves that part to you from now on."
DOUBTED = "Heft's ledger went back to a backup, so this may have landed already. Check the sheet."


class AttackState(Frozen):
    """Who has an attack, and how far its effects have got.

    taken_back: how often the GM has applied it after it was handed back.
    used: the game system's own buttons have applied all of it.
    applied: the rows of the system's card that they have applied.
    shown: the players have its card.
    withdrawn: they have lost its card at least once, because it had to wait for the GM again.
    released: no hold applies any more.
    kept_held: its target's hit points changed while it was held, and it stays held regardless.
    late: its turn was over when it was last revised.
    doubted: it was waiting for the GM in a ledger that has since been restored.
    left_to_the_gm: the GM has dismissed one of its effects, and deals with that by hand.
    problems: what did not land, in words.
    fault: why Heft itself could not finish it, the last time that it tried.
    unannounced: what macros are to hear of it, once all of it has been written.
    """

    stage: Stage = "live"
    returned_because: str = ""
    taken_back: int = 0
    used: bool = False
    applied: tuple[int, ...] = ()
    shown: bool = False
    withdrawn: Annotated[bool, OMITTED_IF_EMPTY] = False
    released: bool = False
    kept_held: bool = False
    late: bool = False
    doubted: bool = False
    progress: Progress = "pending"
    left_to_the_gm: bool = False
    problems: tuple[str, ...] = ()
    fault: str = ""
    fault_dismissed: bool = False
    unannounced: Literal["landed", "changed"] | None = None

    @property
    def owned(self) -> bool:
        """Whether it is Heft's to resolve."""
        return self.stage in ("live", "held", "queued")

    @property
    def waiting(self) -> bool:
        return self.stage in ("held", "queued")

    @property
    def is_written(self) -> bool:
        """Whether it has been made public, and Heft has written all that its card tells of."""
        is_done = self.progress == "landed" and not self.left_to_the_gm
        return is_done and self._was_shown and self.stage == "live"

    @property
    def _was_shown(self) -> bool:
        return self.shown or self.withdrawn

    def _with(self, **changes: Any) -> Self:
        is_so_already = changes.items() <= vars(self).items()
        return self if is_so_already else self.model_copy(update=changes)

    def require_owned(self) -> None:
        if self.stage == "void":
            raise Refused(VOID)
        if not self.owned:
            raise Refused("This attack was handed back to the game system. Apply it first.")

    # Between stages.

    def place(self, stage: OwnStage) -> Self:
        """live, held or queued → any of them, as the world's holds now require."""
        self.require_owned()
        return self._with(stage=stage)

    def hand_back(self, why: str) -> Self:
        """live, held or queued → returned."""
        self.require_owned()
        return self._with(stage="returned", returned_because=why)

    def apply(self) -> Self:
        """returned or dismissed → live."""
        if self.stage == "void":
            raise Refused(VOID)
        if self.owned:
            raise Refused("This attack is already Heft's.")
        if self.used:
            raise Refused("This attack was applied by hand, with the game system's own button.")
        return self._with(stage="live", released=True, taken_back=self.taken_back + 1)

    def dismiss(self) -> Self:
        """Any but void → dismissed."""
        if self.stage == "void":
            raise Refused(VOID)
        return self._with(stage="dismissed")

    def void(self) -> Self:
        """Any → void, which is final."""
        return self._with(stage="void")

    # What decides a hold.

    def approve(self) -> Self:
        self.require_owned()
        if not self.waiting:
            raise Refused("This attack is not being held.")
        return self._with(released=True)

    def overrule(self) -> Self:
        """The GM rules on it. That lifts any hold if the players have seen it already."""
        self.require_owned()
        return self._with(released=self.released or (self.shown and not self.waiting))

    def aim(self) -> Self:
        """One of its attacks gets a first target, which may call for a hold."""
        return self._with(released=False)

    def keep_held(self) -> Self:
        return self._with(kept_held=True)

    def show(self, shown: bool) -> Self:
        if shown and not self._was_shown:
            return self._with(shown=True, unannounced="landed")
        return self._with(shown=shown, withdrawn=self.withdrawn or (self.shown and not shown))

    # What happens to it.

    def revise(self, turn_is_over: bool) -> Self:
        event = self.unannounced or ("changed" if self._was_shown else None)
        return self._with(
            late=turn_is_over, kept_held=False, fault_dismissed=False, unannounced=event
        )

    def announce(self) -> Self:
        return self._with(unannounced=None)

    def mark_used(self) -> Self:
        return self._with(used=True)

    def mark_applied(self, rows: Iterable[int], every_row: Iterable[int]) -> Self:
        applied = {*self.applied, *rows}
        used = self.used or applied.issuperset(every_row)
        return self._with(applied=tuple(sorted(applied)), used=used)

    def doubt(self) -> Self:
        return self._with(doubted=True)

    # How far its effects have got.

    def report(self, failures: list[str], pending: bool, left_to_the_gm: bool) -> Self:
        """Sets `progress` and `problems`, from what has become of its effects."""
        problems = (*failures, *([self.fault] if self.fault and not self.fault_dismissed else []))
        progress = "failed" if problems else "pending" if pending else "landed"
        return self._with(problems=problems, progress=progress, left_to_the_gm=left_to_the_gm)

    def fail(self, fault: str) -> Self:
        """Heft met a fault of its own. A blank `fault` says that it met none."""
        return self._with(fault=fault)

    def retry(self) -> Self:
        self._require_unfinished()
        return self._with(fault="", fault_dismissed=False)

    def give_up(self) -> Self:
        """The GM dismisses whatever has not landed."""
        self._require_unfinished()
        return self._with(fault_dismissed=bool(self.fault))

    def _require_unfinished(self) -> None:
        if self.stage == "void":
            raise Refused(VOID)
        if self.progress == "landed":
            raise Refused("Nothing of this attack is waiting to be retried or dismissed.")
