"""Hit points, and how damage comes off them and is given back."""

from dataclasses import dataclass

Points = int | float
"""Heft deals whole points, but a game system's damage reduction or a typed sheet may leave half."""


@dataclass(frozen=True)
class Health:
    hp: Points
    temp: Points = 0
    nonlethal: Points = 0

    def after(self, lethal: Points, nonlethal: Points) -> "Health":
        """Lethal damage comes off temporary hit points first."""
        soaked = max(0, min(self.temp, lethal))
        return Health(self.hp - (lethal - soaked), self.temp - soaked, self.nonlethal + nonlethal)

    def given_back(self, before: "Health", after: "Health", maximum: Points) -> "Health":
        """With the hit that turned `before` into `after` taken back. Later changes stay, and
        points that have been healed since are not given twice."""
        return Health(
            hp=min(self.hp + before.hp - after.hp, max(self.hp, maximum)),
            temp=self.temp + before.temp - after.temp,
            nonlethal=max(0, self.nonlethal + before.nonlethal - after.nonlethal),
        )
