"""What each creature may declare before a roll, in the form that every browser is sent."""

import json
from collections import Counter, defaultdict

from heft.protocol.answers import PublishedOptions
from heft.referee.world import World


def refresh(world: World) -> bool:
    """Works out anew the options of the creatures that have changed. True if any now differ."""
    differ = False
    while world.outdated_options:
        uuid = world.outdated_options.pop()
        before = world.options.pop(uuid, None)
        if uuid in world.creatures:
            world.options[uuid] = _options_of(world, uuid)
        differ |= world.options.get(uuid) != before
    return differ


def _options_of(world: World, uuid: str) -> str:
    try:
        return json.dumps(world.game.declaration_options(world, world.creatures[uuid]) or {})
    except Exception:
        # The roster page tells the GM of a sheet that cannot be read.
        return "{}"


def to_publish(world: World) -> PublishedOptions:
    """Everyone's options. Those that most of an actor's unlinked tokens share are given once."""
    in_order = [(world.creatures[uuid], options) for uuid, options in sorted(world.options.items())]
    by_actor: dict[str, Counter[str]] = defaultdict(Counter)
    for creature, options in in_order:
        if creature.uuid != creature.actor:
            by_actor[creature.actor][options] += 1
    usual = {actor: tokens.most_common(1)[0][0] for actor, tokens in by_actor.items()}
    others = {
        creature.uuid: options
        for creature, options in in_order
        if creature.uuid == creature.actor or options != usual[creature.actor]
    }
    distinct = dict.fromkeys((*usual.values(), *others.values()))
    numbers = {options: number for number, options in enumerate(distinct)}
    return PublishedOptions(
        options=tuple(map(json.loads, distinct)),
        tokens={actor: numbers[options] for actor, options in usual.items()},
        creatures={uuid: numbers[options] for uuid, options in others.items()},
    )
