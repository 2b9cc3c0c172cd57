"""Numbered migrations, which bring a ledger of an older format up to the current one.

To add one, write `format_N.py` here with a function that turns format N - 1 into N, append it to
MIGRATIONS, and make schema.sql describe the result. It must not import the referee's models: they
will change again, and it has to go on producing format N.
"""

import sqlite3
from collections.abc import Callable

from heft.ledger.migrations import (
    format_2,
    format_2_practice,
    format_3,
    format_3_d20,
    format_3_fights,
    format_3_practice,
)

Migration = Callable[[sqlite3.Connection], None]


def _to_format_2(db: sqlite3.Connection) -> None:
    format_2.upgrade(db)
    format_2_practice.upgrade(db)


def _to_format_3(db: sqlite3.Connection) -> None:
    format_3_d20.upgrade(db)
    format_3_fights.upgrade(db)
    format_3_practice.upgrade(db)
    format_3.upgrade(db)


# The first turns format 1 into format 2.
MIGRATIONS: list[Migration] = [_to_format_2, _to_format_3]


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def migrate(db: sqlite3.Connection, stored_format: int) -> None:
    """Runs every migration after `stored_format` in one transaction: all of them apply, or none."""
    # With foreign keys on, rebuilding a table would delete every row that refers to it.
    db.execute("PRAGMA foreign_keys = OFF")
    db.execute("BEGIN IMMEDIATE")
    try:
        db.set_authorizer(_deny_commits)
        try:
            for migration in MIGRATIONS[stored_format - 1 :]:
                migration(db)
        finally:
            db.set_authorizer(None)
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError(f"a row of {orphan[0]} refers to one that is gone")
        db.execute(f"PRAGMA user_version = {current_format()}")
        db.commit()
    finally:
        db.rollback()


def _deny_commits(action: int, *_details: str | None) -> int:
    """Forbids commits: `executescript` makes one, which would leave half a migration behind."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
