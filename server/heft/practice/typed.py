"""Reads the practice table's forms, as people fill them in."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

from heft.errors import Refused
from heft.sheets.measures import read_weight
from heft.sheets.quantity import Unreadable, tidy, with_digits

MAX_NAME = 60
MAX_ROWS = 12
_WHOLE = r"([-+]?) ?([1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.0)?"

T = TypeVar("T")
Form = Mapping[str, str]


class Faults(Refused):
    """What is wrong with a form, by field."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(fields.values()))
        self.fields = fields


class Reading:
    """Goes through a whole form before it complains, so that every fault shows at once."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.faults: dict[str, str] = {}

    def text(self, field: str) -> str:
        return " ".join(self.form.get(field, "").split())

    def optional(self, field: str, reader: Callable[[str], T], blank: T) -> T:
        try:
            return reader(text) if (text := self.text(field)) else blank
        except Unreadable as error:
            self.faults[field] = str(error)
            return blank

    def required(self, field: str, reader: Callable[[str], T], meanwhile: T) -> T:
        """`meanwhile` stands for a faulty value until `finish` refuses the form."""
        if not self.text(field):
            self.faults[field] = "This cannot be blank."
        return self.optional(field, reader, meanwhile)

    def rows(self, field: str) -> list[int]:
        """The numbers of the rows that have this field, as in "weapon-3"."""
        found = (re.fullmatch(rf"{field}-([0-9]{{1,4}})", name) for name in self.form)
        return [int(match[1]) for match in found if match]

    def filled_rows(self, *fields: str) -> list[int]:
        rows = [n for n in self.rows(fields[0]) if any(self.text(f"{f}-{n}") for f in fields)]
        if len(rows) > MAX_ROWS:
            raise Refused(f"A creature has at most {MAX_ROWS} weapons.")
        return rows

    def finish(self) -> None:
        if self.faults:
            raise Faults(self.faults)


def read_name(text: str) -> str:
    if len(text) > MAX_NAME:
        raise Unreadable(text, f"is longer than {MAX_NAME} characters")
    return text


def checked_weight(text: str) -> str:
    """It stays text, as on a real sheet."""
    read_weight(text)
    return text


def _digits(text: str, around: str) -> int | None:
    # NFKC would turn "1²" into 12.
    if any(mark.isdigit() and not mark.isdecimal() for mark in text):
        return None
    found = re.fullmatch(around.format(_WHOLE), with_digits(tidy(text)))
    return int(found[1] + found[2].replace(",", "")) if found else None


def read_whole(text: str, low: int, high: int, unit: str = "") -> int:
    """`unit` is a pattern for what may follow the number."""
    number = _digits(text, rf"{{}} ?(?:{unit})?\.?")
    if number is None:
        raise Unreadable(text, "is not a whole number")
    if not low <= number <= high:
        raise Unreadable(text, f"must be from {low:,} to {high:,}".replace("-", "−"))
    return number


def whole(low: int, high: int, unit: str = "") -> Callable[[str], int]:
    return partial(read_whole, low=low, high=high, unit=unit)


def read_face(text: str, sides: int) -> int:
    """What one die shows."""
    face = _digits(text, rf"(?:d{sides} ?[:= ] ?)?(?:an? )?(?:nat(?:ural|\.)? ?|n)?{{}}[.!]*")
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
