"""A Pathfinder creature's sheet."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.body import SIZES
from heft.rules.d20 import Target
from heft.rules.reach import natural_reach
from heft.rules.settings import Edition
from heft.sheets.d20 import Sheet
from heft.sheets.forms import form_buff
from heft.sheets.planned import routines
from heft.sheets.raw import Name, Number
from heft.sheets.systems.pf1.defences import RawDefences, read_defences
from heft.sheets.systems.pf1.planned import RawListedWeapon
from heft.sheets.systems.pf1.traits import RawTraits

EDITION: Edition = "pathfinder"
# True neutral is left out: it is what a sheet says until somebody chooses.
_ALIGNMENTS = ("lg", "ng", "cg", "ln", "cn", "le", "ne", "ce")
_EVIL = {key: key.endswith("e") for key in _ALIGNMENTS}
_GOOD = {key: key.endswith("g") for key in _ALIGNMENTS}


class _Sheet(RawTraits, RawDefences):
    size: Number
    alignment: Name = ""
    long: bool = False
    reach: Number | None = None
    too_near: Number = 0
    weapons: Annotated[tuple[RawListedWeapon, ...], Field(max_length=100)] = ()
    wounds_and_vigor: bool = False


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = _Sheet.model_validate(raw)
    size = SIZES[max(0, min(sheet.size, len(SIZES) - 1))]
    # An imported monster's "Regeneration 2 (chaotic)" can be filed as a feat.
    features = (*sheet.features, *sheet.feats)
    target = Target(
        sheet.ac,
        sheet.touch_ac,
        sheet.flat_footed_ac,
        miss_chance=sheet.miss_chance(),
        images=sheet.images(),
        traits=sheet.traits(),
        defences=read_defences(sheet, features, sheet.buffs, sheet.has("incorporeal")),
    )
    reach = natural_reach(size, sheet.long) if sheet.reach is None else sheet.reach
    return replace(
        sheet.read(EDITION, sheet.build(size, form_buff(sheet.buffs)), target, reach),
        buffs=tuple(buff.name for buff in sheet.buffs),
        too_near=sheet.too_near,
        sneak=sheet.sneak_dice(),
        routines=routines(tuple(weapon.read() for weapon in sheet.weapons)),
        evil="evil" in target.defences.types or _EVIL.get(sheet.alignment),
        good="good" in target.defences.types or _GOOD.get(sheet.alignment),
        unmodelled="plays with Wounds and Vigor" if sheet.wounds_and_vigor else None,
    )
