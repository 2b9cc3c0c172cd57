"""How a ledger is upgraded, shown with made-up migrations that follow the real ones."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from heft.ledger import Ledger, LedgerError, migrations
from heft.ledger.backups import back_up

FORMAT = migrations.current_format()
BACKUP = f"before-upgrade-from-format-{FORMAT}"


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def backups(ledger):
    return sorted(path.stem for path in ledger.parent.glob("backups/*.sqlite"))


def add_to_titles(text):
    return lambda db: db.execute("UPDATE worlds SET title = title || ?", (text,))


@pytest.fixture
def start(ledger, monkeypatch):
    """Opens and closes the ledger, as a later release with these further migrations would."""
    real = migrations.MIGRATIONS

    def later_release(*further):
        monkeypatch.setattr(migrations, "MIGRATIONS", [*real, *further])
        Ledger(ledger.parent).close()

    return later_release


def test_each_migration_runs_once_and_in_order(ledger, start):
    first, second, third = map(add_to_titles, "123")
    start(first)
    start(first, second, third)
    start(first, second, third)
    assert query(ledger, "SELECT title FROM worlds WHERE id = 'test.uid1'") == [("test123",)]
    assert contents(ledger)[0] == FORMAT + 3


def test_a_new_ledger_is_neither_migrated_nor_backed_up(ledger, start):
    ledger.unlink()
    start(lambda db: db.execute("DROP TABLE worlds"))
    assert query(ledger, "SELECT * FROM worlds") == []
    assert (contents(ledger)[0], backups(ledger)) == (FORMAT + 1, [])


def test_the_backup_comes_first_and_outlasts_the_daily_ones(ledger, start):
    before = contents(ledger)
    start(add_to_titles("!"))
    for day in range(1, 8):
        back_up(ledger, date(2026, 3, day))
    assert contents(ledger.parent / "backups" / f"{BACKUP}.sqlite") == before


def test_a_second_upgrade_keeps_the_first_ones_backup(ledger, start):
    before, backup = contents(ledger), ledger.parent / "backups" / f"{BACKUP}.sqlite"
    start(add_to_titles("!"))
    shutil.copyfile(backup, ledger)
    query(ledger, "UPDATE worlds SET title = 'played on with the older Heft'")
    played_on = contents(ledger)
    start(add_to_titles("!"))
    assert contents(backup) == before
    assert contents(backup.with_stem(f"{BACKUP}-2")) == played_on


def test_no_backup_no_upgrade(ledger, start):
    before = contents(ledger)
    (ledger.parent / "backups").write_bytes(b"a file in the way")
    with pytest.raises(LedgerError, match="could not first write a backup"):
        start(add_to_titles("!"))
    assert contents(ledger) == before


def fill_the_disk(db):
    db.execute("PRAGMA max_page_count = 1")
    db.execute("UPDATE worlds SET title = hex(zeroblob(1000000))")


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (lambda db: {}["outcome"], "could not upgrade.*KeyError: 'outcome'"),
        (lambda db: db.execute("SELECT * FROM nowhere"), "could not upgrade.*no such table"),
        (lambda db: db.executescript("DROP TABLE periods"), "could not upgrade"),
        (lambda db: db.execute("DELETE FROM attacks"), "could not upgrade.*one that is gone"),
        (fill_the_disk, "The disk is full"),
    ],
    ids=["a bug", "bad SQL", "an early commit", "orphaned rows", "a full disk"],
)
def test_a_failed_upgrade_leaves_the_ledger_as_it_was(ledger, start, faulty, message):
    before = contents(ledger)
    for _attempt in range(2):
        with pytest.raises(LedgerError, match=message):
            start(add_to_titles("!"), faulty)
        assert contents(ledger) == before
    assert backups(ledger) == [BACKUP]
    start()


DIES_MIDWAY = """
import os, pathlib, sys
from heft.ledger import Ledger, migrations

def dies(db):
    db.execute("PRAGMA cache_size = 1")
    db.execute("UPDATE attacks SET record = hex(zeroblob(100000))")
    os._exit(9)

migrations.MIGRATIONS.append(dies)
Ledger(pathlib.Path(sys.argv[1]))
"""


def test_a_crash_in_mid_upgrade_leaves_the_ledger_as_it_was(ledger, start):
    before = contents(ledger)
    assert subprocess.run([sys.executable, "-c", DIES_MIDWAY, ledger.parent]).returncode == 9
    start()
    assert contents(ledger) == before


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(ledger, start):
    def rebuild_worlds(db):
        db.execute("CREATE TABLE rebuilt (id TEXT PRIMARY KEY)")
        db.execute("INSERT INTO rebuilt SELECT id FROM worlds")
        db.execute("DROP TABLE worlds")
        db.execute("ALTER TABLE rebuilt RENAME TO worlds")

    start(rebuild_worlds)
    assert query(ledger, "SELECT count(*) FROM attacks") == [(20,)]


def test_a_ledger_with_no_format_is_not_given_one(ledger, start):
    query(ledger, "PRAGMA user_version = 0")
    with pytest.raises(LedgerError, match="is damaged"):
        start()
    assert contents(ledger)[0] == 0
