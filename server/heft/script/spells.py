"""A request's spells: whether they may be given, and what may stop one that hits."""

from collections.abc import Sequence

from heft.rules.defences import Defences
from heft.rules.settings import D20Rules
from heft.rules.spells import Spell, obstacles
from heft.script.lines import BadRequest
from heft.script.requests import AttackFields, TargetFields
from heft.sheets.d20 import read_spell_resistance
from heft.sheets.spells import is_resistible, read_save


def check_spells(path: str, rules: D20Rules, attacks: Sequence[AttackFields]) -> None:
    """Raises BadRequest. `path` is the field that holds the attacks."""
    for index, fields in enumerate(attacks):
        if fields.spell and rules.spells == "system":
            raise BadRequest(f"{path}[{index}].spell: needs rules.spells to be 'rolled' or 'base'")
        if _spell(fields).save and not fields.spell:
            raise BadRequest(f"{path}[{index}].save: is only for an attack with spell")


def _spell(fields: AttackFields) -> Spell:
    return Spell(read_save(fields.save), is_resistible(fields.spell_resistance))


def what_may_stop(fields: AttackFields, target: TargetFields, defences: Defences) -> str:
    """In words for a note. Empty if nothing may, or if the attack is no spell."""
    if not fields.spell:
        return ""
    resistance = read_spell_resistance(target.spell_resistance)
    reasons = {
        "magic_immunity": "the target is immune to magic",
        "spell_resistance": f"the target has spell resistance {resistance}",
        "save": "the spell allows a saving throw",
    }
    return ", and ".join(reasons[one] for one in obstacles(_spell(fields), defences, resistance))
