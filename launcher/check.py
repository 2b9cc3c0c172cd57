"""Succeeds only on a Python that can run Heft. Any Python must be able to read this file."""

import sqlite3
import sys
from importlib.util import find_spec

# The ledger's STRICT tables came with SQLite 3.37. Debian ships ensurepip in a package of its own.
recent = sys.version_info >= (3, 11) and sqlite3.sqlite_version_info >= (3, 37)
sys.exit(0 if recent and find_spec("ensurepip") else 1)
