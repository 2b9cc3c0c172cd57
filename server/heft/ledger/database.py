"""Opens the ledger safely: one Heft at a time, and never a file that is damaged or too new."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from threading import RLock

from heft.ledger.attacks import Attacks
from heft.ledger.backups import back_up_before_upgrade, read_only
from heft.ledger.effects import Effects
from heft.ledger.errors import LedgerError, damaged, explain, not_upgraded, unwritable
from heft.ledger.migrations import current_format, migrate
from heft.ledger.pairings import Pairings
from heft.ledger.practice import Practice
from heft.ledger.waiting import Waiting
from heft.ledger.worlds import Worlds

APPLICATION_ID = int.from_bytes(b"Heft")
FILE_NAME = "ledger.sqlite"
LOCK_NAME = "running.lock"
SMALLEST_PAGE = 512


class Ledger:
    """One connection, shared by all threads. Every use goes inside `transaction`."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, it is a new ledger that lives in memory until it is closed."""
        self.lock = RLock()
        self._depth = 0
        if folder is None:
            self._open_in_memory()
        else:
            self._open(folder)
        self.worlds = Worlds(self._db)
        self.attacks = Attacks(self._db)
        self.waiting = Waiting(self._db)
        self.effects = Effects(self._db)
        self.pairings = Pairings(self._db)
        self.practice = Practice(self._db)

    def _open_in_memory(self) -> None:
        self.path = Path(":memory:")
        self._opened = ExitStack()
        self._db = self._opened.enter_context(closing(_connect(self.path)))
        self._prepare(None)

    def _open(self, folder: Path) -> None:
        self.path = folder.resolve() / FILE_NAME
        try:
            with ExitStack() as opened:
                folder.mkdir(parents=True, exist_ok=True)
                _refuse_read_only(self.path)
                opened.enter_context(closing(_claim_folder(self.path.parent)))
                stored_format = _inspect(self.path) if self.path.exists() else None
                self._db = opened.enter_context(closing(_connect(self.path)))
                self._prepare(stored_format)
                self._opened = opened.pop_all()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
        except UnicodeDecodeError as error:
            # SQLite's complaint quotes the damaged bytes, and Python cannot read that.
            raise damaged(self.path) from error
        except OSError as error:
            raise LedgerError(f"Heft cannot use the folder {folder}: {error.strerror}.") from error

    def _prepare(self, stored_format: int | None) -> None:
        """Creates a new ledger's tables, or upgrades an older one."""
        for pragma in ("journal_mode = WAL", "synchronous = FULL"):
            self._db.execute(f"PRAGMA {pragma}")
        if stored_format is None:
            schema = files(__package__).joinpath("schema.sql").read_text("utf-8")
            self._db.executescript(
                f"BEGIN IMMEDIATE; {schema} PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {current_format()}; COMMIT;"
            )
        else:
            # A write that changes nothing finds a full disk now, not in mid-fight.
            self._db.execute(f"PRAGMA user_version = {stored_format}")
            if stored_format < current_format():
                self._upgrade(stored_format)
        self._db.execute("PRAGMA foreign_keys = ON")

    def _upgrade(self, stored_format: int) -> None:
        back_up_before_upgrade(self.path, stored_format)
        try:
            migrate(self._db, stored_format)
        except Exception as error:
            raise not_upgraded(error, self.path) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when the outermost one ends."""
        with self.lock:
            outermost = not self._depth
            self._depth += 1
            try:
                if outermost:
                    self._db.execute("BEGIN")
                yield
                if outermost:
                    self._db.commit()
            except sqlite3.Error as error:
                raise explain(error, self.path) from error
            finally:
                self._depth -= 1
                if outermost:
                    self._db.rollback()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction: if this part fails, it alone is taken back."""
        with self.transaction():
            self._db.execute("SAVEPOINT part")
            try:
                yield
            except BaseException:
                # On a full disk, SQLite has already ended the whole transaction.
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK TO part")
                raise
            finally:
                if self._db.in_transaction:
                    self._db.execute("RELEASE part")

    def close(self) -> None:
        with self.lock:
            self._opened.close()


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)


def _refuse_read_only(path: Path) -> None:
    """Refuses a read-only ledger before SQLite makes side files, which would stay read-only."""
    names = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", LOCK_NAME)
    for part in (path.parent, *map(path.with_name, names)):
        if part.exists() and not os.access(part, os.W_OK):
            raise unwritable(path, f"{part} is read-only. Make it writable, or use --data-dir.")


def _claim_folder(folder: Path) -> sqlite3.Connection:
    """Locks out a second Heft. SQLite's lock works everywhere, and ends with the process."""
    lock = _connect(folder / LOCK_NAME)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise LedgerError(
            f"Heft is already running with the data in {folder}. Use that one, or stop it first."
        ) from error
    return lock


def _is_cut_short(path: Path) -> bool:
    """Whether the file is truncated. SQLite would pad it, or take an emptied one for new."""
    size, log = path.stat().st_size, path.with_name(f"{FILE_NAME}-wal")
    if not size:
        return any(path.parent.glob("backups/*.sqlite"))
    # A page that was torn as the disk filled up is still whole in the log.
    mendable = size > SMALLEST_PAGE and log.exists() and log.stat().st_size > 0
    return size % SMALLEST_PAGE != 0 and not mendable


def _inspect(path: Path) -> int | None:
    """The file's format, or None if it has no tables. Refuses one that Heft must not write to."""
    if _is_cut_short(path):
        raise damaged(path)
    with closing(read_only(path)) as db:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if not owner and not db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            return None
        if owner != APPLICATION_ID:
            raise LedgerError(
                f"{path} is not a Heft ledger, and Heft has left it as it is. "
                "Move it away, or use --data-dir."
            )
        stored_format: int = db.execute("PRAGMA user_version").fetchone()[0]
        if stored_format > current_format():
            raise LedgerError(
                f"The ledger at {path} was written by a newer Heft, and this one has left it as "
                "it is. Update Heft to open it."
            )
        if stored_format < 1 or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged(path)
    return stored_format
