"""Splits a rolled Foundry formula into the weapon's dice, flat bonuses and extra dice."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from heft.rules.dice import Dice
from heft.sheets.d20_raw import NO_MAXIMUM, NOT_ADDED, NOT_FIRST, RawDice
from heft.sheets.formula import read_formula, weapon_dice
from heft.sheets.raw import Amount, HandBack, Name, Raw

MAX_TERMS = 200


class RawOperator(Raw):
    operator: Literal["+", "-", "*", "/", "%"]


class RawTerm(Raw):
    """`resolved` is the term as plain dice text, where it is more than a die or a number."""

    total: Amount
    deterministic: bool
    dice: Annotated[tuple[RawDice, ...], Field(max_length=20)] = ()
    resolved: Name | None = None
    flavor: Name = ""


def _kind(term: object) -> str:
    return "operator" if isinstance(term, dict) and "operator" in term else "term"


_Either = Annotated[RawOperator, Tag("operator")] | Annotated[RawTerm, Tag("term")]
_Term = Annotated[_Either, Discriminator(_kind)]
Terms = Annotated[tuple[_Term, ...], Field(min_length=1, max_length=MAX_TERMS)]


@dataclass(frozen=True)
class Split:
    """`rolled` is what the weapon's dice showed. `extras` and `named` are label and amount.

    `named` are those parts of `flat` that have a label.
    """

    dice: tuple[Dice, ...]
    rolled: int
    flat: int
    extras: tuple[tuple[str, int], ...]
    named: tuple[tuple[str, int], ...]


@dataclass
class _Summand:
    """Terms that are multiplied or divided together, with their signed value."""

    terms: list[RawTerm]
    value: float


def _summands(terms: Terms) -> list[_Summand]:
    summands: list[_Summand] = []
    sign, joining = 1, None
    for term in terms:
        if isinstance(term, RawOperator):
            if term.operator in "+-":
                sign *= -1 if term.operator == "-" else 1
            else:
                joining = term.operator
            continue
        value = sign * term.total
        if joining is None:
            summands.append(_Summand([term], value))
        elif summands and (joining == "*" or (joining == "/" and value)):
            summands[-1].terms.append(term)
            summands[-1].value *= value if joining == "*" else 1 / value
        else:
            raise HandBack("Heft cannot read the arithmetic in this damage formula.")
        sign, joining = 1, None
    return summands


def _weapon(first: _Summand) -> tuple[tuple[Dice, ...], int, int]:
    """The weapon's dice, what they showed, and a flat tail that the same term holds."""
    term = first.terms[0]
    if len(first.terms) > 1 or first.value != term.total:
        raise HandBack(NOT_ADDED)
    if not all(dice.keeps_its_maximum for dice in term.dice):
        raise HandBack(NO_MAXIMUM)
    dice: tuple[Dice, ...]
    if term.resolved is None and len(term.dice) == 1:
        dice, tail = (term.dice[0].read(),), 0
    else:
        dice, tail = weapon_dice(read_formula(term.resolved or f"{term.total:g}"))
    maximum = sum(group.maximum for group in dice)
    if not maximum:
        raise HandBack(NOT_FIRST)
    # A term shrunk to a flat number reports a wrong total in Pathfinder.
    return dice, int(term.total) - tail if term.dice else maximum, tail


def split(terms: Terms, total: float) -> Split:
    """The first term is the weapon's. `total` is the roll's own, which the reading must match."""
    summands = _summands(terms)
    if not summands or abs(sum(summand.value for summand in summands) - total) >= 1:
        raise HandBack("The damage roll's terms do not add up to its total.")
    dice, rolled, tail = _weapon(summands[0])
    flat, extras, named = float(tail), [], []
    for summand in summands[1:]:
        label = next((term.flavor for term in summand.terms if term.flavor), "")
        amount = math.floor(summand.value)
        if all(term.deterministic for term in summand.terms) or summand.value < 0:
            flat += summand.value
            named += [(label, amount)] if label and amount else []
        else:
            extras.append((label or "extra dice", amount))
    return Split(dice, rolled, math.floor(flat), tuple(extras), tuple(named))
