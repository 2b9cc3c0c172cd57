"""Puts the d20 game together for the registry."""

from heft.games.d20 import advice, examples, panel
from heft.games.d20.fighters import declaration_options
from heft.games.d20.recap import exchange
from heft.games.d20.record import D20Record
from heft.games.d20.results import roll_results
from heft.games.d20.roster import roster_row
from heft.games.d20.settings import D20Entry, D20Settings
from heft.games.d20.splash import splash
from heft.games.d20.view import view
from heft.referee.game import Game, System
from heft.sheets.d20 import D20Reader

D20 = Game(
    id="d20",
    round_seconds=6,
    settings=D20Settings,
    entry=D20Entry,
    record=D20Record,
    declaration_options=declaration_options,
    view=view,
    roll_results=roll_results,
    roster_row=roster_row,
    log_columns=panel.LOG_COLUMNS,
    log_rows=panel.log_rows,
    exchange=exchange,
    examples=examples,
    advise=advice.advise,
    splash=splash,
)


def d20_system(reader: D20Reader) -> System[D20Settings, D20Entry, D20Reader]:
    return System(D20, reader)
