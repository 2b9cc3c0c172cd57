"""The GM's one-click rulings on one attack, beyond Hit, Miss, half damage and cover."""

from collections.abc import Iterator
from dataclasses import dataclass

from heft.cards.views import Control
from heft.games.d20.lines import Line
from heft.games.d20.record import D20Record

READIED = Control("Readied", "purpose", "ordinary", title="It was not an attack of opportunity")


@dataclass(frozen=True)
class LineControls:
    """`offers` answer something that this attack has raised. `switches` are there for any."""

    offers: list[Control]
    switches: list[Control]


def controls(record: D20Record, index: int) -> LineControls:
    line = record.lines[index]
    return LineControls(list(_offers(line)), list(_switches(record, line)) if line.outcome else [])


def _offers(line: Line) -> Iterator[Control]:
    if line.would_have_fallen:
        yield Control("Lay it prone", "balance", "fell")
    if line.status == "floored" or (line.outcome and line.kind == "opportunity"):
        yield READIED


def _switches(record: D20Record, line: Line) -> Iterator[Control]:
    if dice := record.present_facts.sneak:
        yield Control("Sneak", "sneak", not line.sneak, line.sneak, f"Sneak attack, {dice}")
    yield Control("Flat-footed", "flat_footed", not line.flat_footed, line.flat_footed)
    yield Control("Touch", "touch", not line.touch, line.touch, "Against touch AC")
