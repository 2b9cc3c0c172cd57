"""The practice tables' own creatures and turn, which a Foundry world would keep for itself."""

import sqlite3


class Practice:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, world: str) -> str | None:
        query = "SELECT encounter FROM practice WHERE world = ?"
        row = self._db.execute(query, (world,)).fetchone()
        return str(row[0]) if row else None

    def save(self, world: str, encounter: str) -> None:
        self._db.execute("REPLACE INTO practice VALUES (?, ?)", (world, encounter))
