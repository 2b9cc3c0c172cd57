"""The grammar of a typed quantity: numbers, units, ranges and a conversion in brackets.

Arithmetic is exact, so that "3200 oz" is 200 lb and not a hair under the table's first row.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from heft.errors import HeftError

MAX_LENGTH = 100


class Unreadable(HeftError, ValueError):
    """Text that Heft will not guess at. The message quotes it and gives the cause."""

    def __init__(self, text: object, cause: str) -> None:
        shown = " ".join(str(text)[: MAX_LENGTH + 1].split())
        self.text = shown if len(shown) <= 40 else shown[:40] + "…"
        self.cause = cause
        super().__init__(f"“{self.text}” {cause}.")


class BadQuantity(HeftError):
    """Why a quantity cannot be read. Whoever has the whole text makes an `Unreadable` of it."""


@dataclass(frozen=True)
class Unit:
    """One unit, however it is spelled."""

    worth: Fraction  # in pounds or inches
    smaller: "Unit | None" = None  # the unit that may follow, as inches follow feet
    fine: bool = False  # large enough for three decimals to make sense, as in "1,880 m"


@dataclass(frozen=True)
class Scale:
    """What is being measured, and how people write it."""

    noun: str
    example: str
    units: Mapping[str, Unit]
    bare: Callable[[Fraction], Unit]  # the unit of a number typed alone
    limit: int
    limit_text: str


_MARKS = str.maketrans(
    dict.fromkeys("‘’‛′´`ʹʼ", "'")
    | dict.fromkeys("“”„″ʺ", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("¹²³⁰⁴⁵⁶⁷⁸⁹", "^")  # a footnote mark must not become a digit
    | {mark: f" {mark}" for mark in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
    | {"[": "(", "]": ")"}
)

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}

# Words that leave the figure as it is. "Over 300" is a range, and so counts as its lower end.
_PADDING = re.compile(
    r"(?<![a-z])(?:about|around|approx(?:imately)?|roughly|circa|ca|c|est(?:imated)?|avg|average"
    r"|or so|ish|at least|over|more than|or more|between|weighs|weight|wt|height|length|stands"
    r"|tall|high|long(?! ton)|in (?:height|length|weight)|unarmou?red|naked)(?![a-z])[.:]?"
    r"|^(?:[~≈≥]|>=?)|(?<=[ (])[~≈]|\+(?![ .]*\d)"
)
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^half an? ", "1/2 "),
        (r"^an? (?=[a-z])", "1 "),
        (r"(?<=\d) and a half\b", " 1/2"),
        (r"\b(metric|short) (?=ton)", r"\1"),
        (r"(?<=\d)-(?=\d/\d)", " "),  # 1-1/2
        (r"(?<=\d)-(?=[a-z])", " "),  # 6-foot
    )
)
_NUMBER = r"(?:\d+ )?\d+/\d+|\d+(?:[.,_]\d+)*|\.\d+"
_TIMES = {"": 1, " hundred": 100, " thousand": 1000, "k": 1000}
_TERM = re.compile(
    rf" ?({_NUMBER})(k\b| hundred\b| thousand\b|)(?![\d/]) ?(?:([a-z]+|['\"#])[.,]?)?"
)
_RANGE = re.compile(r"-|(?<![a-z])(?:to|and)(?![a-z])")
_CONVERSION = re.compile(r"([^()]+)\(([^()]*)\)\.?|(.+[^\d ]) ?(?:/|=|\||;| or )(.+)")

# Pathfinder's own conversion takes 1 kg for 2 lb, which is a tenth out.
_CONVERSION_SLACK = Fraction(9, 8)


def tidy(text: str) -> str:
    """Lower case, with plain spaces, quotes and dashes. Refuses text past the limit."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(text, f"is longer than {MAX_LENGTH} characters")
    plain = unicodedata.normalize("NFKC", text.translate(_MARKS)).casefold()
    return " ".join(plain.replace("⁄", "/").replace("''", '"').split())


def with_digits(text: str) -> str:
    """Tidy text with its number words, up to twenty, as digits."""
    return re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), text)


def read_quantity(text: str, scale: Scale) -> Fraction:
    """The pounds or inches that a text states."""
    plain = tidy(text)
    try:
        if not plain:
            raise BadQuantity("is blank")
        return _with_conversion(_simplify(plain), scale)
    except BadQuantity as error:
        raise Unreadable(text, str(error)) from None


def number_readings(digits: str, *, fine: bool) -> set[Fraction]:
    """Every value that a number may have: none if malformed, two for the likes of "1.200"."""
    if fraction := re.fullmatch(r"(?:(\d+) )?(\d+)/(\d+)", digits):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        return {whole + Fraction(top, bottom)} if top < bottom <= 16 else set()
    readings = set()
    for group, point in ((",", "."), (".", ","), ("_", ".,")):
        if parts := re.fullmatch(rf"([1-9]\d?\d?(?:[{group}]\d{{3}})+)(?:[{point}](\d+))?", digits):
            readings.add(Fraction(f"{parts[1].replace(group, '')}.{parts[2] or 0}"))
    thousands = readings and "," in digits and not fine
    if re.fullmatch(r"\d*\.?\d+|\d+,\d{1,3}", digits) and not thousands:
        readings.add(Fraction(digits.replace(",", ".")))
    return readings


def _simplify(text: str) -> str:
    text = re.sub(r"(?<=\d) (?=\d{3}(?![\d/]))", "_", text)  # 1 200
    text = re.sub(r"(?<=\d) ?~ ?(?=\d)", "-", text)  # 200~250
    text = with_digits(" ".join(_PADDING.sub(" ", text).split()))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _with_conversion(text: str, scale: Scale) -> Fraction:
    both = _CONVERSION.fullmatch(text)
    if not both:
        return _lower_end(text, scale)
    first, second = (part.strip() for part in both.groups() if part is not None)
    if second in scale.units:  # 240 (lbs)
        return _lower_end(f"{first} {second}", scale)
    value = _lower_end(first, scale)
    if second:
        low, high = sorted((value, _lower_end(second, scale)))
        if high > low * _CONVERSION_SLACK or _units_in(first, scale) == _units_in(second, scale):
            raise BadQuantity(f"gives two different {scale.noun}s: keep one")
    return value


def _units_in(text: str, scale: Scale) -> set[Unit | None]:
    return {scale.units.get(term[3]) for term in _TERM.finditer(text)}


_Term = tuple[str, int, Unit | None]
"""Digits, what a word such as "thousand" multiplies them by, and their unit."""


def _lower_end(text: str, scale: Scale) -> Fraction:
    if re.match(r"- ?\d", text):
        raise BadQuantity("must be more than zero")
    ends = [_terms(end.strip(), scale) for end in _RANGE.split(text)]
    if len(ends) == 1:
        return _total(ends[0], scale)
    if len(ends) > 2:
        raise _not_a_quantity(scale)
    low, high = ends
    digits, times, unit = low[0]
    _, high_times, high_unit = high[0]
    if len(low) == len(high) == 1 and " to " not in text and _is_remainder(high[0], unit):
        return _total(low + high, scale)  # 5'-11" is one height
    top = _total([(high[0][0], high_times, high_unit or unit), *high[1:]], scale)
    value = _total([(digits, times, unit or high_unit), *low[1:]], scale)
    if times == 1 and not unit:
        if value * high_times <= top:
            value *= high_times
        if value * 10 < top:  # 6-700 may start at 6 or at 600
            raise BadQuantity(
                "may shorten its first figure: write both in full, each with its unit"
            )
    if value > top:
        raise BadQuantity(f"is not a range from low to high: write it like {scale.example}")
    return value


def _is_remainder(term: _Term, unit: Unit | None) -> bool:
    if not unit or not unit.smaller or term[2] not in (None, unit.smaller):
        return False
    smaller = unit.smaller
    return any(n * smaller.worth < unit.worth for n in number_readings(term[0], fine=False))


def _terms(text: str, scale: Scale) -> list[_Term]:
    terms: list[_Term] = []
    position = 0
    while term := _TERM.match(text, position):
        digits, times, word = term.groups()
        if word and word not in scale.units:
            raise BadQuantity(f"has “{word}”, which is not a unit of {scale.noun} that Heft knows")
        terms.append((digits, _TIMES[times], scale.units.get(word)))
        position = term.end()
    if text[position:] not in ("", ".") or len(terms) not in (1, 2):
        raise _not_a_quantity(scale)
    return terms


def _total(terms: list[_Term], scale: Scale) -> Fraction:
    value = _value(terms[0], scale)
    if len(terms) == 2:
        unit = terms[0][2]
        digits, times, second = terms[1]
        if not unit or not unit.smaller or second not in (None, unit.smaller):
            raise BadQuantity(f"has two figures that do not make one {scale.noun}")
        doubtful = re.fullmatch(r"\d+/\d+", digits) or (unit.fine and len(digits) != 2)
        if doubtful and not second:  # 6 ft 1/2, 1 m 8
            raise BadQuantity(f"needs a unit after {digits}")
        remainder = _value((digits, times, unit.smaller), scale)
        if remainder >= unit.worth or value % unit.worth:
            raise BadQuantity(f"has two figures that do not make one {scale.noun}")
        value += remainder
    if not value:
        raise BadQuantity("must be more than zero")
    return value


def _value(term: _Term, scale: Scale) -> Fraction:
    digits, times, unit = term
    numbers = sorted(number_readings(digits, fine=bool(unit and unit.fine)))
    if not numbers:
        raise _not_a_quantity(scale)
    values = [n * times * (unit or scale.bare(n * times)).worth if n else n for n in numbers]
    if values[0] > scale.limit:
        raise BadQuantity(f"is more than Heft's limit of {scale.limit_text}")
    if len(values) > 1 and values[1] <= scale.limit:
        small, large = (f"{float(n):g}" for n in numbers)
        raise BadQuantity(f"could mean {small} or {large}: write the one you mean")
    return values[0]


def _not_a_quantity(scale: Scale) -> BadQuantity:
    return BadQuantity(f"is not a {scale.noun} that Heft can read: write it like {scale.example}")
