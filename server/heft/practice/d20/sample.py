"""The sample encounter. Its monsters are Open Game Content from the SRD: see OGL.txt.

They have no weight, as in a bestiary, so Heft finds the published one.
"""

from heft.practice.d20.figures import D20Figure
from heft.practice.d20.weapons import D20Weapon
from heft.rules.damage_types import WEAPON_TYPES
from heft.rules.dice import Dice
from heft.rules.health import Health


def _claws_and_bite(
    claw: int, claw_damage: str, bite: int, bite_damage: str
) -> tuple[D20Weapon, ...]:
    cutting = ("piercing", "slashing")
    return (
        D20Weapon(
            name="Claw", kind="natural", to_hit=(claw, claw), damage=claw_damage, traits=cutting
        ),
        D20Weapon(
            name="Bite", kind="natural", to_hit=(bite,), damage=bite_damage, traits=WEAPON_TYPES
        ),
    )


def _monsters() -> list[D20Figure]:
    return [
        D20Figure(
            name="Ogre",
            initiative=18,
            size="lg",
            type="giant",
            ac=16,
            touch_ac=8,
            flat_footed_ac=16,
            max_hp=29,
            health=Health(29),
            dex_mod=-1,
            con=15,
            bab=3,
            weapons=(
                D20Weapon(name="Greatclub", to_hit=(8,), damage="2d8+7", traits=("bludgeoning",)),
                D20Weapon(
                    name="Javelin", kind="ranged", to_hit=(1,), damage="1d8+5", traits=("piercing",)
                ),
            ),
        ),
        D20Figure(
            name="Dire Bear",
            initiative=13,
            size="lg",
            type="animal",
            ac=17,
            touch_ac=10,
            flat_footed_ac=16,
            max_hp=105,
            health=Health(105),
            dex_mod=1,
            con=19,
            bab=9,
            speed=40,
            weapons=_claws_and_bite(19, "2d4+10", 13, "2d8+5"),
        ),
        D20Figure(
            name="Troll Skeleton",
            initiative=8,
            size="lg",
            type="undead",
            ac=14,
            touch_ac=12,
            flat_footed_ac=11,
            max_hp=39,
            health=Health(39),
            dex_mod=3,
            bab=3,
            con=None,
            reduction="5/bludgeoning",
            immune="cold",
            weapons=_claws_and_bite(8, "1d6+6", 3, "1d6+3"),
        ),
    ]


def _party() -> list[D20Figure]:
    return [
        D20Figure(
            name="Fighter",
            player=True,
            initiative=16,
            weight="240 lb",
            ac=19,
            touch_ac=11,
            flat_footed_ac=18,
            max_hp=76,
            health=Health(76),
            dex_mod=1,
            con=16,
            bab=8,
            speed=20,
            feats=("Power Attack", "Thrown Weight"),
            weapons=(
                D20Weapon(
                    name="Longsword",
                    to_hit=(13, 8),
                    damage="1d8+5",
                    threat=19,
                    traits=("slashing", "magic"),
                ),
                D20Weapon(
                    name="Longbow",
                    kind="ranged",
                    to_hit=(9, 4),
                    damage="1d8",
                    multiplier=3,
                    traits=("piercing",),
                ),
            ),
        ),
        D20Figure(
            name="Rogue",
            player=True,
            initiative=11,
            weight="135 lb",
            ac=18,
            touch_ac=14,
            flat_footed_ac=14,
            max_hp=45,
            health=Health(45),
            dex_mod=4,
            con=12,
            bab=6,
            sneak=Dice(4, 6),
            weapons=(
                D20Weapon(
                    name="Rapier", to_hit=(10, 5), damage="1d6+1", threat=18, traits=("piercing",)
                ),
                D20Weapon(
                    name="Sap", to_hit=(10,), damage="1d6+1", traits=("bludgeoning", "nonlethal")
                ),
                D20Weapon(
                    name="Wand of Scorching Ray",
                    kind="ranged",
                    to_hit=(10, 10),
                    damage="4d6 fire",
                    traits=("spell", "touch"),
                ),
            ),
        ),
        D20Figure(
            name="Cleric",
            player=True,
            initiative=5,
            weight="205 lb",
            ac=20,
            touch_ac=10,
            flat_footed_ac=20,
            max_hp=58,
            health=Health(58, temp=8),
            con=14,
            bab=6,
            speed=20,
            weapons=(
                D20Weapon(
                    name="Heavy Mace", to_hit=(9, 4), damage="1d8+3", traits=("bludgeoning",)
                ),
                D20Weapon(
                    name="Inflict Serious Wounds",
                    to_hit=(8,),
                    damage="3d8+8 negative",
                    traits=("spell", "touch", "will save"),
                ),
            ),
        ),
    ]


def sample() -> list[D20Figure]:
    return sorted([*_monsters(), *_party()], key=lambda figure: -figure.initiative)
