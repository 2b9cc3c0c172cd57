"""Reads the panel's forms. A control's name says how: `text.weight`, `number.ac`, `choice.crit`."""

import json
from typing import Any, NamedTuple

from flask import Response, request
from pydantic import ValidationError

from heft.errors import Refused
from heft.practice.typed import read_whole
from heft.sheets.quantity import Unreadable
from heft.sheets.raw import MAX_NUMBER

# The page reads itself again after any change, so a change needs no answer.
DONE = "", 204


class Number(NamedTuple):
    """`unit` is a pattern for what may follow the figure."""

    name: str
    unit: str = ""


_PLAIN = Number("That number")
NUMBERS = {
    "impact": Number("Impact"),
    "total": Number("The attack total"),
    "ac": Number("AC", "ac"),
    "cover": Number("The cover bonus", "ac|cover"),
    "damage": Number("Final damage", "hp|hit points?|points?|damage|dmg"),
    "max_bonus": Number("The largest weight bonus", "damage"),
    "miss_chance": Number("A miss chance", "%|per ?cent"),
    "images": Number("Mirror images"),
}


def said(words: str) -> Response:
    """For a change that the page would not show by itself."""
    return Response(words, mimetype="text/plain")


def _number(field: str, text: str) -> int | None:
    # An empty box for the cap shows "none", so the GM may well type that.
    if not text.strip() or (field == "max_bonus" and text.strip().casefold() in ("none", "no cap")):
        return None
    try:
        return read_whole(text, -MAX_NUMBER, MAX_NUMBER, NUMBERS.get(field, _PLAIN).unit)
    except Unreadable as error:
        raise Refused(str(error)) from error


def _choice(text: str) -> Any:
    """An option's or a button's value, which is JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused("That is not one of the choices. Reload the panel.") from error


def values() -> dict[str, Any]:
    """The form's fields by name. Of two with one name the later counts, as a ticked box does."""
    found: dict[str, Any] = {}
    for name, texts in (request.args if request.method == "GET" else request.form).lists():
        match name.partition("."):
            case "text", ".", field:
                found[field] = texts[-1].strip()
            case "number", ".", field:
                found[field] = _number(field, texts[-1])
            case "choice", ".", field:
                found[field] = _choice(texts[-1])
    return found


def in_words(refusal: Exception) -> str:
    """A number out of its model's range is named as the form names it."""
    if isinstance(refusal.__cause__, ValidationError):
        fault = refusal.__cause__.errors()[0]
        name = NUMBERS.get(str(fault["loc"][-1]) if fault["loc"] else "", _PLAIN).name
        for bound, side in (("ge", "less"), ("le", "more")):
            if (limit := fault.get("ctx", {}).get(bound)) is not None:
                return f"{name} cannot be {side} than {limit:,}.".replace("-", "−")
    return str(refusal)
