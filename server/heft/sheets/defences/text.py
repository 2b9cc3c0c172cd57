"""What the readers of all defences share: splitting text, reading a number and asking the GM."""

import math
import re
import unicodedata
from collections.abc import Iterator

from heft.rules.defences import (
    NO_DEFENCES,
    About,
    Bypass,
    Defences,
    Question,
    combined,
)
from heft.sheets.vocabulary import (
    MAX_TEXT,
    squashed,
)

RowAmount = float | str | None
"""A row's number, or its text or formula. None, in a row that stops everything, has no limit."""

NUMBER = r"\d{1,6}(?:\.\d+)?"
# Dashes of every kind, and other marks that say nothing. A question mark does say something.
_BLANK = re.compile(r"[-‐-―−_\s.,;:/*]*")
_NOTHING = frozenset({"none", "no", "na", "0"})


def joined(several: Iterator[Defences]) -> Defences:
    """All of these as one, which is no defences if there are none."""
    return combined(NO_DEFENCES, *several)


def question(
    about: About,
    text: str,
    amount: int | None = None,
    bypass: Bypass = (),
    kinds: tuple[str, ...] = (),
    pool: str = "",
) -> Defences:
    """Defences that hold only a question for the GM, with whatever part of `text` was plain."""
    return Defences(unread=(Question(about, text.strip()[:MAX_TEXT], amount, bypass, kinds, pool),))


def says_nothing(text: str) -> bool:
    return bool(_BLANK.fullmatch(text)) or squashed(text) in _NOTHING


def split(text: str, separator: str) -> list[str]:
    """The pieces that say something. A separator within brackets does not count."""
    plain = unicodedata.normalize("NFKC", text)
    pieces = re.split(rf"(?:{separator})(?![^()]*\))", plain, flags=re.IGNORECASE)
    return [piece.strip() for piece in pieces if not says_nothing(piece)]


def whole(amount: RowAmount) -> int | None:
    """The amount rounded down, as the game rounds. None for anything but a plain number."""
    if isinstance(amount, str):
        return int(float(amount)) if re.fullmatch(NUMBER, amount.strip()) else None
    return None if amount is None else max(0, math.floor(amount))
