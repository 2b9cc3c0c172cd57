"""The d20 games in the log."""

from collections.abc import Iterator

from heft.games.d20.lines import Line
from heft.games.d20.record import D20Record
from heft.rules.health import Points

LOG_COLUMNS = (
    "Weapon",
    "Attack",
    "Target",
    "Natural",
    "Total",
    "AC",
    "Result",
    "Damage",
    "Lethal landed",
    "Nonlethal landed",
    "Weight committed (%)",
    "Balance",
)


def log_rows(record: D20Record) -> Iterator[tuple[object, ...]]:
    for number, line in enumerate(record.lines, 1):
        outcome = line.outcome
        yield (
            record.facts.weapon,
            number,
            record.defenders[line.target].name if line.target else None,
            line.natural,
            line.total,
            outcome and outcome.ac,
            outcome.result if outcome else line.status if record.state.owned else None,
            outcome and outcome.damage,
            *_landed(record, line),
            outcome and outcome.stakes and outcome.stakes.share,
            _balance(line),
        )


def _landed(record: D20Record, line: Line) -> tuple[Points | None, Points | None]:
    """What is on the sheet. Only a hit that its target's defences stopped has landed 0."""
    if line.taken:
        return line.taken
    stopped = line.landing and not line.progress and not record.state.waiting
    return (0, 0) if stopped else (None, None)


def _balance(line: Line) -> str | None:
    if not (line.outcome and line.outcome.balance):
        return None
    return "would have fallen" if line.would_have_fallen else "fell" if line.fell else "kept"
