"""Body weight for Thrown Weight: the formula, each size's lowest weight, and size steps."""

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, get_args

Size = Literal["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"]

SIZES: tuple[Size, ...] = get_args(Size)

SIZE_NAMES: Mapping[Size, str] = MappingProxyType(
    {
        "fine": "Fine",
        "dim": "Diminutive",
        "tiny": "Tiny",
        "sm": "Small",
        "med": "Medium",
        "lg": "Large",
        "huge": "Huge",
        "grg": "Gargantuan",
        "col": "Colossal",
    }
)

# Pounds. Smaller sizes have no entry, since their lowest weight earns no bonus.
LOWEST_WEIGHT: Mapping[Size, int] = MappingProxyType(
    {"lg": 500, "huge": 4_000, "grg": 32_000, "col": 250_000}
)

# A Small creature weighs up to 60 lb, far below the least that earns a bonus.
TOO_SMALL_TO_COMMIT: frozenset[Size] = frozenset({"fine", "dim", "tiny", "sm"})

# Pounds per cubic foot.
DENSITY: Mapping[str, float] = MappingProxyType(
    {
        "flesh": 47,
        "bone": 115,
        "brass": 550,
        "clay": 140,
        "gold": 1205,
        "granite": 170,
        "iron": 445,
        "ivory": 117,
        "ice": 57.2,
        "leather": 54,
        "platinum": 1340,
        "silver": 655,
        "wax": 112,
        "cedar": 28,
        "pine": 28,
        "ash": 47,
        "balsa": 8,
    }
)

# Any other race has a factor of 1.
RACE_FACTOR: Mapping[str, float] = MappingProxyType(
    {"halfling": 1.5, "dwarf": 1.77, "orc": 1.3, "elf": 0.75}
)

_BODY_SHAPE = Fraction("0.0000107")


def formula_weight(inches: float, density: float, race_factor: float = 1) -> float:
    """Pounds from height, or from length for a creature that is longer than it is tall."""
    # Exact decimals, so that rounding never drops a weight into the row below.
    height, dense, factor = (Fraction(str(n)) for n in (inches, density, race_factor))
    return float(height**3 * _BODY_SHAPE * dense * factor)


def size_multiplier(stated_for: Size, now: Size) -> Fraction:
    """What a weight stated for one size is multiplied by at another: 8 for each step."""
    return Fraction(8) ** (SIZES.index(now) - SIZES.index(stated_for))
