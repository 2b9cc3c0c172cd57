"""Which weapon breaks in a HârnMaster block, once Strength's penalty is on each roll."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["attacker", "defender"]
SIDES: tuple[Side, Side] = ("attacker", "defender")


@dataclass(frozen=True)
class BreakageCheck:
    """One weapon's 3d6. A `quality` of 0 was never entered, and such a weapon does not break."""

    quality: int
    roll: int
    penalty: int = 0

    @property
    def total(self) -> int:
        return self.roll + self.penalty

    @property
    def fails(self) -> bool:
        return 0 < self.quality < self.total


def broken(attacker: BreakageCheck, defender: BreakageCheck) -> Side | None:
    """The poorer weapon is judged first, the attacker's on a tie. Its breaking spares the other."""
    checks = sorted(zip(SIDES, (attacker, defender), strict=True), key=lambda one: one[1].quality)
    return next((side for side, check in checks if check.fails), None)
