"""The fields that every game's creature form has."""

from typing import Any

from heft.errors import Refused
from heft.practice.encounter import Figure
from heft.sheets.measures import read_weight
from heft.sheets.quantity import Unreadable
from heft.web.panel.forms import FormReader, whole

MAX_NAME = 60
MAX_TEXT = 200
MAX_WEAPONS = 12


def read_name(text: str) -> str:
    if len(text) > MAX_NAME:
        raise Unreadable(text, f"is longer than {MAX_NAME} characters")
    return text


def checked_length(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Unreadable(text, f"is longer than {MAX_TEXT} characters")
    return text


def checked_weight(text: str) -> str:
    """The weight as it was typed, if it can be read."""
    read_weight(text)
    return text


def check_weapon_count(count: int) -> None:
    if count > MAX_WEAPONS:
        raise Refused(f"A creature has at most {MAX_WEAPONS} weapons.")


def weapon_rows(form: FormReader, *columns: str) -> list[int]:
    rows = form.filled_rows("weapon", *columns)
    check_weapon_count(len(rows))
    return rows


def read_common(form: FormReader, names_taken: set[str]) -> dict[str, Any]:
    name = form.required("name", read_name, "")
    if name in names_taken:
        form.errors["name"] = "Another creature has this name. Add a number to it."
    return {
        "name": name,
        "player": "player" in form.fields,
        "initiative": form.optional("initiative", whole(-99, 999), 0),
        "weight": form.optional("weight", checked_weight, ""),
    }


def common_fields(figure: Figure) -> dict[str, str]:
    fields = {"name": figure.name, "weight": figure.weight, "initiative": str(figure.initiative)}
    return fields | ({"player": "on"} if figure.player else {})
