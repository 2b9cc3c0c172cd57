"""The source of the dice that Heft rolls itself."""

import secrets
from collections.abc import Callable

Throw = Callable[[int], int]
"""Takes a die's sides, and gives the face that it shows."""


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1
