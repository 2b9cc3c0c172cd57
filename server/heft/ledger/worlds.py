"""Worlds, with their rosters and stances."""

import sqlite3
from typing import NamedTuple


class WorldRow(NamedTuple):
    id: str
    title: str
    system: str
    settings: str
    state: str


class StanceRow(NamedTuple):
    id: int
    creature: str
    expiry: str
    open: bool
    penalty: int


class Worlds:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[WorldRow]:
        return [WorldRow(*row) for row in self._db.execute("SELECT * FROM worlds ORDER BY rowid")]

    def get(self, world: str) -> WorldRow | None:
        row = self._db.execute("SELECT * FROM worlds WHERE id = ?", (world,)).fetchone()
        return WorldRow(*row) if row else None

    def save(self, row: WorldRow) -> None:
        self._db.execute(
            "INSERT INTO worlds VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
            " title = excluded.title, system = excluded.system,"
            " settings = excluded.settings, state = excluded.state",
            row,
        )

    def delete(self, world: str) -> None:
        self._db.execute("DELETE FROM worlds WHERE id = ?", (world,))

    def creatures(self, world: str) -> dict[str, str]:
        return dict(self._db.execute("SELECT uuid, facts FROM creatures WHERE world = ?", (world,)))

    def save_creature(self, world: str, uuid: str, facts: str) -> None:
        self._db.execute("REPLACE INTO creatures VALUES (?, ?, ?)", (world, uuid, facts))

    def delete_creature(self, world: str, uuid: str) -> None:
        self._db.execute("DELETE FROM creatures WHERE world = ? AND uuid = ?", (world, uuid))

    def entries(self, world: str) -> dict[str, str]:
        query = "SELECT subject, entry FROM entries WHERE world = ?"
        return dict(self._db.execute(query, (world,)))

    def save_entry(self, world: str, subject: str, entry: str) -> None:
        self._db.execute("REPLACE INTO entries VALUES (?, ?, ?)", (world, subject, entry))

    def open_stances(self, world: str) -> list[StanceRow]:
        return self._stances("world = ? AND open", world)

    def stance(self, stance: int) -> StanceRow:
        return self._stances("id = ?", stance)[0]

    def _stances(self, where: str, value: str | int) -> list[StanceRow]:
        query = f"SELECT id, creature, expiry, open, penalty FROM stances WHERE {where}"
        return [StanceRow(*row) for row in self._db.execute(query, (value,))]

    def save_stance(self, world: str, row: StanceRow) -> None:
        self._db.execute(
            "REPLACE INTO stances (world, id, creature, expiry, open, penalty)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (world, *row),
        )
