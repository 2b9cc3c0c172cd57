"""Opens the ledger safely: one Heft at a time, and never a file that is damaged or too new."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from threading import RLock

from heft.ledger.attacks import Attacks
from heft.ledger.effects import Effects
from heft.ledger.errors import LedgerError, damaged, explain
from heft.ledger.pairings import Pairings
from heft.ledger.worlds import Worlds

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Heft")
FILE_NAME = "ledger.sqlite"


class Ledger:
    """One connection, shared by all threads. Every use goes inside `transaction`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.resolve() / FILE_NAME
        self.lock = RLock()
        self._depth = 0
        try:
            with ExitStack() as opened:
                folder.mkdir(parents=True, exist_ok=True)
                opened.enter_context(closing(_claim_folder(self.path.parent)))
                is_new = not self.path.exists() or _inspect(self.path)
                self._db = opened.enter_context(closing(_connect(self.path)))
                self._prepare(is_new)
                self._opened = opened.pop_all()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
        except OSError as error:
            raise LedgerError(f"Heft cannot use the folder {folder}: {error.strerror}.") from error
        self.worlds = Worlds(self._db)
        self.attacks = Attacks(self._db)
        self.effects = Effects(self._db)
        self.pairings = Pairings(self._db)

    def _prepare(self, is_new: bool) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {pragma}")
        schema = files(__package__).joinpath("schema.sql").read_text("utf-8") if is_new else ""
        # Writing the format even to an old ledger finds a read-only file now, not in mid-fight.
        self._db.executescript(
            f"BEGIN IMMEDIATE; {schema} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {FORMAT}; COMMIT;"
        )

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

    def close(self) -> None:
        with self.lock:
            self._opened.close()


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def _claim_folder(folder: Path) -> sqlite3.Connection:
    """SQLite's own lock works on every system, and goes with the process however that ends."""
    lock = _connect(folder / "running.lock")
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


def _inspect(path: Path) -> bool:
    """Refuses a file that Heft must not write to. True if it has no tables yet."""
    with closing(read_only(path)) as db:
        if not db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            return True
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise LedgerError(f"{path} is not a Heft ledger, and Heft has left it as it is.")
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise LedgerError(
                f"The ledger at {path} was written by a newer Heft, and this one has left it as "
                "it is. Update Heft to open it."
            )
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged(path)
    return False
