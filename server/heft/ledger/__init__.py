"""The SQLite ledger. All SQL is in this package; what the JSON columns mean is the referee's."""

from heft.ledger.database import Ledger
from heft.ledger.errors import LedgerError

__all__ = ["Ledger", "LedgerError"]
