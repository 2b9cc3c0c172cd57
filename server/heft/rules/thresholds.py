"""The hit points at which a creature's status changes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """A creature has each status at or below these hit points, and never if that is None."""

    disabled: int | None
    dying: int | None
    dead: int | None
    defeated: int | None
