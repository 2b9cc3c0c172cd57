"""Which held and queued attacks are aimed at each creature."""

import sqlite3
from collections.abc import Collection


class Waiting:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, world: str, attack: int, creatures: Collection[str]) -> None:
        rows = ((world, creature, attack) for creature in creatures)
        self._db.executemany("INSERT INTO waiting VALUES (?, ?, ?)", rows)

    def remove(self, attack: int) -> set[str]:
        """Takes an attack off the list, and gives the creatures that it was listed under."""
        if creatures := self.creatures_of(attack):
            self._db.execute("DELETE FROM waiting WHERE attack = ?", (attack,))
        return creatures

    def creatures_of(self, attack: int) -> set[str]:
        query = "SELECT creature FROM waiting WHERE attack = ?"
        return {creature for (creature,) in self._db.execute(query, (attack,))}

    def next_on(self, world: str, creatures: Collection[str], after: int = 0) -> int | None:
        """The oldest attack after this one that waits on any of these creatures."""
        query = "SELECT min(attack) FROM waiting WHERE world = ? AND creature = ? AND attack > ?"
        return self._oldest(query, world, creatures, after)

    def next_held_on(self, world: str, creatures: Collection[str], after: int) -> int | None:
        """The oldest attack after this one that is held, not queued, on any of these creatures."""
        query = (
            "SELECT min(attack) FROM waiting CROSS JOIN attacks ON seq = attack"
            " WHERE waiting.world = ? AND creature = ? AND attack > ? AND attention = 'held'"
        )
        return self._oldest(query, world, creatures, after)

    def _oldest(self, query: str, world: str, creatures: Collection[str], after: int) -> int | None:
        found = (self._db.execute(query, (world, one, after)).fetchone()[0] for one in creatures)
        return min(filter(None, found), default=None)
