"""Attacks and their revisions."""

import sqlite3
from typing import NamedTuple

# More attacks than any one round holds: how far an attack's consequences are followed.
NEIGHBOURS = 200
# More than any one fight holds: how many are looked through at a time for fights.
FIGHT_SPAN = 2000


class AttackRow(NamedTuple):
    seq: int
    world: str
    key: str
    attacker: str
    attention: str | None
    names: str
    summary: str
    record: str


class Revision(NamedTuple):
    number: int
    at: float
    author: str
    change: str
    reason: str
    result: str


class Heading(NamedTuple):
    seq: int
    names: str


class FightRow(NamedTuple):
    """The attacks of one combat: the number and time of its first, and the number of its last."""

    first: int
    at: float
    last: int
    attacks: int


class Attacks:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def next_seq(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(seq), 0) + 1 FROM attacks").fetchone()[0])

    def add(self, row: AttackRow) -> None:
        self._db.execute("INSERT INTO attacks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def update(self, row: AttackRow) -> None:
        self._db.execute(
            "UPDATE attacks SET attention = ?, names = ?, summary = ?, record = ? WHERE seq = ?",
            (row.attention, row.names, row.summary, row.record, row.seq),
        )

    def _column(self, query: str, *values: str | int) -> list[str]:
        return [text for (text,) in self._db.execute(query, values)]

    def row(self, seq: int) -> AttackRow:
        return AttackRow(
            *self._db.execute("SELECT * FROM attacks WHERE seq = ?", (seq,)).fetchone()
        )

    def seq_of(self, world: str, key: str) -> int | None:
        query = "SELECT seq FROM attacks WHERE world = ? AND key = ?"
        found = self._db.execute(query, (world, key)).fetchone()
        return int(found[0]) if found else None

    def rows_after(self, world: str, seq: int, limit: int) -> list[AttackRow]:
        """The attacks that follow this one, oldest first."""
        query = "SELECT * FROM attacks WHERE world = ? AND seq > ? ORDER BY seq LIMIT ?"
        return [AttackRow(*row) for row in self._db.execute(query, (world, seq, limit))]

    def headings(self, world: str, before: int | None, limit: int) -> list[Heading]:
        """Each attack's number and creatures' names, newest first, to search by."""
        query = (
            "SELECT seq, names FROM attacks WHERE world = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
        )
        below = self.next_seq() if before is None else before
        return [Heading(*row) for row in self._db.execute(query, (world, below, limit))]

    def fights(
        self, world: str, before: int | None, limit: int
    ) -> tuple[list[FightRow], int | None]:
        """The latest fights, newest first, and the `before` that gives earlier ones, if any may."""
        below = self.next_seq() if before is None else max(0, min(before, self.next_seq()))
        query = (
            "SELECT combat, min(seq), min(at), max(seq), count(*) FROM (SELECT seq,"
            " json_extract(summary, '$.combat') AS combat, json_extract(summary, '$.at') AS at"
            " FROM attacks WHERE world = ? AND seq < ? AND json_valid(summary)"
            " ORDER BY seq DESC LIMIT ?) GROUP BY combat ORDER BY max(seq) DESC"
        )
        groups = [
            (one[0], FightRow(*one[1:]))
            for one in self._db.execute(query, (world, below, FIGHT_SPAN))
        ]
        fights = [fight for combat, fight in groups if combat]
        is_full = sum(group.attacks for _, group in groups) == FIGHT_SPAN
        # The oldest may have begun before this span, so the next span starts with its end.
        is_cut = is_full and bool(fights) and fights[-1].last < groups[0][1].last
        shown = min(limit, len(fights) - is_cut)
        if len(fights) > shown:
            return fights[:shown], fights[shown].last + 1
        return fights, min(group.first for _, group in groups) if is_full else None

    def fight_from(self, world: str, first: int) -> list[tuple[int, float]]:
        """The number and time of this attack, if it is in a fight, and of those after it there."""
        query = (
            "SELECT seq, json_extract(summary, '$.at'), json_extract(summary, '$.combat')"
            " FROM attacks WHERE world = ? AND seq >= ? AND json_valid(summary)"
            " ORDER BY seq LIMIT ?"
        )
        rows = self._db.execute(query, (world, first, FIGHT_SPAN)).fetchall()
        combat = rows[0][2] if rows and rows[0][0] == first else None
        return [(seq, at) for seq, at, own in rows if combat and own == combat]

    def needing(self, world: str, *attention: str) -> list[int]:
        """The attacks, oldest first, that wait for the GM in one of these ways."""
        query = (
            "SELECT seq FROM attacks INDEXED BY attacks_for_the_gm WHERE world = ? AND attention"
            f" IS NOT NULL AND attention IN ({', '.join('?' * len(attention))}) ORDER BY seq"
        )
        return [seq for (seq,) in self._db.execute(query, (world, *attention))]

    def count_needing(self, world: str) -> dict[str, int]:
        return dict(
            self._db.execute(
                "SELECT attention, count(*) FROM attacks INDEXED BY attacks_for_the_gm"
                " WHERE world = ? AND attention IS NOT NULL GROUP BY attention",
                (world,),
            )
        )

    def summaries_after(self, world: str, seq: int) -> list[str]:
        query = "SELECT summary FROM attacks WHERE world = ? AND seq > ? ORDER BY seq LIMIT ?"
        return self._column(query, world, seq, NEIGHBOURS)

    def summaries_from(self, world: str, attacker: str, seq: int) -> list[str]:
        """One attacker's attacks from this one on, oldest first."""
        return self._column(
            "SELECT summary FROM attacks WHERE world = ? AND attacker = ? AND seq >= ?"
            " ORDER BY seq LIMIT ?",
            world,
            attacker,
            seq,
            NEIGHBOURS,
        )

    def latest_summaries(self, world: str, attacker: str, limit: int) -> list[str]:
        return self._column(
            "SELECT summary FROM attacks WHERE world = ? AND attacker = ?"
            " ORDER BY seq DESC LIMIT ?",
            world,
            attacker,
            limit,
        )

    def revisions(self, seq: int) -> list[Revision]:
        query = (
            "SELECT number, at, author, change, reason, result FROM revisions"
            " WHERE attack = ? ORDER BY number"
        )
        return [Revision(*row) for row in self._db.execute(query, (seq,))]

    def add_revision(self, seq: int, revision: Revision) -> None:
        self._db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?)", (seq, *revision))

    def set_result(self, seq: int, number: int, result: str) -> None:
        """Corrects a revision's result, which is certain only once its effects have landed."""
        query = "UPDATE revisions SET result = ? WHERE attack = ? AND number = ?"
        self._db.execute(query, (result, seq, number))
