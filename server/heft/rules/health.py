"""Hit points, and what a creature's own mean for it: disabled, dying, dead, or down."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.defences import Defences
from heft.rules.settings import Edition

DEAD_IN_35 = -10

Status = Literal["up", "disabled", "dying", "dead"]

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

    def given_back(self, before: "Health", after: "Health", maximum: Points) -> "Health":
        """With the hit that turned `before` into `after` taken back. Later changes stay, and
        points that have been healed since are not given twice."""
        return Health(
            hp=min(self.hp + before.hp - after.hp, max(self.hp, maximum)),
            temp=self.temp + before.temp - after.temp,
            nonlethal=max(0, self.nonlethal + before.nonlethal - after.nonlethal),
        )


@dataclass(frozen=True)
class Thresholds:
    """The hit points at or below which a creature has each status. With None it never has.

    `defeated` is the combat tracker's mark, which goes beside any other.
    """

    disabled: int | None = None
    dying: int | None = None
    dead: int | None = None
    defeated: int | None = None

    def status(self, hp: Points) -> Status:
        if _reached(hp, self.dead):
            return "dead"
        if _reached(hp, self.dying):
            return "dying"
        return "disabled" if _reached(hp, self.disabled) else "up"

    def is_defeated(self, hp: Points) -> bool:
        return _reached(hp, self.defeated)

    def is_down(self, health: Health) -> bool:
        """Out of the fight: dying, dead, defeated or knocked out. The disabled can still act."""
        knocked_out = health.nonlethal > max(0, health.hp + health.temp)
        return knocked_out or _reached(health.hp, self.dying) or self.is_defeated(health.hp)


def _reached(hp: Points, threshold: int | None) -> bool:
    return threshold is not None and hp <= threshold


def thresholds(
    edition: Edition, defences: Defences, regeneration_stopped: bool = False
) -> Thresholds:
    if "vampire" in defences.types and defences.lifeless:
        # It turns to mist, and can be destroyed only in its coffin.
        return Thresholds(defeated=0)
    undying = edition == "pathfinder" and defences.regeneration and not regeneration_stopped
    if defences.con is None or defences.lifeless or "swarm" in defences.types:
        return Thresholds(disabled=0, dying=-1) if undying else Thresholds(dead=0, defeated=0)
    dead = None if undying else DEAD_IN_35 if edition == "3.5" else -defences.con
    return Thresholds(0, None if defences.fights_on else -1, dead, dead)
