"""A few rotating copies of the ledger, one for each day that Heft is started."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from heft.ledger.database import read_only
from heft.ledger.errors import LedgerError

KEPT = 5


def back_up(ledger: Path, today: date) -> None:
    """Uses its own connection, so that play can go on meanwhile."""
    folder = ledger.parent / "backups"
    backup = folder / f"ledger-{today.isoformat()}.sqlite"
    if backup.exists():
        return
    unfinished = folder / "unfinished.tmp"
    try:
        folder.mkdir(exist_ok=True)
        unfinished.unlink(missing_ok=True)
        with closing(read_only(ledger)) as db:
            # An empty ledger, as after a damaged one was moved away, must not push out a full one.
            if not db.execute("SELECT 1 FROM attacks LIMIT 1").fetchone():
                return
            with closing(sqlite3.connect(unfinished)) as copy:
                db.backup(copy)
        unfinished.replace(backup)
        for old in sorted(folder.glob("ledger-????-??-??.sqlite"))[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise LedgerError(f"Heft could not write today's backup in {folder}: {error}.") from error
