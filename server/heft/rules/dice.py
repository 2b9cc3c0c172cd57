"""Dice as values. The rules never roll: they ask a `Roller`, so that every die can be kept."""

from collections.abc import Callable
from dataclasses import dataclass

Roller = Callable[[str, int], int]
"""Takes a die's key and its sides, and gives the same face whenever it is asked again.

The face is stored under that key, so renaming a key needs a migration.
"""


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides`. A weapon shrunk to a flat 1 is one die of one side."""

    count: int
    sides: int

    @property
    def maximum(self) -> int:
        return self.count * self.sides

    def __str__(self) -> str:
        return str(self.count) if self.sides == 1 else f"{self.count}d{self.sides}"
