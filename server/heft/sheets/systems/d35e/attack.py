"""A rolled attack."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.d20 import Attack, Damage, Extra
from heft.rules.damage_types import ABILITIES, WEAPON_TYPES
from heft.rules.defences import Weapon
from heft.rules.dice import Dice
from heft.rules.situational import fighting_defensively
from heft.sheets.d20 import RawD20, Swing, Use
from heft.sheets.raw import MAX_ATTACKS, Amount, Name, Number, Raw
from heft.sheets.systems.d35e.arms import Ammunition, Arms, Bypass
from heft.sheets.systems.d35e.facts import ItemChanges
from heft.sheets.systems.d35e.parts import Count, Parts, RawPart, weapon_dice
from heft.sheets.systems.d35e.stock import BUFFS, SPELLS, STATUS_BUFFS

_Multiplier = Annotated[int, Field(ge=1, le=20)]
_ABILITY_NAMES = {ability[:3]: ability.capitalize() for ability in ABILITIES}


class _Row(Raw):
    """`buff_bonuses` are the buffs' shares of the attack roll."""

    label: Name = ""
    attack: RawD20
    threat: Number
    multiplier: _Multiplier
    confirmation: RawD20 | None = None
    buff_bonuses: ItemChanges = ()
    damage: Parts
    critical: Parts | None = None
    arrows: Annotated[tuple[Parts, ...], Field(max_length=MAX_ATTACKS)] = ()


class _Use(Raw):
    """`charge`, `flanking` and `defensive` are the dialog's boxes.

    ability: the one that adds to its damage, such as `str`. `attack_ability` adds to its roll.
    expertise: the points taken with Combat Expertise.
    routine: an id that the swings of one full-attack item share.
    tumble, grab: the attacker's ranks in Tumble, and the text of its Improved Grab.
    """

    weapon: Name
    ranged: bool = False
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    flanking: bool = False
    defensive: bool = False
    lance: bool = False
    brace: bool = False
    expertise: Annotated[int, Field(ge=0, le=100)] = 0
    ability: Name = ""
    attack_ability: Name = ""
    sneak_dice: Count = 0
    routine: Name = ""
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: Bypass = Field(default_factory=Bypass)
    arms: Arms = Field(default_factory=Arms)
    ammunition: Ammunition | None = None
    tumble: Amount = 0
    grab: Annotated[str, Field(max_length=1000)] | None = None


def _is_flat(part: RawPart, weapon: RawPart) -> bool:
    """Strength, enhancement and Power Attack: no dice, and no damage type of their own."""
    plain = not part.dice and not part.is_precision and not part.types_beside(weapon)
    return plain or part.total < 0


def _extra(use: _Use, part: RawPart, weapon: RawPart, amount: int) -> Extra:
    if part.is_precision:
        sneak_dice = [dice.read() for dice in part.thrown] == [Dice(use.sneak_dice, 6)]
        sneak = sneak_dice or "sneak" in part.label.casefold()
        name = "sneak attack" if sneak else part.name or "precision"
        return Extra(amount, name, precision=True, sneak=sneak)
    types = part.types_beside(weapon)
    own = [key.replace("_", " ") for key in types if key not in WEAPON_TYPES]
    return Extra(amount, part.name or " ".join(own) or "extra dice", types)


def _bonus_name(use: _Use, part: RawPart) -> str:
    """The system calls every ability's bonus just "Ability"."""
    return _ABILITY_NAMES.get(use.ability, part.name) if "@ablDamage" in part.base else part.name


def _damage(use: _Use, parts: Parts) -> Damage:
    weapon, *others = parts
    dice, rolled, tail = weapon_dice(weapon)
    flat = [part for part in others if _is_flat(part, weapon)]
    bonus = tail + math.floor(sum(part.total for part in flat))
    named = ((_bonus_name(use, part), math.floor(part.total)) for part in flat)
    extras = [Extra(sum(group.results)) for group in weapon.thrown[1:]]
    extras += [
        _extra(use, part, weapon, math.floor(part.total))
        for part in others
        if not _is_flat(part, weapon) and (part.thrown or part.total)
    ]
    # A merciful weapon's extra die is its ability at work, which makes the whole blow nonlethal.
    merciful = any("nonlethal" in e.types for e in extras) and "merciful" in use.arms.kinds
    return Damage(
        dice=(dice,),
        bonus=bonus,
        types=weapon.types,
        extras=tuple(extras),
        nonlethal=use.nonlethal or merciful or "nonlethal" in weapon.types,
        rolled=rolled + bonus,
        named_bonuses=tuple((name, amount) for name, amount in named if name and amount),
    )


def _added_dice(use: _Use, ordinary: Parts, critical: Parts) -> Iterator[tuple[Extra, bool]]:
    """The dice that the critical roll has more of, and whether the ordinary one had any of them.

    Parts are paired by formula: the critical list can be longer.
    """
    weapon, unpaired = ordinary[0], list(ordinary[1:])
    pairs = [(weapon, weapon.dice[1:], critical[0].dice[1:])]
    for part in critical[1:]:
        if twin := next((one for one in unpaired if one.base == part.base), None):
            unpaired.remove(twin)
            pairs.append((twin, twin.dice, part.dice))
    for part, fewer, more in pairs:
        for before, after in zip(fewer, more, strict=False):
            if after.number > before.number:
                extra = _extra(use, part, weapon, sum(after.results[before.number :]))
                yield replace(extra, critical_only=True), before.number > 0


def _unseen_bonus(row: _Row) -> int:
    """What an invisibility buff has put in the roll. The rules add it where it is due."""
    return sum(
        bonus.amount or 0
        for bonus in row.buff_bonuses
        if STATUS_BUFFS.find(bonus.item) == "invisible"
        or BUFFS.find(bonus.item) in ("invisibility", "greater_invisibility", "blink")
    )


def _swing(use: _Use, weapon: Weapon, index: int, row: _Row) -> Swing:
    damage, repeats = _damage(use, row.damage), []
    if row.critical:
        added = list(_added_dice(use, row.damage, row.critical))
        repeats = [extra for extra, repeated in added if repeated]
        bursts = (extra for extra, repeated in added if not repeated)
        critical = _damage(use, row.critical)
        # The system forgets to multiply some formulas. The rules then multiply the ordinary roll.
        rolled = critical.rolled if critical.maximum > damage.maximum else None
        damage = replace(damage, extras=(*damage.extras, *bursts), rolled_critical=rolled)
    unseen = _unseen_bonus(row)
    attack = Attack(
        roll=row.attack.read().plus(-unseen),
        damage=damage,
        further_arrows=tuple(_damage(use, arrow) for arrow in row.arrows),
        threat=row.threat,
        multiplier=row.multiplier,
        confirmation=row.confirmation.read().plus(-unseen) if row.confirmation else None,
        kind="ranged" if use.ranged else "melee",
        ranged=use.ranged,
        touch=use.touch,
        weapon=weapon,
        flanking=use.flanking and not use.ranged,
        seeking=use.ranged and "seeking" in use.arms.kinds,
        by_dexterity=use.attack_ability == "dex",
        rake=use.arms.is_rake,
    )
    return Swing(index, row.label, attack, tuple(repeats))


def read_attack(raw: dict[str, Any]) -> Use:
    use = _Use.model_validate(raw)
    arms, melee = use.arms, not use.ranged
    # The system gives a ticked buff to the first attack only, but the spell is on the weapon.
    fangs = [b.amount or 0 for b in use.rows[0].buff_bonuses if SPELLS.find(b.item) == "magic fang"]
    weapon = arms.read(use.bypass, use.ammunition, fangs)
    return Use(
        use.weapon,
        tuple(_swing(use, weapon, index, row) for index, row in enumerate(use.rows)),
        charge=use.charge and melee,
        full_attack=len(use.rows) > 1 or bool(use.routine),
        routine=use.routine,
        lance=melee and use.lance,
        brace=melee and use.brace,
        grab=melee and arms.grabs(use.grab),
        claw=melee and arms.is_claw,
        fighting_defensively=fighting_defensively(int(use.tumble)) if use.defensive else 0,
        combat_expertise=use.expertise if melee else 0,
    )
