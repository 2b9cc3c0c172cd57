"""A target as the odds take it, and what a routine's earlier hits have worn away of it."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from heft.rules.d20 import Target
from heft.rules.defences import Pool
from heft.rules.health import Health
from heft.rules.landing import Landing
from heft.rules.settings import Edition
from heft.rules.thresholds import thresholds

# More than any sheet's hit points and temporary hit points together.
_ANY_DAMAGE = range(1 << 22)

StoredAnswers = tuple[tuple[str, str], ...]
"""The GM's answers as pairs, which unlike a mapping can be the key of a cache."""


class Wear(NamedTuple):
    """What hits have done to a target, as in `TargetSoFar`, apart from the total that landed."""

    drained: tuple[Pool, ...] = ()
    clustered: int = 0
    regeneration_stopped: bool = False
    any_nonlethal: bool = False

    @classmethod
    def of(cls, landing: Landing) -> "Wear":
        any_nonlethal = landing.nonlethal > 0
        return cls(landing.drained, landing.clustered, landing.stops_regeneration, any_nonlethal)

    def plus(self, more: "Wear") -> "Wear":
        if more == UNWORN:
            return self
        points = {pool.id: pool.points for pool in self.drained}
        for pool in more.drained:
            points[pool.id] = points.get(pool.id, 0) + pool.points
        return Wear(
            tuple(Pool(*each) for each in sorted(points.items())),
            self.clustered + more.clustered,
            self.regeneration_stopped or more.regeneration_stopped,
            self.any_nonlethal or more.any_nonlethal,
        )

    @property
    def of_defences(self) -> "Wear":
        """Only what changes how much a later hit lands."""
        return Wear(self.drained, self.clustered)


UNWORN = Wear()


@dataclass(frozen=True)
class Opponent:
    """Without `health`, there is no chance to bring it down. `answers` has the attacker's too."""

    target: Target
    health: Health | None = None
    answers: StoredAnswers = ()

    def damage_to_drop(self, edition: Edition, wear: Wear = UNWORN) -> int | None:
        """The least total that leaves it down: 0 if it is already, and None if none does."""
        if (health := self.health) is None:
            return None
        limits = thresholds(edition, self.target.defences, wear.regeneration_stopped)
        # One nonlethal point makes the total count against being knocked out, as any more would.
        nonlethal = int(wear.any_nonlethal)
        least = bisect_left(
            _ANY_DAMAGE,
            True,
            lo=nonlethal,
            key=lambda total: limits.is_down(health.after(total - nonlethal, nonlethal)),
        )
        return least if least in _ANY_DAMAGE else None
