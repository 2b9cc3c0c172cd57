"""A HârnMaster fighter at the practice table, and the sample fighters."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from heft.practice.encounter import Figure

HandWeaponKind = Literal["weapon", "unarmed"]


@dataclass(frozen=True)
class HandWeapon:
    name: str
    kind: HandWeaponKind = "weapon"
    aspect: str = "blunt"
    impact: int = 0
    quality: int = 0


class HarnFigure(Figure):
    """`broken` names its broken weapons. `struck` has each strike's impact on it, by key."""

    strength: int
    stumble_target: int
    weapons: tuple[HandWeapon, ...] = ()
    broken: set[str] = Field(default_factory=set)
    struck: dict[str, int] = Field(default_factory=dict)

    @property
    def whole_weapons(self) -> dict[str, HandWeapon]:
        return {weapon.name: weapon for weapon in self.weapons if weapon.name not in self.broken}

    def heal(self) -> None:
        self.broken, self.struck = set(), {}


def sample() -> list[HarnFigure]:
    fist = HandWeapon(name="Fist", kind="unarmed")
    return [
        HarnFigure(
            name="Brawler",
            initiative=70,
            strength=20,
            weight="230 lb",
            stumble_target=11,
            weapons=(fist, HandWeapon(name="Club", impact=4, quality=9)),
        ),
        HarnFigure(
            name="Guard",
            player=True,
            initiative=65,
            strength=12,
            weight="165 lb",
            stumble_target=12,
            weapons=(
                HandWeapon(name="Sword", aspect="edged", impact=5, quality=12),
                HandWeapon(name="Shield", impact=2, quality=13),
            ),
        ),
        HarnFigure(
            name="Cutpurse",
            initiative=60,
            strength=6,
            weight="110 lb",
            stumble_target=15,
            weapons=(HandWeapon(name="Dagger", aspect="piercing", impact=4, quality=11), fist),
        ),
        HarnFigure(
            name="Small Champion",
            player=True,
            initiative=55,
            strength=27,
            weight="86 lb",
            stumble_target=10,
            weapons=(HandWeapon(name="Mace", impact=6, quality=11), fist),
        ),
    ]
