"""Who threatens a square, for the attacks of opportunity that a fall provokes."""

from dataclasses import dataclass, replace

from heft.rules.body import Size

SQUARE_FEET = 5
# Feet of natural reach for a tall creature and for a long one.
NATURAL_REACH: dict[Size, tuple[int, int]] = {
    "fine": (0, 0),
    "dim": (0, 0),
    "tiny": (0, 0),
    "sm": (5, 5),
    "med": (5, 5),
    "lg": (10, 5),
    "huge": (15, 10),
    "grg": (20, 15),
    "col": (30, 20),
}


@dataclass(frozen=True)
class Space:
    """The squares that a creature stands on, from its top-left corner."""

    x: float
    y: float
    width: float = 1
    height: float = 1


def natural_reach(size: Size, long: bool) -> int:
    return NATURAL_REACH[size][long]


def _squares_apart(start: float, size: float, other_start: float, other_size: float) -> int:
    gap = max(start - (other_start + other_size), other_start - (start + size))
    return max(0, round(gap) + 1)


def threatens(enemy: Space, reach: int, space: Space) -> bool:
    across = _squares_apart(enemy.x, enemy.width, space.x, space.width)
    down = _squares_apart(enemy.y, enemy.height, space.y, space.height)
    squares = max(across, down)
    # Every second diagonal counts double, but a 10-foot reach covers two of them all the same.
    if reach > 2 * SQUARE_FEET:
        squares += min(across, down) // 2
    return squares * SQUARE_FEET <= reach


def path(start: Space, end_x: float, end_y: float) -> tuple[Space, ...]:
    """Each space on a straight stumble, the first and the last included."""
    steps = max(1, round(max(abs(end_x - start.x), abs(end_y - start.y))))
    return tuple(
        replace(
            start,
            x=start.x + (end_x - start.x) * step / steps,
            y=start.y + (end_y - start.y) * step / steps,
        )
        for step in range(steps + 1)
    )
