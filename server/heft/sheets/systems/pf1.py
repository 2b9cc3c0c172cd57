"""Pathfinder 1e: the `pf1` system's raw facts, read into the rules' inputs."""

import math
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from heft.rules.body import SIZES
from heft.rules.d20 import Attack, Damage, Extra, Target
from heft.rules.dice import Dice
from heft.rules.reach import natural_reach
from heft.rules.settings import Edition
from heft.sheets.d20 import NOT_FIRST, RawD20, RawDice, RawSheet, Sheet, Swing, Use
from heft.sheets.planned import Weapons, routines
from heft.sheets.raw import MAX_ATTACKS, Amount, HandBack, Name, Names, Number, Raw
from heft.sheets.terms import RawTerm, Terms, split
from heft.sheets.traits import abilities_named, read_traits

TITLE = "Pathfinder 1e"
EDITION: Edition = "pathfinder"

WEAPON_ACTIONS = {"mwak": False, "rwak": True, "twak": True}  # and whether each is ranged
NO_PRECISION = frozenset({"ooze", "elemental"})
NO_CRITICALS = NO_PRECISION | {"aeon"}
NO_NONLETHAL = frozenset({"undead", "construct"})
# These mark a part's manner, not its kind: the rest of its types meet damage reduction.
MODIFIER_TYPES = frozenset({"precision", "nonlethal"})
# Class features whose precision damage has terms of its own, and is no part of a sneak attack.
NOT_SNEAK = ("precise strike", "studied strike")


class _PrecisionDice(RawDice):
    """Precision damage that a feature rolls by itself. `feat`: the feature is a feat."""

    feature: Name = ""
    feat: bool = False

    @property
    def is_sneak_attack(self) -> bool:
        """The name may be translated or homebrew, so it need not say "sneak"."""
        name = self.feature.casefold()
        return "sneak" in name or not (self.feat or name.startswith(NOT_SNEAK))


class _Sheet(RawSheet):
    """`creature_types` has types and subtypes. `features` names the features that are not feats."""

    size: Number
    long: bool = False
    creature_types: Names = ()
    immunities: Names = ()
    features: Names = ()
    reach: Number | None = None
    sneak: Annotated[tuple[_PrecisionDice, ...], Field(max_length=20)] = ()
    weapons: Weapons = ()
    wounds_and_vigor: bool = False


class _Roll(Raw):
    types: Names = ()
    when: Literal["normal", "nonCrit", "crit"] = "normal"
    total: Amount
    terms: Terms


_Rolls = Annotated[tuple[_Roll, ...], Field(max_length=100)]


class _Row(Raw):
    label: Name = ""
    attack: RawD20 | None
    threat: Number | None = None
    confirmation: RawD20 | None = None
    damage: _Rolls
    critical: _Rolls = ()


_Alignments = Annotated[dict[Name, bool | None], Field(max_length=20)]


class _Item(Raw):
    subType: Name | None = None
    alignments: _Alignments = Field(default_factory=dict)


class _Bypass(Raw):
    """What the weapon counts as, under the system's own names. The roller wrote it, and it goes
    back to the system's code in the GM's browser, so it is checked although Heft does not use it.
    """

    enhancementBonus: Annotated[float, Field(ge=-100, le=100)] = 0
    normalMaterial: Name | None = None
    addonMaterial: Names = ()
    alignments: _Alignments = Field(default_factory=dict)
    item: _Item


class _Use(Raw):
    weapon: Name
    item_type: Name
    action_type: Name
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    multiplier: Annotated[int, Field(ge=0, le=20)] | None = None
    multiplier_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    broken: bool = False
    armor_as_dr: bool = False
    formula: Name = ""
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: _Bypass | None = None


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = _Sheet.model_validate(raw)
    size = SIZES[max(0, min(sheet.size, len(SIZES) - 1))]
    types = {name.casefold() for name in sheet.creature_types}
    immune = " ".join(sheet.immunities).casefold()
    sneak = [dice for dice in sheet.sneak if dice.number and dice.is_sneak_attack]
    target = Target(
        sheet.ac,
        sheet.touch_ac,
        sheet.flat_footed_ac,
        # The sheet has no field for it: GMs type it among the custom immunities.
        crit_immune=bool(types & NO_CRITICALS) or "crit" in immune,
        precision_immune=bool(types & NO_PRECISION) or "precision" in immune,
        nonlethal_immune=bool(types & NO_NONLETHAL) or "nonlethal" in immune,
        traits=read_traits((), abilities_named(feat.name for feat in sheet.feats)),
    )
    reach = natural_reach(size, sheet.long) if sheet.reach is None else sheet.reach
    return replace(
        sheet.read(EDITION, sheet.build(size), target, reach),
        sneak=_sneak_dice(sneak),
        routines=routines(sheet.weapons),
        unmodelled=_unmodelled(sheet, types, immune),
    )


def _unmodelled(sheet: _Sheet, types: set[str], immune: str) -> str | None:
    """What would make Heft's damage wrong for this creature, if anything."""
    features = {name.casefold() for name in sheet.features}
    # The stock swarm has no subtype, only the feature.
    if "swarm" in types or "swarm traits" in features:
        return "is a swarm"
    if "incorporeal" in types | features or sheet.has("incorporeal"):
        return "is incorporeal"
    if "weapon damage" in immune:
        return "is immune to weapon damage"
    return "plays with Wounds and Vigor" if sheet.wounds_and_vigor else None


def _sneak_dice(groups: list[_PrecisionDice]) -> Dice | None:
    """Sneak attack dice from several classes stack."""
    if not groups:
        return None
    faces = groups[0].faces
    return Dice(sum(dice.number for dice in groups if dice.faces == faces), faces)


def _kinds(roll: _Roll) -> tuple[str, ...]:
    return tuple(name for name in roll.types if name not in MODIFIER_TYPES)


def _extra(roll: _Roll, critical_only: bool = False) -> Extra:
    precision = "precision" in roll.types
    label = "precision" if precision else " and ".join(_kinds(roll)) or "extra dice"
    label += " on a critical" if critical_only else ""
    return Extra(math.floor(roll.total), label, _kinds(roll), critical_only, precision)


def _is_flat(roll: _Roll, weapon: _Roll) -> bool:
    """A bonus or penalty that a conditional rolls as a part of its own."""
    if not all(term.deterministic for term in roll.terms if isinstance(term, RawTerm)):
        return False
    plain = set(roll.types) <= {*weapon.types, "untyped"} and roll.when == "normal"
    return plain or roll.total < 0


def _damage(use: _Use, row: _Row) -> tuple[Damage, tuple[Extra, ...]]:
    if not row.damage:
        raise HandBack("This attack deals no damage.", expected=True)
    first, *others = row.damage
    parts = split(first.terms, first.total)
    if parts.dice[0].sides == 1 and parts.extras and use.formula.strip()[:1].isdigit():
        raise HandBack(NOT_FIRST)
    extras = [Extra(amount, label) for label, amount in parts.extras]
    extras += [_extra(roll) for roll in others if not _is_flat(roll, first)]
    bonus = parts.flat + sum(math.floor(roll.total) for roll in others if _is_flat(roll, first))
    extras += [_extra(roll, critical_only=True) for roll in row.critical if roll.when == "crit"]

    # Each further pass of a critical rolls every normal part again, the weapon's first.
    per_pass = max(1, sum(roll.when == "normal" for roll in row.damage))
    again = [roll for roll in row.critical if roll.when == "normal"]
    passes = [split(roll.terms, roll.total) for roll in again[::per_pass]]
    further = [roll for index, roll in enumerate(again) if index % per_pass]
    repeats = [_extra(roll, True) for roll in further if not _is_flat(roll, first)]
    repeats += [
        Extra(amount, label, critical_only=True) for one in passes for label, amount in one.extras
    ]
    added = sum(one.rolled + one.flat for one in passes)
    added += sum(math.floor(roll.total) for roll in further if _is_flat(roll, first))
    damage = Damage(
        dice=parts.dice,
        bonus=bonus,
        types=_kinds(first),
        extras=tuple(extras),
        nonlethal=use.nonlethal or "nonlethal" in first.types,
        rolled=parts.rolled + bonus,
        rolled_critical=parts.rolled + bonus + added if passes else None,
    )
    return damage, tuple(repeats)


def _critical(use: _Use, row: _Row) -> tuple[int, int]:
    """The lowest threatening roll and the multiplier. A multiplier of 1 never threatens."""
    if row.threat is None or (use.multiplier or 1) < 2:
        return 20, 1
    if use.broken:
        return 20, 2
    return row.threat, (use.multiplier or 1) + use.multiplier_bonus


def read_attack(raw: dict[str, Any]) -> Use:
    use = _Use.model_validate(raw)
    if use.action_type not in WEAPON_ACTIONS or use.item_type == "spell":
        raise HandBack("Spells and manoeuvres are left to the game system.", expected=True)
    if use.armor_as_dr:
        raise HandBack("This world plays armour as damage reduction, which Heft does not model.")
    ranged = WEAPON_ACTIONS[use.action_type]
    swings: list[Swing] = []
    for index, row in enumerate(use.rows):
        damage, repeats = _damage(use, row)
        if row.attack is None:
            if not swings:
                raise HandBack("Manyshot's arrow has no attack roll to share.")
            first = swings[0].attack
            arrows = (*first.further_arrows, damage)
            swings[0] = replace(swings[0], attack=replace(first, further_arrows=arrows))
            continue
        threat, multiplier = _critical(use, row)
        attack = Attack(
            roll=row.attack.read(),
            damage=damage,
            threat=threat,
            multiplier=multiplier,
            confirmation=row.confirmation.read() if row.confirmation else None,
            kind="ranged" if ranged else "melee",
            ranged=ranged,
            touch=use.touch,
        )
        swings.append(Swing(index, row.label, attack, repeats))
    bypass = use.bypass.model_dump(mode="json") if use.bypass else {}
    return Use(use.weapon, tuple(swings), use.charge and not ranged, bypass)
