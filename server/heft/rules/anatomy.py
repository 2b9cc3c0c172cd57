"""Which creatures are immune to criticals, precision damage and flanking."""

from dataclasses import replace

from heft.rules.d20 import Attack, Target
from heft.rules.settings import Edition

NO_CRITICALS: dict[Edition, frozenset[str]] = {
    "pathfinder": frozenset({"aeon", "elemental", "ooze", "swarm"}),
    "3.5": frozenset({"construct", "elemental", "ooze", "plant", "swarm", "undead"}),
}
NO_PRECISION = frozenset({"elemental", "ooze"})
NO_FLANKS = frozenset({"elemental", "ooze", "swarm"})


def with_anatomy(edition: Edition, target: Target) -> Target:
    """The target with the immunities that its `defences` list, or that its type gives."""
    traits, types, immune = target.traits, target.defences.types, target.defences.immune
    if not NO_FLANKS.isdisjoint(types):
        traits = replace(traits, abilities=traits.abilities | {"all_around_vision"})
    no_criticals = "critical" in immune or not NO_CRITICALS[edition].isdisjoint(types)
    no_precision = "precision" in immune or not NO_PRECISION.isdisjoint(types)
    return replace(
        target,
        traits=traits,
        crit_immune=target.crit_immune or no_criticals,
        precision_immune=target.precision_immune or no_precision,
    )


def immune_to_criticals(edition: Edition, attack: Attack, target: Target) -> bool:
    return target.crit_immune or _has_no_body(edition, attack, target)


def immune_to_precision(edition: Edition, attack: Attack, target: Target) -> bool:
    """In 3.5 this follows from immunity to criticals. Pathfinder keeps the two apart."""
    follows = edition == "3.5" and target.crit_immune
    return target.precision_immune or follows or _has_no_body(edition, attack, target)


def _has_no_body(edition: Edition, attack: Attack, target: Target) -> bool:
    return target.incorporeal and not (edition == "pathfinder" and attack.ghost_touch)
