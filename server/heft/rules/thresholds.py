"""The hit points at which a creature's status changes."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.defences import Defences
from heft.rules.health import Health, Points
from heft.rules.settings import Edition

DEAD_IN_35 = -10

Status = Literal["up", "disabled", "dying", "dead"]


@dataclass(frozen=True)
class Thresholds:
    """A creature has each status at or below these hit points, and never if that is None."""

    disabled: int | None
    dying: int | None
    dead: int | None
    defeated: int | None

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
        return Thresholds(None, None, None, defeated=0)
    undying = edition == "pathfinder" and defences.regeneration and not regeneration_stopped
    if defences.con is None or defences.lifeless or "swarm" in defences.types:
        return Thresholds(0, -1, None, None) if undying else Thresholds(None, None, 0, 0)
    dead = None if undying else DEAD_IN_35 if edition == "3.5" else -defences.con
    return Thresholds(0, None if defences.fights_on else -1, dead, dead)
