"""The D&D 3.5 table: its creatures and rolls, as the `D35E` adapter would report them."""

from heft.practice.d20.figures import D20Figure, Weapon
from heft.practice.d20.rolls import Raw, Rolled, Swing
from heft.practice.d20.table import D20Table


def _part(rolled: Rolled) -> Raw:
    formula = f"{len(rolled.faces)}d{rolled.sides}"
    dice = [rolled.dice | {"results": rolled.faces}]
    return {"formula": formula, "base": formula, "total": sum(rolled.faces), "dice": dice}


def _parts(passes: list[Rolled], flat: int, extras: list[Rolled]) -> list[Raw]:
    """The system rolls a critical as one roll of more dice, with the bonus multiplied."""
    own = Rolled(passes[0].sides, tuple(face for rolled in passes for face in rolled.faces))
    bonus = flat * len(passes)
    return [_part(own), {"formula": str(bonus), "total": bonus}, *map(_part, extras)]


def _listed(number: int, weapon: Weapon) -> Raw:
    formula = weapon.formula
    return {
        "id": str(number),
        "name": weapon.name,
        "natural": weapon.kind == "natural",
        "ranged": weapon.kind == "ranged",
        "touch": False,
        "to_hit": weapon.to_hit,
        # A sheet's dice are read at their maximum, without rolling.
        "parts": [_part(Rolled(one.sides, (one.sides,) * one.count)) for one in formula.dice],
        # A stat block's figure has Strength in it already.
        "bonuses": [formula.flat],
        "ability_mod": 0,
        "ability_share": 1,
        "primary": True,
        "alone": False,
        "threat": weapon.threat,
        "keen": False,
        "multiplier": weapon.multiplier,
    }


class Table(D20Table):
    def raw_sheet(self, figure: D20Figure) -> Raw:
        return {
            "size": figure.size,
            "creature_type": figure.type,
            "sneak_dice": figure.sneak.count if figure.sneak else 0,
            "weapons": [_listed(number, weapon) for number, weapon in enumerate(figure.weapons)],
        }

    def raw_attack(self, weapon: Weapon, swings: list[Swing]) -> Raw:
        flat = weapon.formula.flat
        rows = [
            {
                "attack": one.attack,
                "threat": weapon.threat,
                "multiplier": weapon.multiplier,
                "confirmation": one.confirmation,
                "damage": _parts([one.own], flat, one.extras),
                "critical": _parts([one.own, *one.again], flat, one.extras) if one.again else None,
            }
            for one in swings
        ]
        return {"ranged": weapon.kind == "ranged", "rows": rows}
