"""Reads defences from a stat block's text and from a sheet's rows.

Each function gives a `Defences`, and `rules.defences.combined` joins them. What does not fit the
grammar is never guessed at: it is kept as a question, with whatever part of it was plain.
"""

from heft.sheets.defences.energy import (
    read_immunity,
    read_resistance,
    read_vulnerability,
    resistance_row,
)
from heft.sheets.defences.features import read_feature
from heft.sheets.defences.reduction import read_hardness, read_reduction, reduction_row
from heft.sheets.defences.regeneration import read_regeneration

__all__ = [
    "read_feature",
    "read_hardness",
    "read_immunity",
    "read_reduction",
    "read_regeneration",
    "read_resistance",
    "read_vulnerability",
    "reduction_row",
    "resistance_row",
]
