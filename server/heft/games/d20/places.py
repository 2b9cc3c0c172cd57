"""Where a token stands, in the rules' 5-foot squares."""

from heft.protocol.messages import Place
from heft.rules import reach
from heft.rules.reach import Space
from heft.sheets.measures import feet_per_unit


def feet_per_square(place: Place) -> float:
    return place.square * (feet_per_unit(place.units) or 0) or reach.SQUARE_FEET


def space_of(place: Place) -> Space:
    """The area that a token covers, in 5-foot squares, whatever the scene's own are."""
    scale = feet_per_square(place) / reach.SQUARE_FEET
    up = place.elevation / place.square if place.square else 0
    return Space(*(side * scale for side in (place.x, place.y, place.width, place.height, up)))


def feet_between(one: Place | None, other: Place | None) -> int | None:
    """None unless both are on the same scene."""
    if one is None or other is None or one.scene != other.scene:
        return None
    return reach.feet_apart(space_of(one), space_of(other))
