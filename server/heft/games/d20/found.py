"""The hit points and damage pools that a routine finds on a target.

The roster lags behind the table, and the table behind the hits that are planned, so neither alone
says what the next hit will meet.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast

from heft.games.d20.defenders import Defender
from heft.games.d20.fighters import readable_sheet
from heft.games.d20.settings import D20World
from heft.games.d20.stored import Found, StoredRoutine
from heft.protocol.effects import HitEffect
from heft.referee import earlier_harm, history
from heft.referee.effects import parse_effect
from heft.referee.record import Context, Step
from heft.referee.summary import Harm
from heft.rules.landing import TargetSoFar
from heft.sheets.d20 import Sheet


def _last_described(world: D20World, uuid: str) -> Sheet | None:
    return readable_sheet(world, world.reported.get(uuid) or world.creatures.get(uuid))


def expected(world: D20World, uuid: str, defender: Defender, seq: int, is_new: bool) -> Found:
    """What the hits of attack `seq` will meet, once those that are ahead of them have landed.

    One that `is_new` goes ahead of any backlog.
    """
    last = _last_described(world, uuid) or defender
    health, pools = last.health, last.target.defences.pools
    changes: list[tuple[HitEffect, int]] = []
    for hit, taken_back, after in world.hits_since_described.get(uuid, ()):
        health = after
        changes.append((hit, -1 if taken_back else 1))
    for payload, taken_back in world.ledger.effects.hits_ahead(
        world.id, uuid, seq, backlog=not is_new
    ):
        hit, sign = cast(HitEffect, parse_effect("hit", payload)), -1 if taken_back else 1
        health = health.after(sign * hit.lethal, sign * hit.nonlethal)
        changes.append((hit, sign))
    left = {pool.id: pool.points for pool in pools}
    for hit, sign in changes:
        for drain in hit.drains:
            left[drain.pool] = left.get(drain.pool, 0) - sign * drain.points
    lost = (
        replace(pool, points=pool.points - left.get(pool.id, 0))
        for pool in defender.target.defences.pools
    )
    return Found(
        health,
        tuple(pool for pool in lost if pool.points),
        last.dead and health.hp <= last.health.hp,
    )


def healed(record: StoredRoutine, uuid: str, context: Context) -> Harm | None:
    """What a target has regained since the routine struck it, up to the time that it went down."""
    world, log, defender = context.world, context.effect_log, record.present_defenders[uuid]
    limits = defender.thresholds(record.facts.rules.edition)
    own = (line for line in record.lines if line.target == uuid)
    went_down = any(line.down and line.progress == "landed" for line in own) or any(
        map(limits.is_down, earlier_harm.left_with(record, log, uuid))
    )
    hit, last = earlier_harm.first_hit(record, log, uuid), _last_described(world, uuid)
    if went_down or hit is None or last is None:
        return record.found[uuid].healed
    since = world.hits_since_described.get(uuid)
    return earlier_harm.healed_since(world, uuid, hit, since[-1][2] if since else last.health)


def at_first(record: StoredRoutine, uuid: str, context: Context, step: Step[Any]) -> TargetSoFar:
    """A target as the first attack of this routine meets it, with this step in force."""
    defender = record.present_defenders[uuid]
    found = record.found.get(uuid) or Found(defender.health)
    health = found.health
    if uuid in step.earlier_harm and uuid in record.earlier_harm:
        health = health.after(*step.earlier_harm[uuid])
    # Out of combat a turn is only a span of time, which may hold several full attacks.
    routine, in_combat = record.facts.routine, record.turn.in_combat
    same = (one for one in context.earlier if in_combat or (routine and one.routine == routine))
    clustered = sum(one.struck[uuid].clustered for one in same if uuid in one.struck)
    stopped = defender.target.defences.regeneration is not None and (
        found.dead or _regeneration_is_stopped(context.world, uuid, record.seq, record.open_periods)
    )
    return TargetSoFar(health, defender.max_hp, found.drained, clustered, stopped)


def _regeneration_is_stopped(
    world: D20World, uuid: str, seq: int, open_periods: Collection[int]
) -> bool:
    """Whether a hit has stopped it in the round before attack `seq`.

    That is a hit in a period which was still open, since a period lasts a round.
    """
    attacks = (
        one
        for period in open_periods
        for one in history.in_period(world, world.ledger.worlds.period(period).creature, period)
    )
    struck = (one.struck[uuid] for one in attacks if one.seq < seq and uuid in one.struck)
    return any(one.stopped_regeneration for one in struck)
