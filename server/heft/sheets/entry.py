"""What the GM has typed in the roster about a creature's body, and how Heft reads it."""

from collections.abc import Callable
from dataclasses import dataclass

from heft.sheets import bestiary
from heft.sheets.measures import (
    Units,
    read_factor,
    read_height,
    read_legs,
    read_material,
    read_weight,
    show_height,
    show_weight,
)


@dataclass(frozen=True)
class Entry:
    """What the GM typed for one form of a creature: its own, or the one it is polymorphed into."""

    weight: str = ""
    height: str = ""
    material: str = ""
    race_factor: str = ""
    legs: str = ""
    like: str = ""  # a published creature


def check_entry(entry: Entry, units: Units = "imperial") -> dict[str, str]:
    """How each filled field reads, for display. Raises Unreadable."""
    readers: dict[str, Callable[[str], str]] = {
        "weight": lambda text: show_weight(read_weight(text, units)),
        "height": lambda text: show_height(read_height(text, units)),
        "material": read_material,
        "race_factor": lambda text: f"×{read_factor(text):g}",
        "like": lambda text: bestiary.read_creature(text).name,
        "legs": lambda text: "1 leg" if (legs := read_legs(text)) == 1 else f"{legs} legs",
    }
    typed = {field: text for field in readers if (text := getattr(entry, field)).strip()}
    return {field: readers[field](text) for field, text in typed.items()}
