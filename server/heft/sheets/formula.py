"""Reads plain dice text, such as "1d8 + 1d6 - 1". Anything that needs a sheet is refused."""

import re
import unicodedata
from dataclasses import dataclass

from heft.rules.dice import Dice
from heft.sheets.quantity import Unreadable

MAX_DICE = 200
MAX_SIDES = 1_000
MAX_FLAT = 10_000
MAX_LENGTH = 200
MAX_NESTING = 8

_MINUS_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
# One term, with the signs and brackets that open before it and the brackets that close after it.
_TERM = re.compile(r"([-+( ]*)(?:([0-9]*) ?d ?([0-9]+)|([0-9]+))([) ]*)")
_NOT_DICE = "is not plain dice: write it like 2d6 or 1d4+1"


@dataclass(frozen=True)
class Formula:
    """A sum of dice and a flat number."""

    dice: tuple[Dice, ...]
    flat: int


def read_formula(text: str) -> Formula:
    """Reads a sum of dice and whole numbers, within the limits. Raises Unreadable."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(text, f"is longer than {MAX_LENGTH} characters")
    dice, flat = [], 0
    for sign, count, sides in _terms(text):
        if sides is None:
            flat += sign * count
        elif sign < 0:
            raise Unreadable(text, "subtracts dice, which Heft cannot do")
        elif not 1 <= sides <= MAX_SIDES:
            raise Unreadable(text, f"needs dice of 1 to {MAX_SIDES:,} sides")
        elif count:
            dice.append(Dice(count, sides))
    if sum(group.count for group in dice) > MAX_DICE:
        raise Unreadable(text, f"is more than Heft's limit of {MAX_DICE} dice")
    if abs(flat) > MAX_FLAT:
        raise Unreadable(text, f"has a number past Heft's limit of {MAX_FLAT:,}")
    return Formula(tuple(dice), flat)


def weapon_dice(formula: Formula) -> tuple[tuple[Dice, ...], int]:
    """The weapon's own dice and the flat tail. A bare number is the weapon's own damage."""
    if not formula.dice and formula.flat > 0:
        return (Dice(formula.flat, 1),), 0
    return formula.dice, formula.flat


def _terms(text: str) -> list[tuple[int, int, int | None]]:
    """Each term's sign, count and sides. A plain number has no sides."""
    # Not NFKC on digits with a meaning of their own: "1d6²" must not become 1d62.
    narrow = (unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
    plain = " ".join("".join(narrow).translate(_MINUS_SIGNS).lower().split())
    terms: list[tuple[int, int, int | None]] = []
    bracket_signs = [1]
    position = 0
    while position < len(plain) or not terms:
        match = _TERM.match(plain, position)
        if not match or (terms and not match[1].startswith(("+", "-"))):
            raise Unreadable(text, _NOT_DICE)
        opening, count, sides, number, closing = match.groups()
        sign = bracket_signs[-1]
        for mark in opening:
            if mark == "-":
                sign = -sign
            elif mark == "(":
                bracket_signs.append(sign)
        if len(bracket_signs) - 1 > MAX_NESTING:
            raise Unreadable(text, f"has brackets more than {MAX_NESTING} deep")
        still_open = len(bracket_signs) - closing.count(")")
        if still_open < 1:
            raise Unreadable(text, "closes a bracket that was never opened")
        del bracket_signs[still_open:]
        terms.append((sign, int(number), None) if number else (sign, int(count or 1), int(sides)))
        position = match.end()
    if len(bracket_signs) > 1:
        raise Unreadable(text, "leaves a bracket open")
    return terms
