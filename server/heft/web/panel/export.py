"""A world's log as CSV, one row an attack roll."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from flask import Blueprint, Response

from heft.ledger.attacks import AttackRow, Revision
from heft.referee import records
from heft.referee.game import Game
from heft.referee.record import AnyRecord
from heft.referee.referee import Referee
from heft.referee.world import World
from heft.web.panel.frame import services
from heft.web.panel.status import UNREADABLE, status

# Live attacks wait while one batch is read.
BATCH = 100
# Where a spreadsheet could start a formula. In much of Europe it also splits cells at semicolons.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")

pages = Blueprint("export", __name__)


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def _rows(
    world: World, record: AnyRecord, revisions: list[Revision], fights: dict[str, str]
) -> Iterator[tuple[object, ...]]:
    time = f"{datetime.fromtimestamp(record.at):%Y-%m-%d %H:%M:%S}"
    fight = record.turn.combat and fights.setdefault(record.turn.combat, time)
    rulings = " | ".join(
        f"{one.author} {one.change}" + (f" ({one.reason})" if one.reason else "")
        for one in revisions[1:]
    )
    for row in world.game.log_rows(record):
        turn = record.turn
        yield (
            time,
            fight,
            turn.round,
            turn.whose,
            record.attacker_name,
            *row,
            status(record).words,
            rulings,
        )


def _rows_of(
    world: World, row: AttackRow, revisions: list[Revision], fights: dict[str, str]
) -> list[tuple[object, ...]]:
    try:
        return list(_rows(world, records.parse(world, row.record), revisions, fights))
    except Exception:
        result = f"last result: {revisions[-1].result}" if revisions else None
        return [
            (
                None,
                None,
                None,
                None,
                None,
                *(None for _ in world.game.log_columns),
                UNREADABLE.words,
                result,
            )
        ]


def _log(referee: Referee, world_id: str, game: Game[Any, Any]) -> Iterator[str]:
    columns = (
        "Time",
        "Fight",
        "Round",
        "Turn",
        "Attacker",
        *game.log_columns,
        "Status",
        "Revisions",
    )
    # Without the byte-order mark, Excel misreads every name that is not plain English.
    yield "\ufeff" + _as_csv([columns])
    attacks, last = referee.ledger.attacks, 0
    # A fight is named by the time of its first attack, as it is under Fights.
    fights: dict[str, str] = {}
    while True:
        with referee.reading(world_id) as world:
            rows = attacks.rows_after(world_id, last, BATCH)
            batch = [(row, attacks.revisions(row.seq)) for row in rows]
        if not rows:
            return
        yield _as_csv(line for attack in batch for line in _rows_of(world, *attack, fights))
        last = rows[-1].seq


@pages.get("/w/<world_id>/log.csv")
def log(world_id: str) -> Response:
    referee = services().referee
    with referee.reading(world_id) as world:
        game = world.game
    headers = {"Content-Disposition": 'attachment; filename="heft-log.csv"'}
    return Response(_log(referee, world_id, game), headers=headers, mimetype="text/csv")
