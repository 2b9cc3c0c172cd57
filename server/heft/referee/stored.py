"""Reads stored JSON field by field, so that what no longer parses costs that field alone."""

import json
from typing import TypeVar

from pydantic import BaseModel, ValidationError

ModelT = TypeVar("ModelT", bound=BaseModel)


def salvage(model: type[ModelT], text: str) -> tuple[ModelT, bool]:
    """The stored value, with defaults for what cannot be read, and whether all of it could be."""
    try:
        return model.model_validate_json(text), True
    except ValidationError as error:
        bad = {fault["loc"][0] if fault["loc"] else None for fault in error.errors()}
    if None in bad:
        return model(), False
    good = {field: value for field, value in json.loads(text).items() if field not in bad}
    return model.model_validate_json(json.dumps(good)), False
