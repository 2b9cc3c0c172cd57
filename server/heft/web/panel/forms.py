"""Reads the panel's forms as people fill them in, and says what is wrong with them."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar

from flask import Response, request
from pydantic import ValidationError

from heft.complaints import SUBJECTS, as_sentence
from heft.errors import Refused
from heft.sheets.quantity import Unreadable, tidy, with_digits
from heft.sheets.raw import MAX_NUMBER

# The page reads itself again after any change, so a change needs no answer.
DONE = "", 204
# A pattern for the unit that may follow the number, by field.
UNITS = {
    "ac": "ac",
    "cover": "ac|cover",
    "damage": "hp|hit points?|points?|damage|dmg",
    "max_bonus": "damage",
    "miss_chance": "%|per ?cent",
}
# What the forms call each field, where a sheet would call it otherwise.
LABELS = SUBJECTS | {
    "total": "the attack total",
    "damage": "final damage",
    "images": "mirror images",
}
_WHOLE = r"([-+]?) ?([1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.0)?"

T = TypeVar("T")
Fields = Mapping[str, str]
"""The text of a form's controls, by name."""


class FormError(Refused):
    """What is wrong with a form, by field."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(fields.values()))
        self.fields = fields


class FormReader:
    """Reads a form field by field, and collects the errors so that all of them show at once."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.errors: dict[str, str] = {}

    def text(self, field: str) -> str:
        return " ".join(self.fields.get(field, "").split())

    def optional(self, field: str, read: Callable[[str], T], default: T) -> T:
        try:
            return read(text) if (text := self.text(field)) else default
        except Unreadable as error:
            self.errors[field] = str(error)
            return default

    def required(self, field: str, read: Callable[[str], T], placeholder: T) -> T:
        """A field that must be filled in. `placeholder` is given for a bad or blank one."""
        if not self.text(field):
            self.errors[field] = "This cannot be blank."
        return self.optional(field, read, placeholder)

    def filled_rows(self, *columns: str) -> list[int]:
        """The numbers of the rows with any text, where fields are named as in "weapon-3"."""
        found = (re.fullmatch(rf"{columns[0]}-([0-9]{{1,4}})", name) for name in self.fields)
        rows = (int(match[1]) for match in found if match)
        return [row for row in rows if any(self.text(f"{column}-{row}") for column in columns)]

    def finish(self) -> None:
        """Refuses the form if any field was wrong."""
        if self.errors:
            raise FormError(self.errors)


def _number_in(text: str, around: str) -> int | None:
    """The whole number in text that fits the pattern `around`, which has {} in its place."""
    # NFKC would turn "1²" into 12.
    if any(mark.isdigit() and not mark.isdecimal() for mark in text):
        return None
    found = re.fullmatch(around.format(_WHOLE), with_digits(tidy(text)))
    return int(found[1] + found[2].replace(",", "")) if found else None


def read_whole(text: str, low: int, high: int, unit: str = "") -> int:
    """A whole number from `low` to `high`. `unit` is a pattern for what may follow it."""
    number = _number_in(text, rf"{{}} ?(?:{unit})?\.?")
    if number is None:
        raise Unreadable(text, "is not a whole number")
    if not low <= number <= high:
        raise Unreadable(text, f"must be from {low:,} to {high:,}".replace("-", "−"))
    return number


def whole(low: int, high: int, unit: str = "") -> Callable[[str], int]:
    return partial(read_whole, low=low, high=high, unit=unit)


def read_face(text: str, sides: int) -> int:
    """What one die shows."""
    face = _number_in(text, rf"(?:d{sides} ?[:= ] ?)?(?:an? )?(?:nat(?:ural|\.)? ?|n)?{{}}[.!]*")
    if face is None or not 1 <= face <= sides:
        raise Unreadable(text, f"is not a face of a d{sides}: type 1 to {sides}, with no bonus")
    return face


def one_of(choices: Collection[T]) -> Callable[[str], T]:
    def read(text: str) -> T:
        for choice in choices:
            if str(choice) == text:
                return choice
        raise Unreadable(text, "is not one of the choices")

    return read


def _read_number(text: str, field: str) -> int | None:
    # An empty box for the cap shows "none", so the GM may well type that.
    if field == "max_bonus" and text.casefold() in ("none", "no cap"):
        return None
    return read_whole(text, -MAX_NUMBER, MAX_NUMBER, UNITS.get(field, ""))


def _read_choice(text: str) -> Any:
    """An option's or a button's value, which is JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused("That is not one of the choices. Reload the panel.") from error


def _read_step(text: str) -> int:
    if text not in ("1", "-1"):
        raise Refused("A counter goes up or down by one. Reload the panel.")
    return int(text)


def values() -> dict[str, Any]:
    """The request's fields whose names give their kind: `text.weight`, `number.ac`, `choice.crit`.

    Of two with one name the later counts, so that a ticked box overrides its hidden default.
    """
    sent = request.args if request.method == "GET" else request.form
    form = FormReader({name: texts[-1] for name, texts in sent.lists()})
    found: dict[str, Any] = {}
    for name, text in form.fields.items():
        match name.partition("."):
            case "text", ".", field:
                found[field] = text.strip()
            case "number", ".", field:
                found[field] = form.optional(name, partial(_read_number, field=field), None)
            case "choice", ".", field:
                found[field] = _read_choice(text)
    form.finish()
    return found


def steps() -> dict[str, int]:
    """What the request adds to each counter, from fields named as in `step.images`."""
    return {
        name.removeprefix("step."): _read_step(text)
        for name, text in request.form.items()
        if name.startswith("step.")
    }


def in_words(refusal: Exception) -> str:
    """A refusal's text, with any field that a model refused named as its form labels it."""
    cause = refusal.__cause__
    return as_sentence(cause, LABELS) if isinstance(cause, ValidationError) else str(refusal)


def confirmation(words: str) -> Response:
    """A confirmation, for a change that the page would not show by itself."""
    return Response(words, mimetype="text/plain")
