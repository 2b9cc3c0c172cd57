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
    """Everyone's options. An actor stands for those of its tokens that are like it."""
    by_actor: dict[str, Counter[str]] = defaultdict(Counter)
    for uuid, options in sorted(world.options.items()):
        by_actor[world.creatures[uuid].actor][options] += 1
    usual = {
        actor: world.options.get(actor) or tokens.most_common(1)[0][0]
        for actor, tokens in by_actor.items()
    }
    unusual = {
        uuid: options
        for uuid, options in sorted(world.options.items())
        if options != usual[world.creatures[uuid].actor]
    }
    listed = {actor: options for actor, options in usual.items() if options != "{}"} | unusual
    numbers = {options: n for n, options in enumerate(dict.fromkeys(listed.values()))}
    return PublishedOptions(
        options=tuple(map(json.loads, numbers)),
        creatures={uuid: numbers[options] for uuid, options in listed.items()},
    )
