"""Effects: every change asked of a table, and the receipt that came back."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

# dismissed: it failed, and the GM lets it count. obsolete: it failed, and is no longer wanted.
EffectState = Literal["pending", "done", "failed", "dismissed", "obsolete"]


class EffectRow(NamedTuple):
    """`reverses` is the receipt of the effect that this one takes back. `sent_to` is the tab
    that was given it, or blank for one that the GM has asked to be given again."""

    attack: int
    id: str
    slot: str
    kind: str
    payload: str
    reverses: str | None
    planned_at: float
    state: EffectState = "pending"
    sent_to: str | None = None
    counter: int | None = None
    receipt: str | None = None


class Due(NamedTuple):
    """The attack whose effects come next. They are `urgent` if under way, or reversals."""

    attack: int
    key: str
    urgent: bool


def precedence(row: EffectRow) -> tuple[bool, bool, bool]:
    """Sorts pending effects: those that a tab has, those to be given again, and then reversals."""
    return row.sent_to is None, row.sent_to == "", row.reverses is None


_PRECEDENCE = "sent_to IS NULL, sent_to IS '', reverses IS NULL"
_COLUMNS = ", ".join(EffectRow._fields)
_MARKS = ", ".join("?" * len(EffectRow._fields))


class Effects:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, attack: int) -> list[EffectRow]:
        query = f"SELECT {_COLUMNS} FROM effects WHERE attack = ? ORDER BY number"
        return [EffectRow(*row) for row in self._db.execute(query, (attack,))]

    def pending(self, world: str, limit: int = -1) -> list[EffectRow]:
        """The effects yet to land, oldest first."""
        query = (
            f"SELECT {_COLUMNS} FROM effects WHERE world = ? AND state = 'pending'"
            " ORDER BY number LIMIT ?"
        )
        return [EffectRow(*row) for row in self._db.execute(query, (world, limit))]

    def next_due(self, world: str, from_attack: int, favoured: Sequence[str]) -> Due | None:
        """By `precedence`, then the attacks with the `favoured` keys, and then the oldest."""
        marks = ", ".join("?" * len(favoured))
        query = (
            "SELECT attack, key, sent_to IS NOT NULL OR reverses IS NOT NULL"
            " FROM effects JOIN attacks ON seq = attack"
            " WHERE effects.world = ? AND state = 'pending' AND attack >= ?"
            f" ORDER BY {_PRECEDENCE}, key NOT IN ({marks}), attack LIMIT 1"
        )
        row = self._db.execute(query, (world, from_attack, *favoured)).fetchone()
        return Due(*row) if row else None

    def hits_ahead(
        self, world: str, creature: str, attack: int, backlog: bool
    ) -> list[tuple[str, bool]]:
        """Other attacks' pending hits on a creature that land before this one's: each payload,
        and whether it is being taken back. Only with `backlog` does it wait for older attacks."""
        query = (
            "SELECT payload, reverses IS NOT NULL FROM effects WHERE world = ?"
            " AND state = 'pending' AND kind = 'hit' AND attack != ?"
            " AND (attack < ? OR reverses IS NOT NULL OR sent_to IS NOT NULL)"
            " AND json_extract(payload, '$.creature') = ? ORDER BY number"
        )
        return self._db.execute(
            query, (world, attack, attack if backlog else 0, creature)
        ).fetchall()

    def add(self, world: str, rows: Iterable[EffectRow]) -> None:
        query = f"INSERT INTO effects (world, {_COLUMNS}) VALUES (?, {_MARKS})"
        self._db.executemany(query, ((world, *row) for row in rows))

    def drop_pending(self, attack: int) -> None:
        self._db.execute("DELETE FROM effects WHERE attack = ? AND state = 'pending'", (attack,))

    def update(self, row: EffectRow) -> None:
        self._db.execute(
            "UPDATE effects SET state = ?, planned_at = ?, sent_to = ?, counter = ?, receipt = ?"
            " WHERE attack = ? AND id = ?",
            (row.state, row.planned_at, row.sent_to, row.counter, row.receipt, row.attack, row.id),
        )

    def mark_sent(self, attack: int, ids: Sequence[str], tab: str) -> None:
        marks = ", ".join("?" * len(ids))
        query = f"UPDATE effects SET sent_to = ? WHERE attack = ? AND id IN ({marks})"
        self._db.execute(query, (tab, attack, *ids))

    def done_since(self, world: str, counter: int) -> list[EffectRow]:
        query = f"SELECT {_COLUMNS} FROM effects WHERE world = ? AND counter > ?"
        return [EffectRow(*row) for row in self._db.execute(query, (world, counter))]
