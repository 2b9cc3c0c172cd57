"""The HârnMaster practice table's reader: a fighter becomes the rule's inputs."""

from dataclasses import dataclass
from typing import Any

from heft.practice.harn.figures import HarnFigure
from heft.sheets.measures import read_weight
from heft.sheets.systems.hm3 import Blow, HarnSheet, HarnWeapon


@dataclass
class FighterReader:
    """A creature's sheet is its `HarnFigure`, and an attack is already a `Blow`."""

    TITLE: str

    def read_sheet(self, raw: dict[str, Any]) -> HarnSheet:
        figure = HarnFigure.model_validate(raw)
        return HarnSheet(
            beast=False,
            filled=True,
            strength=figure.strength,
            stumble_target=figure.stumble_target,
            pounds=read_weight(figure.weight) if figure.weight else None,
            weight_field="description" if figure.weight else None,
            notes=(),
            weapons=tuple(
                HarnWeapon(one.name, one.name, one.kind, one.quality, one.impact)
                for one in figure.weapons
            ),
        )

    def read_attack(self, raw: dict[str, Any]) -> Blow:
        return Blow.model_validate(raw)
