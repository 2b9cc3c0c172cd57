"""One casting of a Pathfinder spell, or one use of a wand or a feature that attacks as one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from heft.rules.d20 import Attack, Damage
from heft.rules.damage_types import ENERGIES
from heft.rules.spells import Spell, as_spell
from heft.sheets.d20 import Swing, Use
from heft.sheets.raw import HandBack
from heft.sheets.spells import LeftAlone, check_damage, check_text, is_resistible, read_save
from heft.sheets.systems.pf1.compendium import english_name
from heft.sheets.systems.pf1.parts import RawRoll, read_damage
from heft.sheets.systems.pf1.stamp import RawActionUse, RawCasting
from heft.sheets.terms import RawTerm
from heft.sheets.vocabulary import damage_types, squashed

SPELL_ACTIONS = {"msak": False, "rsak": True}  # and whether each is ranged

# A wand or a scroll keeps its spell's printed lines only at the head of its description.
_RESISTANCE_LINE = re.compile(r"Spell Resistance (yes|no)\b")
_ATTACK_ROLL = re.compile(r"\b(?:ranged|melee) attack|attack roll", re.IGNORECASE)
_MAXIMIZE = re.compile("maximi[sz]", re.IGNORECASE)


def read_casting(use: RawActionUse, casting: RawCasting) -> Use:
    """Raises LeftAlone unless its data and its text agree on what it deals."""
    spell = _spell(use, casting)
    rays = tuple(_ray(use, casting, spell, index) for index in range(len(use.rows)))
    charge = use.charge and not SPELL_ACTIONS[use.action_type]
    return Use(use.weapon, rays, charge=charge, routine=use.routine, spell=spell)


def _is_named(use: RawActionUse, spell: str) -> bool:
    """Whether it is this spell, or a wand or a scroll of it."""
    return squashed(spell) in squashed(english_name(use.item) if use.item else use.weapon)


def _spell(use: RawActionUse, casting: RawCasting) -> Spell:
    if casting.failed or casting.needs_concentration:
        raise LeftAlone("This spell may have been lost as it was cast.")
    save = read_save(casting.save_line, casting.save_type, casting.dc, casting.text)
    # Acid arrow's roll is the hit's own damage. That of later rounds is the GM's to apply.
    if not save and casting.duration not in ("", "inst") and not _is_named(use, "Acid Arrow"):
        raise LeftAlone("This spell may go on dealing damage.")
    types = [key for roll in use.rows[0].damage[:1] for key in roll.keys]
    is_necromancy = casting.school == "nec" and "positive" not in types
    living_only = is_necromancy or "living" in casting.target.casefold()
    return Spell(save, _is_resistible(casting), casting.caster_level or None, living_only)


def _is_resistible(casting: RawCasting) -> bool:
    if casting.allows_resistance is not None:
        return casting.allows_resistance
    if casting.ability_type in ("ex", "su"):
        return False
    line = _RESISTANCE_LINE.search(casting.text)
    return is_resistible(line[1] if line else "")


def _ray(use: RawActionUse, casting: RawCasting, spell: Spell, index: int) -> Swing:
    """One attack roll of a spell, which may also be a touch."""
    row, ranged = use.rows[index], SPELL_ACTIONS[use.action_type]
    if row.attack is None:
        raise LeftAlone("A spell has no second arrow.")
    if use.critical(row)[1] > 2:
        raise LeftAlone("This spell has a critical multiplier of its own.")
    try:
        damage, repeats = read_damage(row.damage, row.critical, use.formula, use.nonlethal)
    except HandBack as reason:
        raise LeftAlone(str(reason)) from reason
    if not use.touch:
        _check_attack_roll(use, casting, damage)
    attack = Attack(
        roll=row.attack.read(),
        damage=_spell_damage(casting, spell, row.damage, damage),
        confirmation=row.confirmation.read() if row.confirmation else None,
        kind="ranged" if ranged else "melee",
        ranged=ranged,
        touch=use.touch,
        flanking=use.flanking and not ranged,
        struck_image=row.struck_image,
    )
    return Swing(index, row.label, as_spell(attack), repeats)


def _check_attack_roll(use: RawActionUse, casting: RawCasting, damage: Damage) -> None:
    """Raises LeftAlone unless a spell that is no touch attack really has an attack roll.

    The compendium gives magic missile one, as a way to roll each missile's damage.
    """
    if _is_named(use, "Magic Missile") or (casting.text and not _ATTACK_ROLL.search(casting.text)):
        raise LeftAlone("This spell may need no attack roll.")
    if set(damage.types).isdisjoint(ENERGIES):
        raise LeftAlone("This spell strikes as a weapon does, so damage reduction may count.")


def _spell_damage(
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
