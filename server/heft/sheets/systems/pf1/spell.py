"""A Pathfinder spell's own facts, and whether Heft can be sure of what it deals."""

import re
from collections.abc import Sequence
from dataclasses import replace

from heft.rules.d20 import Damage
from heft.rules.damage_types import ENERGIES
from heft.rules.spells import Spell
from heft.sheets.raw import Name, Number, Raw
from heft.sheets.spells import (
    LeftAlone,
    SpellText,
    check_damage,
    check_text,
    is_resistible,
    read_save,
)
from heft.sheets.systems.pf1.parts import RawRoll
from heft.sheets.terms import RawTerm
from heft.sheets.vocabulary import damage_types, squashed

# A wand or a scroll keeps its spell's printed lines only at the head of its description.
_RESISTANCE_LINE = re.compile(r"Spell Resistance (yes|no)\b")
_ATTACK_ROLL = re.compile(r"\b(?:ranged|melee) attack|attack roll", re.IGNORECASE)
_MAXIMIZE = re.compile("maximi[sz]", re.IGNORECASE)


class RawCasting(Raw):
    """`text` is its description and notes. `target` and `save_line` are its printed lines.

    school, duration: ids, such as "nec" and "round".
    allows_resistance: a spell's own box. Other items have none.
    ability_type: a feature's: "ex", "su" or "sp".
    failed: the system's roll for arcane spell failure has lost the spell.
    needs_concentration: the card has a button for a check that is still to be rolled.
    """

    text: SpellText = ""
    allows_resistance: bool | None = None
    ability_type: Name = ""
    school: Name = ""
    target: Name = ""
    caster_level: Number = 0
    save_type: Name = ""
    save_line: Name = ""
    dc: Number = 0
    duration: Name = ""
    failed: bool = False
    needs_concentration: bool = False
    maximized: bool = False

    def read(self, types: Sequence[str]) -> Spell:
        """`types` are those of its damage."""
        if self.failed or self.needs_concentration:
            raise LeftAlone("This spell may have been lost as it was cast.")
        save = read_save(self.save_line, self.save_type, self.dc, self.text)
        if not save and self.duration not in ("", "inst"):
            raise LeftAlone("This spell may go on dealing damage.")
        is_necromancy = self.school == "nec" and "positive" not in types
        living_only = is_necromancy or "living" in self.target.casefold()
        return Spell(save, self._is_resistible(), self.caster_level or None, living_only)

    def _is_resistible(self) -> bool:
        if self.allows_resistance is not None:
            return self.allows_resistance
        if self.ability_type in ("ex", "su"):
            return False
        line = _RESISTANCE_LINE.search(self.text)
        return is_resistible(line[1] if line else "")


def check_attack_roll(casting: RawCasting, name: str, damage: Damage) -> None:
    """Raises LeftAlone unless a spell that is no touch attack really has an attack roll.

    The compendium gives magic missile one, as a way to roll each missile's damage.
    """
    if "magicmissile" in squashed(name) or (casting.text and not _ATTACK_ROLL.search(casting.text)):
        raise LeftAlone("This spell may need no attack roll.")
    if casting.text and not set(damage.types) & set(ENERGIES):
        raise LeftAlone("This spell strikes as a weapon does, so damage reduction may count.")


def spell_damage(
    casting: RawCasting, spell: Spell, rolls: Sequence[RawRoll], damage: Damage
) -> Damage:
    """One ray's `damage`, read from `rolls`, as a spell's. Raises LeftAlone if in doubt."""
    if all(dice.sides == 1 for dice in damage.dice):
        raise LeftAlone("This spell rolls no dice.")
    if casting.maximized or any(map(_is_maximized, rolls)):
        raise LeftAlone("A maximized spell's dice are not rolled.")
    # Half of a hellfire ray is "unholy", which has no key of its own.
    kinds = {damage_types(name) for name in rolls[0].types} - {("nonlethal",)}
    if len(kinds) > 1 and () in kinds:
        raise LeftAlone("This spell's damage is of several kinds at once.")
    check_damage(damage)
    check_text(casting.text, damage, spell.save)
    return damage if damage.types else replace(damage, types=("untyped_energy",))


def _is_maximized(roll: RawRoll) -> bool:
    """People enter the feat as a conditional of that name, or as dice with a minimum: 4d6min6."""
    dice = (one for term in roll.terms if isinstance(term, RawTerm) for one in term.dice)
    at_maximum = any(f"min{one.faces}" in one.modifiers for one in dice)
    return at_maximum or any(map(_MAXIMIZE.search, (roll.name, *roll.flavors)))
