"""Worlds, with their rosters and periods."""

import sqlite3
from typing import NamedTuple


class WorldRow(NamedTuple):
    id: str
    title: str
    system: str
    settings: str
    state: str


class PeriodRow(NamedTuple):
    """The time from a creature's first attack to its next turn, with its AC penalty."""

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

    def open_periods(self, world: str) -> list[PeriodRow]:
        return self._periods("world = ? AND open", world)

    def period(self, period: int) -> PeriodRow:
        return self._periods("id = ?", period)[0]

    def _periods(self, where: str, value: str | int) -> list[PeriodRow]:
        query = f"SELECT id, creature, expiry, open, penalty FROM periods WHERE {where}"
        return [PeriodRow(*row) for row in self._db.execute(query, (value,))]

    def close_period(self, period: int) -> None:
        self._db.execute("UPDATE periods SET open = 0 WHERE id = ?", (period,))

    def save_period(self, world: str, row: PeriodRow) -> None:
        self._db.execute(
            "REPLACE INTO periods (world, id, creature, expiry, open, penalty)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (world, *row),
        )
