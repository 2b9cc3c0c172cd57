"""What a creature's own attacks do to its defence: the AC penalty, a fall, a charge, and
fighting defensively."""

from dataclasses import dataclass, replace

from heft.protocol.expiry import Expiry, find_combat
from heft.protocol.messages import Clock, Creature, TurnStamp
from heft.referee import history
from heft.referee.effects import EffectLog
from heft.referee.summary import Summary
from heft.referee.world import World
from heft.rules.d20 import Target

# How many of a creature's attacks back Heft looks for a fall, or for a period that is over.
MEMORY = 50


@dataclass(frozen=True)
class DefenceChanges:
    """What a creature's own attacks have done to its defence, until its next turn."""

    penalty: int = 0
    prone: bool = False
    charged: bool = False
    fighting_defensively: int = 0
    combat_expertise: int = 0


NO_CHANGES = DefenceChanges()


def defence_changes(summaries: list[Summary]) -> DefenceChanges:
    return DefenceChanges(
        penalty=min((one.penalty for one in summaries), default=0),
        prone=any(one.laid_prone for one in summaries),
        charged=any(one.charged for one in summaries),
        fighting_defensively=max((one.fighting_defensively for one in summaries), default=0),
        combat_expertise=max((one.combat_expertise for one in summaries), default=0),
    )


def with_unseen_changes(target: Target, changes: DefenceChanges) -> Target:
    """The target with those of the changes that no sheet shows."""
    unseen = changes.charged, changes.fighting_defensively, changes.combat_expertise
    if unseen == (target.charged, target.fighting_defensively, target.combat_expertise):
        return target
    return replace(
        target,
        charged=changes.charged,
        fighting_defensively=changes.fighting_defensively,
        combat_expertise=changes.combat_expertise,
    )


def with_changes(target: Target, seen: DefenceChanges, instead: DefenceChanges) -> Target:
    """The target as it would have stood, had its own attacks left it `instead`."""
    if instead == seen:
        return target
    return replace(
        with_unseen_changes(target, instead),
        penalty=target.penalty if instead.penalty == seen.penalty else instead.penalty,
        prone=target.prone if instead.prone == seen.prone else instead.prone,
    )


def defence_changes_before(
    world: World, creature: str, period: int | None, seq: int
) -> DefenceChanges:
    if period is None:
        return NO_CHANGES
    attacks = history.in_period(world, creature, period)
    return defence_changes([one for one in attacks if one.seq < seq])


def still_prone_from(world: World, creature: Creature) -> Summary | None:
    """The attack whose fall the creature has not yet got up from."""
    if creature.prone is None:
        return None
    fall = next((one for one in history.latest(world, creature.uuid, MEMORY) if one.fell), None)
    receipt = EffectLog(world.ledger.effects.of(fall.seq)).landed("prone") if fall else None
    return fall if receipt and receipt.mark == creature.prone else None


def period_during(world: World, creature: str, turn: TurnStamp | None) -> int | None:
    """The period that a creature was in during a turn which may be long over."""
    combat = find_combat(world.state.clock, turn.combat) if turn else None
    if turn is None or combat is None:
        return world.period_of(creature)
    then = Clock(
        combats=(combat.model_copy(update={"round": turn.round, "current": turn.current}),)
    )
    for one in history.latest(world, creature, MEMORY):
        if defence_changes([one]) != NO_CHANGES:
            expiry = Expiry.model_validate_json(world.ledger.worlds.period(one.period).expiry)
            if expiry.combat == combat.id and not expiry.passed(then):
                return one.period
    return None
