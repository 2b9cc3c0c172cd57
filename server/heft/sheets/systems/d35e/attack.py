"""A rolled attack."""

from dataclasses import replace
from typing import Any

from heft.rules.d20 import Attack, Damage
from heft.rules.defences import Weapon
from heft.rules.situational import fighting_defensively
from heft.sheets.d20 import Swing, Use
from heft.sheets.systems.d35e.cards import RawRow, RawUse
from heft.sheets.systems.d35e.casting import read_casting
from heft.sheets.systems.d35e.damage import added_dice, read_damage
from heft.sheets.systems.d35e.parts import Parts, weapon_dice
from heft.sheets.systems.d35e.stock import SPELLS


def _damage(use: RawUse, parts: Parts) -> Damage:
    dice, rolled, tail = weapon_dice(parts[0])
    return read_damage(use, parts, (dice,), rolled, tail)


def _swing(use: RawUse, weapon: Weapon, index: int, row: RawRow) -> Swing:
    damage, repeats = _damage(use, row.damage), []
    if row.critical:
        added = list(added_dice(use, row.damage, row.critical))
        repeats = [extra for extra, repeated in added if repeated]
        bursts = (extra for extra, repeated in added if not repeated)
        critical = _damage(use, row.critical)
        # The system forgets to multiply some formulas. The rules then multiply the ordinary roll.
        rolled = critical.rolled if critical.maximum > damage.maximum else None
        damage = replace(damage, extras=(*damage.extras, *bursts), rolled_critical=rolled)
    roll, confirmation = row.d20s()
    attack = Attack(
        roll=roll,
        damage=damage,
        further_arrows=tuple(_damage(use, arrow) for arrow in row.arrows),
        threat=row.threat,
        multiplier=row.multiplier,
        confirmation=confirmation,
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
    use = RawUse.model_validate(raw)
    arms, melee = use.arms, not use.ranged
    charge = use.charge and melee
    defensive = fighting_defensively(int(use.tumble)) if use.defensive else 0
    if use.spell:
        casting = read_casting(use, use.spell)
        return replace(casting, charge=charge, fighting_defensively=defensive)
    # The system gives a ticked buff to the first attack only, but the spell is on the weapon.
    fangs = [b.amount or 0 for b in use.rows[0].buff_bonuses if SPELLS.find(b.item) == "magic fang"]
    weapon = arms.read(use.bypass, use.ammunition, fangs)
    return Use(
        use.weapon,
        tuple(_swing(use, weapon, index, row) for index, row in enumerate(use.rows)),
        charge=charge,
        routine=use.routine,
        lance=melee and use.lance,
        brace=melee and use.brace,
        grab=melee and arms.grabs(use.grab),
        claw=melee and arms.is_claw,
        fighting_defensively=defensive,
        combat_expertise=use.expertise if melee else 0,
    )
