"""The browsers that the GM has paired. Only a hash of each token is kept."""

import sqlite3
from typing import NamedTuple


class Pairing(NamedTuple):
    id: int
    origin: str
    label: str
    paired_at: float


class Pairings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[Pairing]:
        query = "SELECT id, origin, label, paired_at FROM pairings ORDER BY id"
        return [Pairing(*row) for row in self._db.execute(query)]

    def find(self, token_hash: str, origin: str) -> int | None:
        query = "SELECT id FROM pairings WHERE token_hash = ? AND origin = ?"
        row = self._db.execute(query, (token_hash, origin)).fetchone()
        return int(row[0]) if row else None

    def add(self, token_hash: str, origin: str, label: str, at: float) -> None:
        query = "INSERT INTO pairings (token_hash, origin, label, paired_at) VALUES (?, ?, ?, ?)"
        self._db.execute(query, (token_hash, origin, label, at))

    def delete(self, pairing: int) -> None:
        self._db.execute("DELETE FROM pairings WHERE id = ?", (pairing,))
