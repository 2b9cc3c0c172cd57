"""The base model and field types for anything that arrives from a table."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import to_json

from heft.errors import HeftError
from heft.rules.health import Health

MAX_ATTACKS = 40
MAX_NAME = 200
MAX_NUMBER = 1_000_000

Name = Annotated[str, Field(max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Field(max_length=500)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Face = Annotated[int, Field(ge=1, le=20)]
Amount = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Percent = Annotated[int, Field(ge=0, le=100)]


def _storable(facts: dict[str, Any]) -> dict[str, Any]:
    """Raises ValueError for what JSON cannot hold: a lone surrogate, or endless nesting."""
    try:
        to_json(facts)
    except ValueError as error:
        raise ValueError("It holds text that cannot be stored") from error
    return facts


def _within_limits(health: Health) -> Health:
    if not all(abs(pool) <= MAX_NUMBER for pool in (health.hp, health.temp, health.nonlethal)):
        raise ValueError(f"Hit points must be within {MAX_NUMBER:,}")
    return health


Unread = Annotated[dict[str, Any], AfterValidator(_storable)]
"""Facts that a game system's own reader checks later."""
HitPoints = Annotated[Health, AfterValidator(_within_limits)]


class Raw(BaseModel):
    """A frozen model of outside data, which refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class HandBack(HeftError):
    """Heft leaves this attack to the game system. `expected` ones need no word to the table."""

    def __init__(self, reason: str, expected: bool = False) -> None:
        super().__init__(reason)
        self.expected = expected
