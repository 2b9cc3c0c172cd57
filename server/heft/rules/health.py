"""Hit points, and when a creature has dropped."""

from dataclasses import dataclass

Points = int | float
"""Heft deals whole points, but a game system's damage reduction or a typed sheet may leave half."""


@dataclass(frozen=True)
class Health:
    hp: Points
    temp: Points = 0
    nonlethal: Points = 0

    @property
    def down(self) -> bool:
        return self.hp < 0 or self.nonlethal > self.hp + self.temp

    def after(self, lethal: Points, nonlethal: Points) -> "Health":
        """Lethal damage comes off temporary hit points first."""
        soaked = max(0, min(self.temp, lethal))
        return Health(self.hp - (lethal - soaked), self.temp - soaked, self.nonlethal + nonlethal)
