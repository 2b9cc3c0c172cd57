"""The Strength Damage Modifier for HârnMaster."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.settings import HarnRules, StrengthTable

StrikeKind = Literal["weapon", "unarmed", "missile"]
Brace = Literal["none", "lean", "hold"]
POUNDS_PER_POINT = 5


@dataclass(frozen=True)
class Striker:
    strength: int
    pounds: float | None = None


@dataclass(frozen=True)
class Strike:
    """`d6` is what the combat table gave; none is a miss, blocked or not."""

    d6: int
    weapon: int = 0
    kind: StrikeKind = "weapon"
    brace: Brace = "none"


@dataclass(frozen=True)
class Impact:
    """`d6` is how many of the table's dice stay, and `bonus_die` the sides of the one added."""

    in_scope: bool
    effective_strength: int
    weight_cap: int | None
    capped: bool
    step: int
    d6: int
    bonus_die: int
    breakage_penalty: int
    stumble_roll: bool


def step(table: StrengthTable, strength: int) -> int:
    sooner = table == "probability" and strength >= 10
    return (strength - (9 if sooner else 10)) // 3


def weight_cap(striker: Striker) -> int | None:
    return None if striker.pounds is None else int(striker.pounds // POUNDS_PER_POINT)


def effective_strength(striker: Striker, brace: Brace = "none") -> int:
    cap = weight_cap(striker)
    return striker.strength if cap is None or brace != "none" else min(striker.strength, cap)


def resolve_strike(rules: HarnRules, striker: Striker, strike: Strike) -> Impact:
    in_scope = strike.kind == "unarmed" or (strike.kind == "weapon" and rules.scope == "melee")
    strength = effective_strength(striker, strike.brace)
    steps = step(rules.table, strength) if in_scope else 0
    landed = strike.d6 > 0
    breaks = in_scope and strike.kind == "weapon"
    return Impact(
        in_scope=in_scope,
        effective_strength=strength,
        weight_cap=weight_cap(striker),
        capped=strength < striker.strength,
        step=steps,
        d6=max(0, strike.d6 + min(0, steps)),
        bonus_die=2 * steps if landed and steps > 0 else 0,
        breakage_penalty=max(0, (strength - 11) // 3) if breaks else 0,
        stumble_roll=in_scope and strike.brace == "lean" and not landed,
    )
