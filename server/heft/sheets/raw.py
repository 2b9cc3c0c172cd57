"""The ground rules for anything that arrives from a table: known fields, within limits."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_json

from heft.rules.health import Health

MAX_ATTACKS = 40
MAX_NAME = 200
MAX_NUMBER = 1_000_000

Name = Annotated[str, Field(max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Field(max_length=500)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Percent = Annotated[int, Field(ge=0, le=100)]


def _storable(facts: dict[str, Any]) -> dict[str, Any]:
    """Raises ValueError over half an emoji, or nesting without end."""
    to_json(facts)
    return facts


def _within_limits(health: Health) -> Health:
    if max(abs(health.hp), abs(health.temp), abs(health.nonlethal)) > MAX_NUMBER:
        raise ValueError(f"Hit points must be within {MAX_NUMBER:,}")
    return health


Unread = Annotated[dict[str, Any], AfterValidator(_storable)]
"""Facts that a game system's own reader checks later."""
HitPoints = Annotated[Health, AfterValidator(_within_limits)]


class Raw(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class HandBack(Exception):
    """Heft leaves this attack to the game system. `expected` ones need no word to the table."""

    def __init__(self, reason: str, expected: bool = False) -> None:
        super().__init__(reason)
        self.expected = expected


def name_the_field(error: ValidationError) -> str:
    """The first fault, without the value: that may be long, or a secret."""
    fault = error.errors(include_input=False, include_url=False)[0]
    field = ".".join(str(part)[:40] for part in fault["loc"]) or "message"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}"
