"""A world's log as CSV, one row an attack roll."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from flask import Blueprint, Response

from heft.ledger.attacks import Revision
from heft.referee import records
from heft.referee.record import AnyRecord
from heft.referee.referee import Referee
from heft.referee.world import World
from heft.web.panel.frame import services
from heft.web.panel.status import UNREADABLE, status

CsvRow = Sequence[object]

FIRST_COLUMNS = ("Time", "Fight", "Round", "Turn", "Attacker")
# Live attacks wait while one batch is read.
BATCH = 100
# Where a spreadsheet could start a formula. In much of Europe it also splits cells at semicolons.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")

pages = Blueprint("export", __name__)


def _as_csv(rows: Iterable[CsvRow]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def _rows(
    world: World, record: AnyRecord, revisions: list[Revision], fights: dict[str, str]
) -> list[CsvRow]:
    """One attack's rows. `fights` names each combat by its first attack's time, and gains this."""
    time, turn = f"{datetime.fromtimestamp(record.at):%Y-%m-%d %H:%M:%S}", record.turn
    fight = turn.combat and fights.setdefault(turn.combat, time)
    rulings = " | ".join(
        f"{one.author} {one.change}" + (f" ({one.reason})" if one.reason else "")
        for one in revisions[1:]
    )
    first = time, fight, turn.round, turn.whose, record.attacker_name
    return [(*first, *row, status(record).words, rulings) for row in world.game.log_rows(record)]


def _unreadable_row(world: World, revisions: list[Revision]) -> CsvRow:
    blanks = [None] * (len(FIRST_COLUMNS) + len(world.game.log_columns))
    return *blanks, UNREADABLE.words, f"last result: {revisions[-1].result}" if revisions else None


def _log(referee: Referee, world_id: str, game_columns: Sequence[str]) -> Iterator[str]:
    # Without the byte-order mark, Excel misreads every name that is not plain English.
    yield "\ufeff" + _as_csv([(*FIRST_COLUMNS, *game_columns, "Status", "Revisions")])
    attacks, last = referee.ledger.attacks, 0
    fights: dict[str, str] = {}
    while True:
        with referee.reading(world_id) as world:
            stored = attacks.rows_after(world_id, last, BATCH)
            batch = [(one.record, attacks.revisions(one.seq)) for one in stored]
        if not stored:
            return
        rows = []
        for record, revisions in batch:
            try:
                rows += _rows(world, records.parse(world, record), revisions, fights)
            except Exception:
                # One damaged attack must not cut the download short.
                rows.append(_unreadable_row(world, revisions))
        yield _as_csv(rows)
        last = stored[-1].seq


@pages.get("/w/<world_id>/log.csv")
def log(world_id: str) -> Response:
    referee = services().referee
    with referee.reading(world_id) as world:
        columns = world.game.log_columns
    headers = {"Content-Disposition": 'attachment; filename="heft-log.csv"'}
    return Response(_log(referee, world_id, columns), headers=headers, mimetype="text/csv")
