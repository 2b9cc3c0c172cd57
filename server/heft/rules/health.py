"""Hit points, and when a creature has dropped."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Health:
    hp: int
    temp: int = 0
    nonlethal: int = 0

    @property
    def down(self) -> bool:
        return self.hp < 0 or self.nonlethal > self.hp + self.temp

    def after(self, lethal: int, nonlethal: int) -> "Health":
        """Lethal damage comes off temporary hit points first."""
        soaked = max(0, min(self.temp, lethal))
        return Health(self.hp - (lethal - soaked), self.temp - soaked, self.nonlethal + nonlethal)
