"""One use of a Pathfinder weapon, read into its attacks. A spell's is passed to `spell.py`."""

from dataclasses import replace
from typing import Any

from heft.rules.d20 import Attack
from heft.rules.defences import MUNDANE
from heft.sheets.d20 import Swing, Use
from heft.sheets.raw import HandBack
from heft.sheets.systems.pf1.parts import over_an_area, read_damage
from heft.sheets.systems.pf1.spell import SPELL_ACTIONS, read_casting
from heft.sheets.systems.pf1.stamp import RawActionUse
from heft.sheets.systems.pf1.weapon import RawWeaponItem, counts_as, has_focus

WEAPON_ACTIONS = {"mwak": False, "rwak": True, "twak": True}  # and whether each is ranged


def _swings(use: RawActionUse, item: RawWeaponItem) -> list[Swing]:
    ranged, shoots = WEAPON_ACTIONS[use.action_type], use.action_type == "rwak"
    swings: list[Swing] = []
    for index, row in enumerate(use.rows):
        damage, repeats = read_damage(row.damage, row.critical, use.formula, use.nonlethal)
        if not damage.types and item.is_holy_water:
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
        threat, multiplier = use.critical(row)
        attack = Attack(
            roll=row.attack.read(),
            damage=damage,
            threat=threat,
            multiplier=multiplier,
            confirmation=row.confirmation.read() if row.confirmation else None,
            kind="ranged" if ranged else "melee",
            ranged=ranged,
            touch=use.touch,
            weapon=counts_as(use.bypass, item, shoots, row.ammunition) if use.bypass else MUNDANE,
            flanking=use.flanking and not ranged,
            times=row.times,
            seeking=ranged and any(one and one.says("seeking") for one in (item, row.ammunition)),
            struck_image=row.struck_image,
        )
        swings.append(Swing(index, row.label, attack, repeats))
    return swings


def read_attack(raw: dict[str, Any]) -> Use:
    use = RawActionUse.model_validate(raw)
    if use.armor_as_dr:
        raise HandBack("This world plays armour as damage reduction, which Heft does not model.")
    if use.spell and use.action_type in SPELL_ACTIONS:
        return read_casting(use, use.spell)
    if use.action_type not in WEAPON_ACTIONS or use.item_type == "spell":
        raise HandBack("Spells and manoeuvres are left to the game system.", expected=True)
    item = use.item or RawWeaponItem(name=use.weapon)
    melee = not WEAPON_ACTIONS[use.action_type]
    may_multiply = melee and all(row.times == 1 for row in use.rows)
    return Use(
        use.weapon,
        tuple(_swings(use, item)),
        charge=use.charge and melee,
        routine=use.routine,
        focused=has_focus(use.feats, item),
        lance=may_multiply and item.is_lance,
        brace=may_multiply and item.brace,
        grab=item.says("grab"),
        claw=item.is_claw,
    )
