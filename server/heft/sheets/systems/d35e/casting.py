"""A cast spell with an attack roll: whether its roll can be trusted, and its rays if so."""

import math
import re
from dataclasses import replace

from heft.rules.d20 import Attack, Damage
from heft.rules.damage_types import ALIGNMENTS, KNOWN
from heft.rules.defences import Weapon
from heft.rules.dice import Dice
from heft.rules.spells import Spell, as_spell
from heft.sheets.d20 import Swing, Use
from heft.sheets.raw import HandBack
from heft.sheets.spells import LeftAlone, check_damage, check_text, read_save
from heft.sheets.systems.d35e.cards import RawRow, RawSpell, RawUse
from heft.sheets.systems.d35e.damage import read_damage
from heft.sheets.systems.d35e.parts import Parts, RawPart, weapon_dice
from heft.sheets.systems.d35e.stock import ATTACK_SPELLS, AttackSpell
from heft.sheets.vocabulary import words

EMPOWERED = 1.5
_MADE_FROM = re.compile(r"^(wand|scroll|potion|dorje|tattoo|power stone) of ", re.IGNORECASE)
# A wand keeps its spell's text, but not its duration, its range or its box for touch AC.
_TOUCH = re.compile(r"\btouch\sattack|\btouched\b", re.IGNORECASE)
_NOT_JUST_ITS_DICE = re.compile(
    r"\b(another|each|every|following|next|per) round\b|\binstead takes\b|\bto less than 1\b",
    re.IGNORECASE,
)
_AUGMENTATION = re.compile(r"@(useAmount|augmentation|(additionalP|p)owerPointsUsed)")


def read_casting(use: RawUse, spell: RawSpell) -> Use:
    """Raises LeftAlone unless the roll is plainly what the spell deals to the creature it hits."""
    known = ATTACK_SPELLS.find(
        spell.item.model_copy(update={"name": _MADE_FROM.sub("", spell.item.name)})
    )
    own = use.rows[0].damage[0]
    types = ("positive",) if known == "undead_only" else _types(own)
    save = read_save(spell.save_line, spell.save_type, spell.dc, spell.text)
    if spell.area or spell.template not in ("", "ray"):
        raise LeftAlone("This spell has an area.")
    if not (use.touch or spell.range == "touch" or known == "touch" or _TOUCH.search(spell.text)):
        raise LeftAlone("Nothing says that this spell makes a touch attack.")
    if (spell.alternative and not save) or _deals_other_damage(spell, known, own):
        raise LeftAlone("This spell's roll is not all that decides its damage.")
    swings = tuple(_ray(use, spell, types, index, row) for index, row in enumerate(use.rows))
    check_damage(swings[0].attack.damage)
    check_text(spell.text, swings[0].attack.damage, save)
    necromancy = spell.school == "nec" and "positive" not in types
    casting = Spell(
        save=save,
        # The system copies the box to a consumable, and to no other item for certain.
        resistible=spell.resistible or spell.item_type not in ("spell", "consumable"),
        caster_level=spell.caster_level,
        living_only=necromancy or "living" in words(spell.target),
    )
    return Use(use.weapon, swings, spell=casting)


def _types(own: RawPart) -> tuple[str, ...]:
    if not (own.type or own.label) or not KNOWN.issuperset(own.types):
        raise LeftAlone("Heft cannot tell what kind of damage this spell deals.")
    return own.types or ("untyped_energy",)


def _deals_other_damage(spell: RawSpell, known: AttackSpell | None, own: RawPart) -> bool:
    """Whether it deals more later, or deals something else now than its formula says."""
    if known == "burns_on":
        return False
    return bool(
        known == "not_just_its_dice"
        or spell.duration not in ("", "inst")
        or _NOT_JUST_ITS_DICE.search(spell.text)
        or (spell.augmented > 0 and not _AUGMENTATION.search(own.base))
    )


def _ray(use: RawUse, spell: RawSpell, types: tuple[str, ...], index: int, row: RawRow) -> Swing:
    damage = replace(_damage(use, spell, row.damage), types=types)
    if row.critical:
        damage = replace(
            damage, rolled_critical=_doubled(damage, _damage(use, spell, row.critical))
        )
    roll, confirmation = row.d20s()
    attack = Attack(
        roll=roll,
        damage=damage,
        confirmation=confirmation,
        kind="ranged" if use.ranged else "melee",
        ranged=use.ranged,
        touch=True,
        weapon=Weapon().also(*(key for key in words(spell.descriptors) if key in ALIGNMENTS)),
        flanking=use.flanking and not use.ranged,
        by_dexterity=use.attack_ability == "dex",
    )
    return Swing(index, row.label, as_spell(attack))


def _doubled(ordinary: Damage, critical: Damage) -> int | None:
    """The spell's damage rolled twice. None leaves the rules to double the ordinary roll.

    The system doubles a flat bonus only if told to, and no dice that go by caster level.
    """
    dice_shown = critical.rolled - critical.bonus
    if critical.maximum == ordinary.maximum:
        return ordinary.rolled + dice_shown + ordinary.bonus
    if critical.maximum == 2 * ordinary.maximum:
        return dice_shown + 2 * ordinary.bonus
    return None


def _damage(use: RawUse, spell: RawSpell, parts: Parts) -> Damage:
    own = parts[0]
    empowered = "empowered" in spell.metamagic
    maximized = not {"maximized", "intensified"}.isdisjoint(spell.metamagic)
    # The system applies either feat to precision damage too, and empowers the maximum, not a roll.
    if (empowered and maximized) or (
        (empowered or maximized) and any(part.is_precision for part in parts)
    ):
        raise LeftAlone("The system misapplies this spell's metamagic.")
    total = math.floor(own.total)
    if total < 1:
        raise LeftAlone("This spell's formula gives no damage.")
    if not own.thrown:
        return read_damage(use, parts, (), 0, total)
    if not empowered:
        dice, rolled, tail = _own_dice(own)
        return read_damage(use, parts, (dice,), rolled, tail)
    if len(own.thrown) > 1:
        raise LeftAlone("Heft cannot tell this empowered spell's dice.")
    plain = {"formula": own.formula.partition("*")[2], "total": own.total / EMPOWERED}
    dice, _, tail = _own_dice(own.model_copy(update=plain))
    tail = math.floor(tail * EMPOWERED)
    return read_damage(use, parts, _half_again(dice), total - tail, tail)


def _own_dice(own: RawPart) -> tuple[Dice, int, int]:
    try:
        return weapon_dice(own)
    except HandBack as reason:
        raise LeftAlone(str(reason)) from reason


def _half_again(dice: Dice) -> tuple[Dice, ...]:
    """Dice whose maximum is that of these when empowered: 6d6 for 4d6, and 7d6 + 1d3 for 5d6."""
    whole, half = divmod(3 * dice.count, 2)
    spare = half * dice.sides // 2
    return (Dice(whole, dice.sides), *([Dice(1, spare)] if spare else []))
