"""Who threatens a square, for the attacks of opportunity that a fall provokes."""

from dataclasses import dataclass, replace

from heft.rules.body import Size
from heft.rules.settings import Edition
from heft.rules.sight import sees
from heft.rules.traits import Condition, Traits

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
CANNOT_STRIKE: frozenset[Condition] = frozenset(
    {"cowering", "dazed", "grappled", "helpless", "nauseated", "panicked", "pinned", "stunned"}
)


@dataclass(frozen=True)
class Space:
    """The squares that a creature stands on, from its top-left corner.

    It is as tall as it is wide, and `z` is how many squares up its feet are.
    """

    x: float
    y: float
    width: float = 1
    height: float = 1
    z: float = 0


def natural_reach(size: Size, long: bool) -> int:
    return NATURAL_REACH[size][long]


def _squares_apart(start: float, size: float, other_start: float, other_size: float) -> int:
    gap = max(start - (other_start + other_size), other_start - (start + size))
    return max(0, round(gap) + 1)


def _gaps(one: Space, other: Space) -> list[int]:
    """Squares apart along each of the three axes, the most first."""
    across = _squares_apart(one.x, one.width, other.x, other.width)
    down = _squares_apart(one.y, one.height, other.y, other.height)
    up = _squares_apart(one.z, max(one.width, one.height), other.z, max(other.width, other.height))
    return sorted((across, down, up), reverse=True)


def feet_apart(one: Space, other: Space) -> int:
    """From nearest square to nearest square, with every second diagonal counting double."""
    most, diagonals, _least = _gaps(one, other)
    return (most + diagonals // 2) * SQUARE_FEET


def threatens(enemy: Space, reach: int, space: Space, too_near: int = 0) -> bool:
    """`too_near` is the natural reach of one who wields a reach weapon and nothing else."""
    outside = not too_near or not _within(enemy, too_near, space)
    return outside and _within(enemy, reach, space)


def _within(enemy: Space, reach: int, space: Space) -> bool:
    # A 10-foot reach covers two diagonals, although they measure 15 feet.
    if reach <= 2 * SQUARE_FEET:
        return _gaps(enemy, space)[0] * SQUARE_FEET <= reach
    return feet_apart(enemy, space) <= reach


def takes_opportunities(edition: Edition, enemy: Traits, provoker: Traits, feet: int) -> bool:
    """Whether an enemy is fit to make an attack of opportunity, and can find one so far away."""
    if enemy.conditions & CANNOT_STRIKE:
        return False
    # Pathfinder's uncanny dodge is never flat-footed; that of 3.5 only keeps its Dexterity.
    alert = enemy.has("combat_reflexes") or (edition == "pathfinder" and enemy.has("uncanny_dodge"))
    return (alert or not enemy.has("flat_footed")) and sees(enemy, provoker, feet)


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
