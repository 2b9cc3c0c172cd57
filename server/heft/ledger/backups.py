"""Copies of the ledger: a rotating one each day, and a lasting one before each upgrade."""

import filecmp
import itertools
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from heft.ledger.errors import LedgerError

KEPT = 5
DAILY = "ledger-????-??-??.sqlite"


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def back_up(ledger: Path, today: date) -> None:
    """Makes the day's backup. Uses its own connection, so that play can go on meanwhile."""
    folder = ledger.parent / "backups"
    backup = folder / f"ledger-{today.isoformat()}.sqlite"
    if backup.exists():
        return
    try:
        with closing(read_only(ledger)) as db:
            # An empty ledger, as after a damaged one was moved away, must not push out a full one.
            if not db.execute("SELECT 1 FROM attacks LIMIT 1").fetchone():
                return
            _copy(db, folder).replace(backup)
        # Those dated after today are left alone: the clock was wrong then, or it is wrong now.
        until_today = sorted(path for path in folder.glob(DAILY) if path.name <= backup.name)
        for old in until_today[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise LedgerError(f"Heft could not write today's backup in {folder}: {error}.") from error


def back_up_before_upgrade(ledger: Path, stored_format: int) -> None:
    """Makes a backup that rotation never deletes, and that replaces no different one."""
    folder = ledger.parent / "backups"
    try:
        with closing(read_only(ledger)) as db:
            copy = _copy(db, folder)
        for number in itertools.count(1):
            suffix = "" if number == 1 else f"-{number}"
            backup = folder / f"before-upgrade-from-format-{stored_format}{suffix}.sqlite"
            if not backup.exists() or filecmp.cmp(copy, backup, shallow=False):
                copy.replace(backup)
                return
    except (OSError, sqlite3.Error) as error:
        raise LedgerError(
            f"Heft must upgrade its ledger at {ledger}, but could not first write a backup in "
            f"{folder}: {error}. It has left the ledger as it is. Clear that cause, then start "
            "Heft again."
        ) from error


def _copy(db: sqlite3.Connection, folder: Path) -> Path:
    """Copies to a temporary name, so that an interrupted copy never passes for a backup."""
    unfinished = folder / "unfinished.tmp"
    folder.mkdir(exist_ok=True)
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as copy:
        db.backup(copy)
    return unfinished
