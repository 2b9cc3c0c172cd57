"""Whom a Pathfinder smite works on."""

from heft.rules.traits import Traits


def works_on(smiter: Traits, evil: bool | None, good: bool | None) -> bool:
    """Where the target's sheet does not say what it is, the smiter's word holds."""
    is_foe = good if smiter.has("smite_good") else evil
    return is_foe is not False
