"""The choices that a table makes about each rule."""

from dataclasses import dataclass, field
from typing import Literal

CritRule = Literal["gated", "open", "overflow"]
Edition = Literal["pathfinder", "3.5"]
SpellRule = Literal["system", "rolled", "base"]
StrengthTable = Literal["impact", "probability"]
Scope = Literal["melee", "unarmed"]


@dataclass(frozen=True)
class D20Options:
    """The GM's d20 settings. A world stores and checks exactly the fields declared here."""

    base_damage: bool = True
    crit: CritRule = "gated"
    multiply_bonuses: bool = False
    thrown_weight: bool = True
    max_bonus: int | None = field(default=None, metadata={"ge": 0, "le": 1000})
    once_per_turn: bool = False
    spells: SpellRule = "system"


@dataclass(frozen=True)
class D20Rules(D20Options):
    """The settings in force for one attacker, and the edition that its world plays."""

    edition: Edition = "pathfinder"


@dataclass(frozen=True)
class HarnRules:
    table: StrengthTable = "impact"
    scope: Scope = "melee"
