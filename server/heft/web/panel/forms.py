"""Reads the panel's forms. A control's name says how: `text.weight`, `number.ac`, `choice.crit`."""

import json
import re
from collections.abc import Callable
from typing import Any

from flask import Response, request

from heft.referee.errors import Refused

# The page reads itself again after any change, so a change needs no answer.
DONE = "", 204


def said(words: str) -> Response:
    """For a change that the page would not show by itself."""
    return Response(words, mimetype="text/plain")


def _number(text: str) -> int | None:
    figure = text.strip().replace("−", "-").removesuffix("%").strip()
    if not figure:
        return None
    if not re.fullmatch(r"[+-]?(\d{1,9}|\d{1,3},\d{3})", figure):
        raise Refused(f"“{text.strip()[:40]}” is not a whole number.")
    return int(figure.replace(",", ""))


def _choice(text: str) -> Any:
    """An option's or a button's value, which is JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused("That is not one of the choices. Reload the panel.") from error


def values() -> dict[str, Any]:
    """The form's fields by name. Of two with one name the later counts, as a ticked box does."""
    readers: dict[str, Callable[[str], Any]] = {
        "text": str.strip,
        "number": _number,
        "choice": _choice,
    }
    found = {}
    for name, texts in (request.args if request.method == "GET" else request.form).lists():
        kind, _, field = name.partition(".")
        if field and kind in readers:
            found[field] = readers[kind](texts[-1])
    return found
