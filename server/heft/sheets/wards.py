"""Spells whose damage reduction wears away, and which their buffs do not put on the sheet."""

from dataclasses import replace

from heft.rules.defences import Defences, Pool, Reduction

STONESKIN = Reduction(10, (("adamantine",),), uncounted="Stoneskin")
PROTECTION_FROM_ARROWS = Reduction(
    10, (("magic",),), ranged_only=True, uncounted="Protection from Arrows"
)


def ward(spell: Reduction, pool: Pool | None = None) -> Defences:
    """The defences that one of these spells gives. `pool` holds its buff's points, if any."""
    if pool is None or pool.points < 1:
        return Defences(reductions=(spell,))
    return Defences(reductions=(replace(spell, pool=pool.id, uncounted=""),), pools=(pool,))
