"""The Pathfinder table: its creatures and rolls, as the `pf1` adapter would report them."""

from heft.practice.d20.figures import D20Figure, Weapon
from heft.practice.d20.rolls import Raw, Swing, raw_dice
from heft.practice.d20.table import D20Table
from heft.rules.body import SIZES


class Table(D20Table):
    def raw_sheet(self, figure: D20Figure) -> Raw:
        return {
            "size": SIZES.index(figure.size),
            "creature_types": [figure.type],
            "sneak": [raw_dice(figure.sneak)] if figure.sneak else [],
        }

    def raw_attack(self, weapon: Weapon, swings: list[Swing], charge: bool) -> Raw:
        def typed(rolls: list[Raw], when: str = "normal") -> list[Raw]:
            return [{"types": weapon.types, "when": when, **roll} for roll in rolls]

        rows = [
            {
                "attack": swing.attack,
                "threat": weapon.threat,
                "confirmation": swing.confirmation,
                "damage": typed([swing.damage]) + typed(swing.extras, "nonCrit"),
                "critical": typed(swing.critical),
            }
            for swing in swings
        ]
        return {
            "weapon": weapon.name,
            "item_type": "attack",
            "action_type": "rwak" if weapon.kind == "ranged" else "mwak",
            "nonlethal": "nonlethal" in weapon.traits,
            "charge": charge,
            "multiplier": weapon.multiplier,
            "rows": rows,
            "bypass": {"traits": weapon.traits},
        }
