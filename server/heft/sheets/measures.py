"""Reads the free text of sheets and of the GM's entries. Nothing doubtful is guessed at."""

import math
import re
from fractions import Fraction
from typing import Literal

from heft.rules.body import DENSITY, RACE_FACTOR, SIZE_NAMES, Size
from heft.sheets.quantity import (
    MAX_LENGTH,
    BadQuantity,
    Scale,
    Unit,
    Unreadable,
    number_readings,
    read_quantity,
    tidy,
    with_digits,
)

__all__ = [
    "Units",
    "Unreadable",
    "feet_per_unit",
    "is_common_race",
    "race_factor",
    "read_density",
    "read_factor",
    "read_height",
    "read_legs",
    "read_material",
    "read_size",
    "read_weight",
    "show_height",
    "show_weight",
    "unless_blank",
]

Units = Literal["imperial", "metric"]

MAX_POUNDS = 100_000_000
MAX_FEET = 1_000
MAX_FACTOR = 100
MAX_LEGS = 1_000
MAX_DENSITY = 10_000

_OUNCE = Unit(Fraction(1, 16))
_POUND = Unit(Fraction(1), _OUNCE)
_GRAM = Unit(1 / Fraction("453.59237"))
_KILOGRAM = Unit(1000 * _GRAM.worth)
_TONNE = Unit(1000 * _KILOGRAM.worth, _KILOGRAM, fine=True)
_INCH = Unit(Fraction(1))
_FOOT = Unit(Fraction(12), _INCH)
_YARD = Unit(Fraction(36), _FOOT)
_CENTIMETRE = Unit(1 / Fraction("2.54"))
_METRE = Unit(100 * _CENTIMETRE.worth, _CENTIMETRE, fine=True)


def _spellings(units: dict[str, Unit]) -> dict[str, Unit]:
    return {word: unit for words, unit in units.items() for word in words.split()}


_WEIGHT_UNITS = _spellings(
    {
        "oz ozs ounce ounces": _OUNCE,
        "lb lbs ib ibs pound pounds #": _POUND,  # a capital I is often typed for the l
        "st stone stones": Unit(Fraction(14), _POUND),
        "ton tons tn shortton shorttons": Unit(Fraction(2000), _POUND, fine=True),
        "g gram grams gramme grammes": _GRAM,
        "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes": _KILOGRAM,
        "tonne tonnes metricton metrictons metrictonne metrictonnes": _TONNE,
    }
)
_LENGTH_UNITS = _spellings(
    {
        'in ins inch inches "': _INCH,
        "ft foot feet '": _FOOT,
        "yd yds yard yards": _YARD,
        "mm millimeter millimeters millimetre millimetres": Unit(_CENTIMETRE.worth / 10),
        "cm cms centimeter centimeters centimetre centimetres": _CENTIMETRE,
        "m mt mts meter meters metre metres metro metros mètre mètres м": _METRE,
    }
)


def _bare_imperial_height(number: Fraction) -> Unit:
    if number < 24:
        raise BadQuantity("could be feet or inches: add ft or in")
    return _INCH


def _bare_metric_height(number: Fraction) -> Unit:
    if 10 <= number < 30:
        raise BadQuantity("could be metres or centimetres: add m or cm")
    return _METRE if number < 10 else _CENTIMETRE


def _weight_scale(units: dict[str, Unit], bare: Unit) -> Scale:
    limit = f"{MAX_POUNDS:,} lb"
    return Scale("weight", "240 lb or 109 kg", units, lambda _: bare, MAX_POUNDS, limit)


_WEIGHT = {
    "imperial": _weight_scale(_WEIGHT_UNITS, _POUND),
    # Only in a metric world is "t" surely the tonne.
    "metric": _weight_scale(_WEIGHT_UNITS | {"t": _TONNE}, _KILOGRAM),
}
_HEIGHT = {
    units: Scale(
        "height", "6 ft 2 in or 1.88 m", _LENGTH_UNITS, bare, MAX_FEET * 12, f"{MAX_FEET:,} ft"
    )
    for units, bare in (("imperial", _bare_imperial_height), ("metric", _bare_metric_height))
}

_SIZES = {word: size for size, name in SIZE_NAMES.items() for word in (size, name.casefold())}
_MATERIALS = {name: name for name in DENSITY} | {"stone": "granite"}
_CUBIC_FOOT = (_FOOT.worth / _CENTIMETRE.worth) ** 3  # in cubic centimetres
# The worth of each unit of density, in pounds per cubic foot.
_DENSITY_UNITS = {
    r"(?:(?:lbs?|pounds?)(?:/|per)(?:ft3|cuft|cubicf(?:oo)?t)|pcf)?": Fraction(1),
    r"kg(?:/|per)m3": _KILOGRAM.worth * _CUBIC_FOOT / 100**3,
    r"g(?:/|per)(?:cm3|cc|ml)|kg(?:/|per)(?:l|dm3)": _GRAM.worth * _CUBIC_FOOT,
}
_LEGS = {
    **dict.fromkeys(("none", "no", "legless"), 0),
    **dict.fromkeys(("biped", "bipedal"), 2),
    **dict.fromkeys(("quadruped", "quadrupedal"), 4),
    "hexapod": 6,
}
_RACES = {
    word: race
    for race, words in {
        "dwarf": "dwarf dwarves dwarfs dwarven dwarvish duergar",
        "elf": "elf elves elven elvish drow",
        "halfling": "halfling halflings",
        "orc": "orc orcs orcish",
        "gnome": "gnome gnomes gnomish",
        "human": "human humans",
        "half": "half",
    }.items()
    for word in words.split()
}

# The games count 1.5 m as 5 ft.
_GRID_FEET = {_FOOT: 1.0, _YARD: 3.0, _METRE: 5 / 1.5}
_GRID_SQUARES = ("sq", "square", "squares")


def unless_blank(value: str | float | None) -> str | float | None:
    """The value, or None if it is what a sheet holds when nobody has typed anything."""
    blank = not value or (isinstance(value, str) and value.strip() in ("", "0", "-", "–", "—"))
    return None if blank else value


def read_weight(text: str | float, units: Units = "imperial") -> float:
    """Pounds. A bare number is in pounds, or in kilograms in a metric world."""
    scale = _WEIGHT[units]
    return float(read_quantity(text, scale) if isinstance(text, str) else _measure(text, scale))


def read_height(text: str | float, units: Units = "imperial") -> float:
    """Inches. A bare number is in inches, or in metres or centimetres in a metric world."""
    scale = _HEIGHT[units]
    if not isinstance(text, str):
        return float(_measure(text, scale, _INCH if units == "imperial" else None))
    if re.search(r"(?<![\d.,])\d[.,]1[01] ?(?:'|f)", tidy(text)):
        raise Unreadable(text, "could be decimal feet or feet and inches: write it like 5 ft 11 in")
    return float(read_quantity(text, scale))


def read_size(text: str) -> Size:
    """A size from its name or its Foundry key. A stat block's "(tall)" or "(long)" may follow."""
    if size := _SIZES.get(re.sub(r" ?\((?:tall|long)\)$", "", _word(text))):
        return size
    raise Unreadable(text, f"is not a size: use one of {', '.join(SIZE_NAMES.values())}")


def read_material(text: str) -> str:
    """A key of DENSITY, or a density such as "62.4 lb/ft³". `read_density` takes either."""
    return _material(text) or f"{read_density(text):g} lb/ft³"


def read_density(text: str) -> float:
    """Pounds per cubic foot, of a material or as a number. A bare one is as in DENSITY."""
    if material := _material(text):
        return DENSITY[material]
    digits, unit = re.split(r"(?![\d.,])", _word(text.replace("³", "3")), maxsplit=1)
    unit = re.sub(r"[ .^]", "", unit)
    worth = next((n for spelt, n in _DENSITY_UNITS.items() if re.fullmatch(spelt, unit)), None)
    readings = number_readings(digits, fine=False)
    if worth is None or not readings:
        known = ", ".join(DENSITY)
        raise Unreadable(text, f"is not a material or a density: use 62 lb/ft³ or one of {known}")
    if len(readings) > 1:
        raise Unreadable(text, "could be a decimal or thousands: write it without the point")
    density = round(readings.pop() * worth, 2)
    if not 0 < density <= MAX_DENSITY:
        raise Unreadable(text, f"must be from 0.01 to {MAX_DENSITY:,} lb/ft³")
    return float(density)


def _material(text: str) -> str | None:
    return _MATERIALS.get(re.sub(r" ?wood$", "", _word(text)))


def read_factor(text: str) -> float:
    """A race factor, typed as a number or as a race."""
    word = _word(text)
    races = _races(word) - {"half"}
    if len(races) == 1 and not re.search(r"\d", word):
        return race_factor(word)
    readings = number_readings(word.strip("x×* "), fine=True)
    if not readings:
        raise Unreadable(
            text, "is not a race factor: write a number like 1.5, or a race like dwarf"
        )
    if not 0 < min(readings) <= MAX_FACTOR:
        raise Unreadable(text, f"must be more than zero and at most {MAX_FACTOR}")
    return float(min(readings))


def read_legs(text: str) -> int:
    """A number of legs."""
    word = re.sub(r"[ -]?leg(?:s|ged)?$", "", with_digits(_word(text)))
    legs = int(word) if word.isdecimal() else _LEGS.get(word)
    if legs is None:
        raise Unreadable(text, "is not a number of legs: write a whole number like 4")
    if legs > MAX_LEGS:
        raise Unreadable(text, f"is more than Heft's limit of {MAX_LEGS:,} legs")
    return legs


def race_factor(race_name: str | None) -> float:
    """The formula's factor for a race as sheets spell it. Half-breeds and all others have 1."""
    races = _races(race_name)
    return float(RACE_FACTOR.get(races.pop(), 1)) if len(races) == 1 else 1.0


def is_common_race(race_name: str | None) -> bool:
    """Whether this is a human, dwarf, elf, gnome, halfling or orc, or half of one."""
    return bool(_races(race_name) - {"half"})


def feet_per_unit(grid_units: str) -> float | None:
    """Feet in one of a scene's grid units, or None for a unit that Heft does not know."""
    word = _word(grid_units[:MAX_LENGTH])
    if word in _GRID_SQUARES:
        return 5.0
    unit = _LENGTH_UNITS.get(word)
    return _GRID_FEET.get(unit) if unit else None


def show_weight(pounds: float) -> str:
    """A weight such as "1,200 lb". It is rounded down, so as not to reach a table's next row."""
    if pounds < 1:
        return f"{pounds:.2g} lb"
    return f"{int(pounds * 10 + 1e-9) / 10:,.1f}".removesuffix(".0") + " lb"


def show_height(inches: float) -> str:
    """A height such as "6 ft 2 in"."""
    feet, rest = divmod(round(inches, 1), 12)
    parts = [f"{number:g} {unit}" for number, unit in ((feet, "ft"), (rest, "in")) if number]
    return " ".join(parts) or f"{inches:.2g} in"


def _word(text: str) -> str:
    return tidy(text).removesuffix(".")


def _races(name: str | None) -> set[str]:
    words = re.findall(r"\w+", tidy((name or "")[:MAX_LENGTH]))
    return {_RACES[word] for word in words if word in _RACES}


def _measure(number: float, scale: Scale, unit: Unit | None = None) -> Fraction:
    """A figure that came as a number, so that its decimal mark is not in doubt."""
    if not 0 < number < math.inf:
        raise Unreadable(number, "must be a number more than zero")
    exact = Fraction(str(number))
    try:
        value = exact * (unit or scale.bare(exact)).worth
    except BadQuantity as error:
        raise Unreadable(number, str(error)) from None
    if value > scale.limit:
        raise Unreadable(number, f"is more than Heft's limit of {scale.limit_text}")
    return value
