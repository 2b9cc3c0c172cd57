"""A HârnMaster fighter at the practice table, its form, and the sample fighters."""

from typing import Any

from pydantic import BaseModel, Field

from heft.practice.encounter import Figure
from heft.practice.typed import Reading, one_of, read_name, whole

ASPECTS = ("blunt", "edged", "piercing")
KINDS = ("weapon", "unarmed")
CHOICES = {"aspects": ASPECTS, "kinds": KINDS}


class Weapon(BaseModel):
    name: str
    kind: str = "weapon"
    aspect: str = "blunt"
    impact: int = 0
    quality: int = 0


class HarnFigure(Figure):
    """`broken` names weapons. `struck` is the impact that each strike gave it, by the strike."""

    strength: int
    stumble_target: int
    weapons: tuple[Weapon, ...] = ()
    broken: set[str] = Field(default_factory=set)
    struck: dict[str, int] = Field(default_factory=dict)

    @property
    def whole_weapons(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons if weapon.name not in self.broken}

    def mend(self) -> None:
        self.broken, self.struck = set(), {}


def sample() -> list[HarnFigure]:
    fist = Weapon(name="Fist", kind="unarmed")
    return [
        HarnFigure(
            name="Brawler",
            initiative=70,
            strength=20,
            weight="230 lb",
            stumble_target=11,
            weapons=(fist, Weapon(name="Club", impact=4, quality=9)),
        ),
        HarnFigure(
            name="Guard",
            player=True,
            initiative=65,
            strength=12,
            weight="165 lb",
            stumble_target=12,
            weapons=(
                Weapon(name="Sword", aspect="edged", impact=5, quality=12),
                Weapon(name="Shield", impact=2, quality=13),
            ),
        ),
        HarnFigure(
            name="Cutpurse",
            initiative=60,
            strength=6,
            weight="110 lb",
            stumble_target=15,
            weapons=(Weapon(name="Dagger", aspect="piercing", impact=4, quality=11), fist),
        ),
        HarnFigure(
            name="Small Champion",
            player=True,
            initiative=55,
            strength=27,
            weight="86 lb",
            stumble_target=10,
            weapons=(Weapon(name="Mace", impact=6, quality=11), fist),
        ),
    ]


def _read_weapons(reading: Reading) -> tuple[Weapon, ...]:
    weapons: dict[str, Weapon] = {}
    for row in reading.filled_rows("weapon", "impact", "quality"):
        name = reading.required(f"weapon-{row}", read_name, "")
        if name and name in weapons:
            reading.faults[f"weapon-{row}"] = "HârnMaster tells weapons apart by name: change one."
        weapons[name] = Weapon(
            name=name,
            kind=reading.optional(f"kind-{row}", one_of(KINDS), "weapon"),
            aspect=reading.optional(f"aspect-{row}", one_of(ASPECTS), "blunt"),
            impact=reading.optional(f"impact-{row}", whole(0, 99), 0),
            quality=reading.optional(f"quality-{row}", whole(0, 99), 0),
        )
    return tuple(weapons.values())


def read_figure(reading: Reading, common: dict[str, Any], old: HarnFigure | None) -> HarnFigure:
    weapons = _read_weapons(reading)
    fields = common | {
        "strength": reading.required("strength", whole(0, 200), 0),
        "stumble_target": reading.required("stumble_target", whole(5, 95), 0),
        "weapons": weapons,
        "broken": {weapon.name for weapon in weapons if old and weapon.name in old.broken},
    }
    return old.model_copy(update=fields) if old else HarnFigure(**fields)


def as_form(figure: HarnFigure | None) -> dict[str, str]:
    if figure is None:
        return {"stumble_target": "11"}
    form = {"strength": str(figure.strength), "stumble_target": str(figure.stumble_target)}
    for row, weapon in enumerate(figure.weapons):
        fields = weapon.model_dump(exclude={"name"}) | {"weapon": weapon.name}
        form |= {f"{field}-{row}": str(value) for field, value in fields.items()}
    return form
