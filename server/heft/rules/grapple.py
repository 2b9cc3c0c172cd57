"""Attacking in a D&D 3.5 grapple, from a roll that has Pathfinder's penalties instead."""

from heft.rules.d20 import Attack, Term
from heft.rules.traits import Traits

IN_A_GRAPPLE = -4
PATHFINDER_TO_HIT = -2
PATHFINDER_DEX_MOD = -2


def corrections(attacker: Traits, attack: Attack) -> tuple[Term, ...]:
    """What makes such a roll the printed one: −4, which a rake is spared, and no other penalty."""
    if "pathfinder_grapple" not in attacker.included:
        return ()
    in_the_roll = PATHFINDER_TO_HIT + (PATHFINDER_DEX_MOD if attack.by_dexterity else 0)
    given_back = Term("pathfinder_grapple", -in_the_roll)
    if attack.rake or not attacker.has("grappled"):
        return (given_back,)
    return given_back, Term("attacker_grappled", IN_A_GRAPPLE)
