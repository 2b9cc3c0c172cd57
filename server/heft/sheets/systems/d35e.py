"""D&D 3.5: the `D35E` system's raw facts, read into the rules' inputs."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.body import Size
from heft.rules.d20 import Attack, Damage, Extra, Target
from heft.rules.dice import Dice
from heft.rules.planned import PlannedRoutine
from heft.rules.reach import natural_reach
from heft.rules.settings import Edition
from heft.sheets import planned
from heft.sheets.d20 import (
    NO_MAXIMUM,
    NOT_ADDED,
    NOT_FIRST,
    RawD20,
    RawDice,
    RawSheet,
    Sheet,
    Swing,
    Use,
)
from heft.sheets.formula import MAX_DICE
from heft.sheets.raw import MAX_ATTACKS, Amount, HandBack, Name, Number, Raw
from heft.sheets.weights import weigh

GAME = "d20"
TITLE = "D&D 3.5"
EDITION: Edition = "3.5"

NO_CRITICALS = frozenset({"construct", "elemental", "ooze", "plant", "undead"})
NO_NONLETHAL = frozenset({"construct", "undead"})
REACH_THE_INCORPOREAL = frozenset({"energy-force", "energy-negative", "energy-positive"})
# The ability multiplier that leaves a natural attack's share of Strength to the rules.
AUTOMATIC = -1

_Count = Annotated[int, Field(ge=0, le=MAX_DICE)]
_Multiplier = Annotated[int, Field(ge=1, le=20)]


class _Dice(RawDice):
    results: Annotated[tuple[Number, ...], Field(max_length=MAX_DICE)]


class _Part(Raw):
    """One damage roll. `base` is the sheet's formula; `formula` has its data filled in."""

    formula: Annotated[str, Field(max_length=1000)]
    total: Amount
    dice: Annotated[tuple[_Dice, ...], Field(max_length=20)] = ()
    base: Name = ""
    label: Name = ""
    type: Name | None = None

    @property
    def thrown(self) -> list[_Dice]:
        """A burst weapon's ordinary roll holds no dice of the kind that a critical adds."""
        return [dice for dice in self.dice if dice.number]


_Parts = Annotated[tuple[_Part, ...], Field(min_length=1, max_length=100)]


class _Row(Raw):
    label: Name = ""
    attack: RawD20
    threat: Number
    multiplier: _Multiplier
    confirmation: RawD20 | None = None
    damage: _Parts
    critical: _Parts | None = None
    arrows: Annotated[tuple[_Parts, ...], Field(max_length=MAX_ATTACKS)] = ()


class _Bypass(Raw):
    enh: Number = 0
    incorporeal: bool = False
    material: dict[Name, bool | None] = Field(default_factory=dict, max_length=20)
    alignment: dict[Name, bool | None] = Field(default_factory=dict, max_length=20)


class _Use(Raw):
    weapon: Name
    ranged: bool = False
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    sneak_dice: _Count = 0
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: _Bypass = Field(default_factory=_Bypass)


class _Weapon(Raw):
    """`alone`: the creature has one natural attack."""

    id: Name
    name: Name
    natural: bool
    ranged: bool
    touch: bool
    to_hit: Annotated[tuple[Number, ...], Field(max_length=MAX_ATTACKS)]
    parts: _Parts
    bonuses: Annotated[tuple[Amount, ...], Field(max_length=20)]
    ability_mod: Number
    ability_share: Amount
    primary: bool
    alone: bool
    threat: Number
    keen: bool
    multiplier: Number


class _Repeated(Raw):
    id: Name
    count: Number


class _FullAttack(Raw):
    name: Name
    swings: Annotated[tuple[_Repeated, ...], Field(max_length=MAX_ATTACKS)]


class _Sheet(RawSheet):
    size: Size
    shapechanged: bool = False
    reach: Name | float = ""
    reach_weapon: bool = False
    creature_type: Name = ""
    subtypes: Name = ""
    immunities: Name = ""
    incorporeal: bool = False
    fortification: Amount = 0
    concealment: Amount = 0
    sneak_dice: _Count = 0
    weapons: Annotated[tuple[_Weapon, ...], Field(max_length=100)] = ()
    full_attacks: Annotated[tuple[_FullAttack, ...], Field(max_length=100)] = ()


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = _Sheet.model_validate(raw)
    build = sheet.build(sheet.size, sheet.shapechanged)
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
        incorporeal=sheet.incorporeal,
    )
    stated = re.match(r"\s*([0-9]{1,4})", str(sheet.reach))
    reach = int(stated[1]) if stated else natural_reach(sheet.size, weigh(build).legs > 2)
    return replace(
        sheet.read(build, target, reach * 2 if sheet.reach_weapon else reach),
        sneak=Dice(sheet.sneak_dice, 6) if sheet.sneak_dice else None,
        routines=_routines(sheet),
    )


def _percent(value: float) -> int:
    return max(0, min(100, int(value)))


def _routines(sheet: _Sheet) -> tuple[PlannedRoutine, ...]:
    """The sheet's full attacks, then each weapon by itself."""
    weapons = {weapon.id: read for weapon in sheet.weapons if (read := _planned(weapon))}
    found: tuple[PlannedRoutine, ...] = ()
    for full in sheet.full_attacks:
        ids = (one.id for one in full.swings for _ in range(min(one.count, MAX_ATTACKS)))
        found += planned.routine(full.name, (weapons[one] for one in ids if one in weapons))
    if not found:
        return planned.routines(tuple(weapons.values()))
    return found + tuple(r for one in weapons.values() for r in planned.routine(one.name, [one]))


def _planned(weapon: _Weapon) -> planned.RawWeapon | None:
    first, *others = weapon.parts
    try:
        dice, _, tail = _weapon_dice(first)
    except HandBack:
        return None
    share = weapon.ability_share
    if share == AUTOMATIC:
        natural_share = (1.5 if weapon.alone else 1) if weapon.primary else 0.5
        share = natural_share if weapon.natural else 1
    ability = math.floor(weapon.ability_mod * (share if weapon.ability_mod > 0 else 1))
    flat = tail + ability + math.floor(sum(weapon.bonuses)) + sum(map(_flat, others))
    extra = [*first.thrown[1:], *(group for part in others for group in part.thrown)]
    threat = 2 * weapon.threat - 21 if weapon.keen else weapon.threat
    return planned.RawWeapon(
        **weapon.model_dump(include={"name", "natural", "ranged", "touch", "to_hit"}),
        dice=str(dice),
        damage="+".join([str(dice), *(str(group.read()) for group in extra)]) + f"{flat:+d}",
        threat=max(1, min(21, threat)),
        multiplier=max(1, min(20, weapon.multiplier)),
    )


def _flat(part: _Part) -> int:
    return math.floor(part.total) - sum(sum(dice.results) for dice in part.dice)


def _outline(formula: str) -> str:
    """The formula with each group of dice as D, and each bracket that holds none as N."""
    text = re.sub(r"d[0-9]+[a-z0-9<>=]*", "D", formula)
    while (inner := re.sub(r"[a-z]*\([^()D]*\)", "N", text)) != text:
        text = inner
    return re.sub(r"[N0-9]*D", "D", text)


def _weapon_dice(part: _Part) -> tuple[Dice, int, int]:
    """The weapon's dice, what they showed, and the flat tail of the same formula."""
    formula = re.sub(r"\s|\[[^\[\]]*\]", "", part.formula.lower()).removeprefix("1*")
    if not part.thrown:
        number = re.match(r"\(*([1-9][0-9]{0,3})[-+)]", formula)
        if not number:
            raise HandBack("This attack has no damage dice.", expected=True)
        return Dice(int(number[1]), 1), int(number[1]), _flat(part) - int(number[1])
    outline, first = _outline(formula), part.dice[0]
    if re.search(r"[^+(][D(]|[D)][^-+)]", outline):
        raise HandBack(NOT_ADDED)
    if not outline.lstrip("(").startswith("D") or not first.number:
        raise HandBack(NOT_FIRST)
    if not first.keeps_its_maximum:
        raise HandBack(NO_MAXIMUM)
    return first.read(), sum(first.results), _flat(part)


def _is_precision(part: _Part) -> bool:
    return part.type == "damage-precision" or "featDamagePrecisionList" in part.base


def _is_flat(part: _Part, weapon: _Part) -> bool:
    """Strength, enhancement and Power Attack: no dice, and no damage type of their own."""
    plain = not part.dice and not _is_precision(part) and part.type in (None, weapon.type)
    return plain or part.total < 0


def _extra(use: _Use, part: _Part, weapon: _Part, amount: int) -> Extra:
    if _is_precision(part):
        sneak_dice = [dice.read() for dice in part.thrown] == [Dice(use.sneak_dice, 6)]
        sneak = sneak_dice or "sneak" in part.label.casefold()
        return Extra(amount, "sneak attack" if sneak else "precision", precision=True, sneak=sneak)
    if part.type is None or part.type == weapon.type:
        return Extra(amount)
    energy = part.type.startswith("energy-")
    return Extra(
        amount, part.type.removeprefix("energy-") if energy else "extra dice", (part.type,)
    )


def _damage(use: _Use, parts: _Parts) -> Damage:
    weapon, *others = parts
    dice, rolled, tail = _weapon_dice(weapon)
    bonus = tail + math.floor(sum(part.total for part in others if _is_flat(part, weapon)))
    extras = [Extra(sum(group.results)) for group in weapon.thrown[1:]]
    extras += [
        _extra(use, part, weapon, math.floor(part.total))
        for part in others
        if not _is_flat(part, weapon) and (part.thrown or part.total)
    ]
    return Damage(
        dice=(dice,),
        bonus=bonus,
        types=(weapon.type,) if weapon.type else (),
        extras=tuple(extras),
        nonlethal=use.nonlethal or weapon.type == "damage-nonlethal",
        rolled=rolled + bonus,
    )


def _added_dice(use: _Use, ordinary: _Parts, critical: _Parts) -> Iterator[tuple[Extra, bool]]:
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


def _swing(use: _Use, index: int, row: _Row) -> Swing:
    damage, repeats = _damage(use, row.damage), []
    if row.critical:
        added = list(_added_dice(use, row.damage, row.critical))
        repeats = [extra for extra, repeated in added if repeated]
        bursts = (extra for extra, repeated in added if not repeated)
        critical = _damage(use, row.critical)
        # The system forgets to multiply some formulas. The rules then multiply the ordinary roll.
        rolled = critical.rolled if critical.maximum > damage.maximum else None
        damage = replace(damage, extras=(*damage.extras, *bursts), rolled_critical=rolled)
    attack = Attack(
        roll=row.attack.read(),
        damage=damage,
        further_arrows=tuple(_damage(use, arrow) for arrow in row.arrows),
        threat=row.threat,
        multiplier=row.multiplier,
        confirmation=row.confirmation.read() if row.confirmation else None,
        kind="ranged" if use.ranged else "melee",
        ranged=use.ranged,
        touch=use.touch,
    )
    # A weapon without magic cannot harm the incorporeal at all, so there is nothing to roll for.
    ghostly = any(part.type in REACH_THE_INCORPOREAL for part in row.damage)
    if ghostly or use.bypass.incorporeal or use.bypass.enh < 1:
        attack = replace(attack, passes_through=0)
    return Swing(index, row.label, attack, tuple(repeats))


def read_attack(raw: dict[str, Any]) -> Use:
    use = _Use.model_validate(raw)
    swings = tuple(_swing(use, index, row) for index, row in enumerate(use.rows))
    return Use(use.weapon, swings, use.charge and not use.ranged, use.bypass.model_dump())
