"""Base Damage: the quality of the attack roll replaces the weapon's dice."""

from heft.rules.d20 import Attack
from heft.rules.settings import CritRule, D20Rules


def covers(rules: D20Rules, attack: Attack) -> bool:
    """Whether this attack's dice are replaced. Those of ability damage never are.

    A spell follows `spells` alone, and one that deals a fixed amount has no dice to replace.
    """
    if attack.weapon.spell:
        wanted = rules.spells == "base" and any(dice.sides > 1 for dice in attack.damage.dice)
    else:
        wanted = rules.base_damage
    return wanted and attack.damage.takes_hit_points


def base(maximum: int) -> int:
    return max(1, maximum // 2)


def weapon_damage(maximum: int, margin: int) -> int:
    """An ordinary hit: the base plus the margin, capped at the dice's maximum."""
    return min(base(maximum) + margin, maximum)


def threat_is_critical(rule: CritRule, maximum: int, margin: int) -> bool:
    return rule == "open" or base(maximum) + margin >= maximum


def critical_damage(rule: CritRule, maximum: int, margin: int, multiplier: int) -> int:
    match rule:
        case "gated":
            return maximum * multiplier
        case "open":
            return weapon_damage(maximum, margin) * multiplier
        case "overflow":
            # Only a critical that the GM declares can fall short of the maximum.
            return min(max(base(maximum) + margin, maximum), maximum * multiplier)
