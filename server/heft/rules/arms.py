"""What a weapon gains from the creature that wields it."""

from dataclasses import replace

from heft.rules.d20 import Target
from heft.rules.defences import Weapon, wielded


def armed(
    weapon: Weapon, wielder: Target, ranged: bool, full_attack: bool, focused: bool = True
) -> Weapon:
    """The weapon as a landing takes it, with the wielder's subtypes and feats.

    `wielder` is the attacker's own sheet. `focused`: it has Weapon Focus with this weapon.
    """
    if weapon.spell:
        return weapon.also("incorporeal") if wielder.incorporeal else weapon
    weapon, traits = wielded(weapon, wielder.defences), wielder.traits
    if ranged:
        clustered = full_attack and traits.has("clustered_shots")
        weapon = replace(weapon, ranged=True, clustered=weapon.clustered or clustered)
    if focused and traits.has("greater_penetrating_strike"):
        return replace(weapon, penetrating=2)
    if focused and traits.has("penetrating_strike"):
        return replace(weapon, penetrating=1)
    return weapon
