"""What a creature's own attacks do to its defence: the AC penalty, a fall and a charge."""

from dataclasses import dataclass, replace

from heft.referee import history
from heft.referee.record import Summary
from heft.referee.world import World
from heft.rules.d20 import Target


@dataclass(frozen=True)
class DefenceChanges:
    """What a creature's own attacks have done to its defence, until its next turn."""

    penalty: int = 0
    prone: bool = False
    charged: bool = False


def defence_changes(summaries: list[Summary]) -> DefenceChanges:
    return DefenceChanges(
        penalty=min((one.penalty for one in summaries), default=0),
        prone=any(one.laid_prone for one in summaries),
        charged=any(one.charged for one in summaries),
    )


def with_changes(target: Target, seen: DefenceChanges, instead: DefenceChanges) -> Target:
    """The target as it would have stood, had its own attacks left it `instead`."""
    if instead == seen:
        return target
    return replace(
        target,
        penalty=target.penalty if instead.penalty == seen.penalty else instead.penalty,
        prone=target.prone if instead.prone == seen.prone else instead.prone,
        charged=instead.charged,
    )


def defence_changes_before(world: World, creature: str, period: int, seq: int) -> DefenceChanges:
    attacks = history.in_period(world, creature, period)
    return defence_changes([one for one in attacks if one.seq < seq])
