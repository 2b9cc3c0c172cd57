"""One use of a Pathfinder weapon or spell: what the roller stamped, and the item behind it."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from heft.rules.d20 import Attack
from heft.rules.defences import MUNDANE
from heft.rules.spells import Spell, as_spell
from heft.sheets.d20 import RawD20, Swing, Use
from heft.sheets.raw import MAX_ATTACKS, HandBack, Name, Number, Raw
from heft.sheets.spells import LeftAlone
from heft.sheets.systems.pf1.compendium import english_name
from heft.sheets.systems.pf1.parts import MAX_HELPINGS, Rolls, over_an_area, read_damage
from heft.sheets.systems.pf1.spell import RawCasting, check_attack_roll, spell_damage
from heft.sheets.systems.pf1.weapon import (
    RawAmmunition,
    RawArm,
    RawBypass,
    RawFeat,
    counts_as,
    has_focus,
)

WEAPON_ACTIONS = {"mwak": False, "rwak": True, "twak": True}  # and whether each is ranged
SPELL_ACTIONS = {"msak": False, "rsak": True}
# Whether an image was struck, by the result that Nevela's Automation Suite gave its own roll.
_STRUCK_IMAGE = {"realTarget": False, "imageHit": True, "nearMissImageDestroyed": True}


class _Row(Raw):
    label: Name = ""
    attack: RawD20 | None
    threat: Number | None = None
    confirmation: RawD20 | None = None
    damage: Rolls
    critical: Rolls = ()
    ammunition: RawAmmunition | None = None
    image: Name = ""

    @property
    def times(self) -> int:
        return 1 + min(MAX_HELPINGS, sum(roll.helpings for roll in self.damage[1:]))


class _Use(Raw):
    """The GM's browser adds `item` and the attacker's `feats`, unless the item is gone."""

    weapon: Name
    item_type: Name
    action_type: Name
    touch: bool = False
    nonlethal: bool = False
    charge: bool = False
    flanking: bool = False
    full_attack: bool = False
    routine: Name = ""
    multiplier: Annotated[int, Field(ge=0, le=20)] | None = None
    multiplier_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    broken: bool = False
    armor_as_dr: bool = False
    splash: bool = False
    formula: Name = ""
    rows: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ATTACKS)]
    bypass: RawBypass | None = None
    item: RawArm | None = None
    feats: Annotated[tuple[RawFeat, ...], Field(max_length=500)] = ()
    spell: RawCasting | None = None


def _critical(use: _Use, row: _Row) -> tuple[int, int]:
    """The lowest threatening roll and the multiplier. A multiplier of 1 never threatens."""
    if row.threat is None or (use.multiplier or 1) < 2:
        return 20, 1
    if use.broken:
        return 20, 2
    return row.threat, (use.multiplier or 1) + use.multiplier_bonus


def _swings(use: _Use, arm: RawArm) -> list[Swing]:
    ranged, shoots = WEAPON_ACTIONS[use.action_type], use.action_type == "rwak"
    swings: list[Swing] = []
    for index, row in enumerate(use.rows):
        damage, repeats = read_damage(row.damage, row.critical, use.formula, use.nonlethal)
        if not damage.types and arm.is_holy_water:
            damage = replace(damage, types=("untyped_energy",))
        if use.splash and ranged and use.touch:
            damage = over_an_area(damage)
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
            weapon=counts_as(use.bypass, arm, shoots, row.ammunition) if use.bypass else MUNDANE,
            flanking=use.flanking and not ranged,
            times=row.times,
            seeking=ranged and any(one and one.says("seeking") for one in (arm, row.ammunition)),
            struck_image=_STRUCK_IMAGE.get(row.image),
        )
        swings.append(Swing(index, row.label, attack, repeats))
    return swings


def _ray(use: _Use, casting: RawCasting, spell: Spell, index: int) -> Swing:
    """One attack roll of a spell, which may also be a touch."""
    row, ranged = use.rows[index], SPELL_ACTIONS[use.action_type]
    if row.attack is None:
        raise LeftAlone("A spell has no second arrow.")
    if _critical(use, row)[1] > 2:
        raise LeftAlone("This spell has a critical multiplier of its own.")
    try:
        damage, repeats = read_damage(row.damage, row.critical, use.formula, use.nonlethal)
    except HandBack as reason:
        raise LeftAlone(str(reason)) from reason
    if not use.touch:
        check_attack_roll(casting, english_name(use.item) if use.item else use.weapon, damage)
    attack = Attack(
        roll=row.attack.read(),
        damage=spell_damage(casting, spell, row.damage, damage),
        confirmation=row.confirmation.read() if row.confirmation else None,
        kind="ranged" if ranged else "melee",
        ranged=ranged,
        touch=use.touch,
        flanking=use.flanking and not ranged,
        struck_image=_STRUCK_IMAGE.get(row.image),
    )
    return Swing(index, row.label, as_spell(attack), repeats)


def _cast(use: _Use, casting: RawCasting) -> Use:
    spell = casting.read([key for roll in use.rows[0].damage[:1] for key in roll.keys])
    rays = tuple(_ray(use, casting, spell, index) for index in range(len(use.rows)))
    charge = use.charge and not SPELL_ACTIONS[use.action_type]
    return Use(use.weapon, rays, charge=charge, routine=use.routine, spell=spell)


def read_attack(raw: dict[str, Any]) -> Use:
    use = _Use.model_validate(raw)
    if use.armor_as_dr:
        raise HandBack("This world plays armour as damage reduction, which Heft does not model.")
    if use.spell and use.action_type in SPELL_ACTIONS:
        return _cast(use, use.spell)
    if use.action_type not in WEAPON_ACTIONS or use.item_type == "spell":
        raise HandBack("Spells and manoeuvres are left to the game system.", expected=True)
    arm = use.item or RawArm(name=use.weapon)
    melee = not WEAPON_ACTIONS[use.action_type]
    may_multiply = melee and all(row.times == 1 for row in use.rows)
    return Use(
        use.weapon,
        tuple(_swings(use, arm)),
        charge=use.charge and melee,
        # An older stamp does not say, and only a full attack has several rolls.
        full_attack=use.full_attack or len(use.rows) > 1,
        routine=use.routine,
        focused=has_focus(use.feats, arm),
        lance=may_multiply and arm.is_lance,
        brace=may_multiply and arm.brace,
        grab=arm.says("grab"),
        claw=arm.is_claw,
    )
