"""The choices that a table makes about each rule."""

from dataclasses import dataclass
from typing import Literal

CritRule = Literal["gated", "open", "overflow"]
Edition = Literal["pathfinder", "3.5"]
StrengthTable = Literal["impact", "probability"]
Scope = Literal["melee", "unarmed"]


@dataclass(frozen=True)
class D20Rules:
    base_damage: bool = True
    crit: CritRule = "gated"
    multiply_bonuses: bool = False
    thrown_weight: bool = True
    max_bonus: int | None = None
    once_per_turn: bool = False
    edition: Edition = "pathfinder"


@dataclass(frozen=True)
class HarnRules:
    table: StrengthTable = "impact"
    scope: Scope = "melee"
