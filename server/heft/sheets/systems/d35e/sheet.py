"""A creature's sheet."""

import re
from dataclasses import replace
from typing import Any

from heft.rules.anatomy import NO_CRITICALS
from heft.rules.d20 import Target
from heft.rules.dice import Dice
from heft.rules.reach import natural_reach
from heft.rules.situational import fighting_defensively
from heft.rules.spells import SpellResistance
from heft.sheets.d20 import Sheet, read_spell_resistance
from heft.sheets.forms import form_buff
from heft.sheets.items import Catalogue, Items
from heft.sheets.systems.d35e import armour, traits
from heft.sheets.systems.d35e.defences import defences_of
from heft.sheets.systems.d35e.facts import Facts
from heft.sheets.systems.d35e.routines import routines
from heft.sheets.systems.d35e.stock import SIZE_SPELLS
from heft.sheets.weights import weigh

_SIZE_SPELLS = Catalogue(SIZE_SPELLS)


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = armour.with_printed_totals(Facts.model_validate(raw))
    build = sheet.build(sheet.size, sheet.shape or form_buff(sheet.buffs))
    polymorphed = build.polymorphed or sheet.shapechanged
    build = replace(build, polymorphed=polymorphed, spell_steps=_spell_steps(sheet.buffs))
    defences = defences_of(sheet)
    by_kind = not NO_CRITICALS["3.5"].isdisjoint(defences.types)
    miss_chance, against_missiles = traits.miss_chances(sheet)
    target = Target(
        sheet.ac,
        sheet.touch_ac,
        sheet.flat_footed_ac,
        # The system spells a type's immunity as full fortification. Kept, it would overrule the GM.
        fortification=0 if by_kind else traits.percent(sheet.fortification),
        miss_chance=miss_chance,
        missile_miss_chance=against_missiles,
        defences=defences,
        traits=traits.traits_of(sheet),
    )
    stated = re.match(r"\s*([0-9]{1,4})", str(sheet.reach))
    reach = int(stated[1]) if stated else natural_reach(sheet.size, weigh(build).legs > 2)
    return replace(
        sheet.read("3.5", build, target, reach * 2 if sheet.reach_weapon else reach),
        too_near=reach if sheet.reach_weapon and not sheet.strikes_near else 0,
        buffs=tuple(buff.name for buff in sheet.buffs),
        sneak=Dice(sheet.sneak_dice, 6) if sheet.sneak_dice else None,
        routines=routines(sheet.weapons, sheet.full_attacks, sheet.has("prone")),
        situational=tuple(armour.bonuses(sheet)),
        counts_as=traits.counts_as(sheet),
        total_defence=2 * fighting_defensively(int(sheet.tumble)),
        unmodelled=armour.unreadable_bonus(sheet),
        spell_resistance=_resistance(sheet),
    )


def _resistance(sheet: Facts) -> SpellResistance:
    """With two kinds, the GM is shown both and picks the one that counts."""
    against_spells = read_spell_resistance(sheet.spell_resistance)
    if not sheet.power_resistance:
        return against_spells
    return f"{against_spells or 'none'}, power resistance {sheet.power_resistance:g}"


def _spell_steps(buffs: Items) -> int | None:
    """The sizes that its buffs add. Spells of one kind do not stack, and the two kinds cancel."""
    names = "\n".join(buff.original or buff.name for buff in buffs).casefold()
    found = _SIZE_SPELLS.keys_of(buffs).union(
        steps for steps, spells in SIZE_SPELLS.items() if any(s.casefold() in names for s in spells)
    )
    return sum(found) if found else None
