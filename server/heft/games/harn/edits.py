"""What the GM can change on a strike, and each change in words."""

from typing import Annotated, Any, Literal

from pydantic import Field

from heft.rules.breakage import Side
from heft.rules.strength import Brace
from heft.sheets.raw import Raw


class HarnEdit(Raw):
    """The GM's overrides of one strike.

    None leaves a thing as it was declared or rolled. `breakage` says whose weapon breaks.
    """

    impact: Annotated[int, Field(ge=0, le=10_000)] | None = None
    brace: Brace | None = None
    stumble: Literal["kept", "fell"] | None = None
    breakage: Side | Literal["neither"] | None = None


NO_EDIT = HarnEdit()

_WORDS = {
    "none": "not braced",
    "lean": "leaning",
    "hold": "holding",
    "kept": "kept its feet",
    "fell": "fell",
    "attacker": "the attacker's weapon broke",
    "defender": "the defender's weapon broke",
    "neither": "no weapon broke",
}


def in_words(field: str, value: Any) -> str:
    if value is None:
        return "bracing as declared" if field == "brace" else f"{field} as rolled"
    return f"impact {value}" if field == "impact" else _WORDS[value]
