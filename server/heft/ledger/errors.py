"""What goes wrong with the ledger's file, in words that tell a GM what to do."""

import sqlite3
from pathlib import Path

from heft.errors import HeftError


class LedgerError(HeftError):
    """The ledger cannot be used as it is. Nothing was changed."""

    code = "ledger"


def damaged(path: Path) -> LedgerError:
    return LedgerError(
        f"Heft's ledger at {path} is damaged, and Heft has left it as it is. To go back to a "
        f"backup, stop Heft and move every file whose name starts with {path.name} out of that "
        f"folder. Then copy the newest file from {path.parent / 'backups'} there, under the name "
        f"{path.name}."
    )


def unwritable(path: Path, cause: str) -> LedgerError:
    return LedgerError(f"Heft cannot write its ledger at {path}, and changed nothing. {cause}")


def _result_code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of its extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def not_upgraded(error: Exception, path: Path) -> LedgerError:
    if _result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY):
        return explain(error, path)
    return LedgerError(
        f"Heft could not upgrade its ledger at {path}, and has left it as it was. The Heft that "
        "you used before still opens it. Please report this message, with its cause: "
        f"{type(error).__name__}: {error}"
    )


def explain(error: Exception, path: Path) -> LedgerError:
    match _result_code(error):
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path)
        case sqlite3.SQLITE_FULL:
            cause = "The disk is full. Free some space, then try again."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            cause = "The file or its folder is read-only. Make it writable, or use --data-dir."
        case sqlite3.SQLITE_IOERR:
            cause = "The disk refused the write: it may be full or disconnected."
        case sqlite3.SQLITE_BUSY:
            cause = "Another program has it open. Close that program, then try again."
        case _:
            cause = f"SQLite says: {error}."
    return unwritable(path, cause)
