"""A HârnMaster fighter's form."""

from dataclasses import asdict
from typing import Any, get_args

from heft.practice.harn.figures import HandWeapon, HandWeaponKind, HarnFigure
from heft.web.panel.forms import FormReader, one_of, whole
from heft.web.panel.practice.creature_form import read_name, weapon_rows

ASPECTS = ("blunt", "edged", "piercing")
KINDS = get_args(HandWeaponKind)
CHOICES = {"aspects": ASPECTS, "kinds": KINDS}


def _read_weapons(form: FormReader) -> tuple[HandWeapon, ...]:
    weapons: dict[str, HandWeapon] = {}
    for row in weapon_rows(form, "impact", "quality"):
        name = form.required(f"weapon-{row}", read_name, "")
        if name and name in weapons:
            form.errors[f"weapon-{row}"] = "HârnMaster tells weapons apart by name: change one."
        weapons[name] = HandWeapon(
            name=name,
            kind=form.optional(f"kind-{row}", one_of(KINDS), "weapon"),
            aspect=form.optional(f"aspect-{row}", one_of(ASPECTS), "blunt"),
            impact=form.optional(f"impact-{row}", whole(0, 99), 0),
            quality=form.optional(f"quality-{row}", whole(0, 99), 0),
        )
    return tuple(weapons.values())


def read_figure(form: FormReader, common: dict[str, Any], old: HarnFigure | None) -> HarnFigure:
    weapons = _read_weapons(form)
    fields = common | {
        "strength": form.required("strength", whole(0, 200), 0),
        "stumble_target": form.required("stumble_target", whole(5, 95), 0),
        "weapons": weapons,
        "broken": {weapon.name for weapon in weapons if old and weapon.name in old.broken},
    }
    return old.model_copy(update=fields) if old else HarnFigure(**fields)


def as_fields(figure: HarnFigure | None) -> dict[str, str]:
    if figure is None:
        return {"stumble_target": "11"}
    fields = {"strength": str(figure.strength), "stumble_target": str(figure.stumble_target)}
    for row, weapon in enumerate(figure.weapons):
        values = asdict(weapon)
        values["weapon"] = values.pop("name")
        fields |= {f"{field}-{row}": str(value) for field, value in values.items()}
    return fields
