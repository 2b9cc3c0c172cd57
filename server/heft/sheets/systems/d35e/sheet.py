"""A creature's sheet."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.body import Size
from heft.rules.d20 import Target
from heft.rules.defences import Defences
from heft.rules.dice import Dice
from heft.rules.reach import natural_reach
from heft.sheets.d20 import (
    RawSheet,
    Sheet,
)
from heft.sheets.raw import Amount, Name, Names
from heft.sheets.systems.d35e.parts import Count
from heft.sheets.systems.d35e.routines import FullAttack, Weapon, routines
from heft.sheets.traits import abilities_named, read_traits
from heft.sheets.weights import weigh

NO_CRITICALS = frozenset({"construct", "elemental", "ooze", "plant", "undead"})
NO_NONLETHAL = frozenset({"construct", "undead"})
# The system's stock buffs for these spells change no size, or set Small whoever bears them.
SIZE_SPELLS = {
    "enlarge person": 1,
    "righteous might": 1,
    "animal growth": 1,
    "reduce person": -1,
    "reduce animal": -1,
}


class _Sheet(RawSheet):
    size: Size
    shapechanged: bool = False
    buffs: Names = ()
    reach: Name | float = ""
    reach_weapon: bool = False
    creature_type: Name = ""
    subtypes: Name = ""
    immunities: Name = ""
    incorporeal: bool = False
    fortification: Amount = 0
    concealment: Amount = 0
    sneak_dice: Count = 0
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=100)] = ()
    full_attacks: Annotated[tuple[FullAttack, ...], Field(max_length=100)] = ()


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = _Sheet.model_validate(raw)
    build = sheet.build(sheet.size, sheet.shapechanged)
    build = replace(build, spell_steps=_spell_steps(sheet.buffs))
    immune = sheet.immunities.casefold()
    by_kind = sheet.creature_type in NO_CRITICALS or "swarm" in sheet.subtypes.casefold()
    target = Target(
        sheet.ac,
        sheet.touch_ac,
        sheet.flat_footed_ac,
        crit_immune=by_kind or "crit" in immune,
        nonlethal_immune=sheet.creature_type in NO_NONLETHAL or "nonlethal" in immune,
        # The system spells a type's immunity as full fortification. Kept, it would overrule the GM.
        fortification=0 if by_kind else _percent(sheet.fortification),
        miss_chance=_percent(sheet.concealment),
        defences=Defences(types=("incorporeal",) if sheet.incorporeal else ()),
        traits=read_traits((), abilities_named(feat.name for feat in sheet.feats)),
    )
    stated = re.match(r"\s*([0-9]{1,4})", str(sheet.reach))
    reach = int(stated[1]) if stated else natural_reach(sheet.size, weigh(build).legs > 2)
    return replace(
        sheet.read("3.5", build, target, reach * 2 if sheet.reach_weapon else reach),
        sneak=Dice(sheet.sneak_dice, 6) if sheet.sneak_dice else None,
        routines=routines(sheet.weapons, sheet.full_attacks),
    )


def _spell_steps(buffs: Names) -> int | None:
    """Spells of one kind do not stack, and the two kinds cancel out."""
    names = "\n".join(buffs).casefold()
    found = {steps for spell, steps in SIZE_SPELLS.items() if spell in names}
    return sum(found) if found else None


def _percent(value: float) -> int:
    return max(0, min(100, int(value)))
