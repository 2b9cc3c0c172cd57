"""Reads stored JSON field by field, so that what no longer parses costs that field alone."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def validate(kind: type[T], values: dict[str, Any]) -> T:
    """A model or a dataclass from its fields. Raises ValidationError."""
    value: T = _adapter(kind).validate_python(values)
    return value


def salvage(kind: type[T], text: str) -> tuple[T, bool]:
    """The stored value, with defaults for what cannot be read, and whether all of it could be."""
    try:
        return _adapter(kind).validate_json(text), True
    except ValidationError as error:
        bad = {fault["loc"][0] if fault["loc"] else None for fault in error.errors()}
    stored = {} if None in bad else json.loads(text)
    return validate(kind, {field: stored[field] for field in stored.keys() - bad}), False
