"""The Pathfinder table: its creatures and rolls, as the `pf1` adapter would report them."""

from heft.practice.d20.figures import D20Figure, Weapon
from heft.practice.d20.rolls import Raw, Rolled, Swing
from heft.practice.d20.table import D20Table
from heft.rules.body import SIZES


def _damage(weapon: Weapon, rolled: Rolled, flat: int, when: str = "normal") -> Raw:
    terms = [
        {"total": sum(rolled.faces), "deterministic": False, "dice": [rolled.dice]},
        {"operator": "-" if flat < 0 else "+"},
        {"total": abs(flat), "deterministic": True},
    ]
    return {"types": weapon.types, "when": when, "total": sum(rolled.faces) + flat, "terms": terms}


def _listed(weapon: Weapon) -> Raw:
    return {
        "name": weapon.name,
        "natural": weapon.kind == "natural",
        "ranged": weapon.kind == "ranged",
        "to_hit": weapon.to_hit,
        "dice": str(weapon.formula.dice[0]),
        "damage": weapon.damage,
        "threat": weapon.threat,
        "multiplier": weapon.multiplier,
    }


class Table(D20Table):
    def raw_sheet(self, figure: D20Figure) -> Raw:
        sneak = figure.sneak
        return {
            "size": SIZES.index(figure.size),
            "creature_types": [figure.type],
            "sneak": [{"number": sneak.count, "faces": sneak.sides}] if sneak else [],
            "weapons": [_listed(weapon) for weapon in figure.weapons],
        }

    def raw_attack(self, weapon: Weapon, swings: list[Swing]) -> Raw:
        flat = weapon.formula.flat
        rows = [
            {
                "attack": swing.attack,
                "threat": weapon.threat,
                "confirmation": swing.confirmation,
                "damage": [
                    _damage(weapon, swing.own, flat),
                    *(_damage(weapon, extra, 0, "nonCrit") for extra in swing.extras),
                ],
                "critical": [_damage(weapon, rolled, flat) for rolled in swing.again],
            }
            for swing in swings
        ]
        return {
            "item_type": "attack",
            "action_type": "rwak" if weapon.kind == "ranged" else "mwak",
            "multiplier": weapon.multiplier,
            "rows": rows,
        }
