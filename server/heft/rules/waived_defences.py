"""Takes off a step of a landing that the GM has ruled out."""

from collections.abc import Collection
from dataclasses import replace

from heft.rules.blow import DefenceStep
from heft.rules.damage_types import ELEMENTS, ENERGIES, WEAPON, WEAPON_TYPES
from heft.rules.defences import Defences, Reduction, Weapon

_BODIES = {"incorporeal": "incorporeal", "swarm": "swarm", "tiny_swarm": "swarm"}


def waiver_of(step: DefenceStep) -> str | None:
    """The key under which the GM can waive this step, if it is a defence or gets past one."""
    if step.key == "reduction" and step.reduction:
        return _of_reduction(step.reduction)
    if step.key in ("immunity", "vulnerability", "halved", "resistance", "pool"):
        return f"{step.key}:{step.kind}" if step.kind in (WEAPON, *ENERGIES) else None
    return None if step.key in ("named", "overflow", "half_effect", "no_effect") else step.key


def _of_reduction(reduction: Reduction) -> str:
    bypass = " or ".join(" and ".join(group) for group in reduction.bypass)
    return f"reduction:{reduction.amount}/{bypass or '—'}"


def without_waived(
    defences: Defences, weapon: Weapon, waived: Collection[str]
) -> tuple[Defences, Weapon]:
    """The two as if no step in `waived` had been there.

    Waiving `bypassed` or `ignored` makes the damage reduction count after all.
    """

    def kept(key: str, kinds: Collection[str]) -> tuple[str, ...]:
        return tuple(
            k for k in kinds if f"{key}:{WEAPON if k in WEAPON_TYPES else k}" not in waived
        )

    # The fire and cold subtypes each give two defences, which are waived one by one.
    immune = {*defences.immune, *filter(defences.immune_to, ELEMENTS)}
    vulnerable = {*defences.vulnerable, *filter(defences.vulnerable_to, ELEMENTS)}
    reductions = (one for one in defences.reductions if _of_reduction(one) not in waived)
    defences = replace(
        defences,
        reductions=tuple(replace(r, bypass=()) if "bypassed" in waived else r for r in reductions),
        resistances=tuple(
            one
            for one in defences.resistances
            if f"{'pool' if one.amount is None else 'resistance'}:{one.energy}" not in waived
        ),
        immune=kept("immunity", sorted(immune)),
        vulnerable=kept("vulnerability", sorted(vulnerable)),
        halved=kept("halved", defences.halved),
        hardness=0 if "hardness" in waived else defences.hardness,
        regeneration=None if "regeneration" in waived else defences.regeneration,
        types=tuple(
            k for k in defences.types if k not in ELEMENTS and _BODIES.get(k) not in waived
        ),
    )
    return defences, replace(
        weapon,
        ignores_dr=weapon.ignores_dr and "ignored" not in waived,
        clustered=weapon.clustered and "clustered" not in waived,
        penetrating=0 if "penetrating" in waived else weapon.penetrating,
    )
