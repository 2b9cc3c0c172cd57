"""Puts the HârnMaster game together for the registry."""

from heft.games.harn import examples, panel
from heft.games.harn.fighters import declaration_options
from heft.games.harn.recap import exchange
from heft.games.harn.record import HarnRecord
from heft.games.harn.results import roll_results
from heft.games.harn.settings import HarnEntry, HarnReader, HarnSettings
from heft.games.harn.view import view
from heft.referee.game import Game, System

HARN = Game(
    id="harn",
    round_seconds=10,
    settings=HarnSettings,
    entry=HarnEntry,
    record=HarnRecord,
    declaration_options=declaration_options,
    view=view,
    roll_results=roll_results,
    roster_row=panel.roster_row,
    log_columns=panel.LOG_COLUMNS,
    log_rows=panel.log_rows,
    exchange=exchange,
    examples=examples,
)


def harn_system(reader: HarnReader) -> System[HarnSettings, HarnEntry, HarnReader]:
    return System(HARN, reader)
