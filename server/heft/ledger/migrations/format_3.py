"""Format 2 to 3.

- Held and queued attacks are listed by target.
- Effects can be found by the count of their receipt.
"""

import json
import sqlite3
from typing import Any

Json = dict[str, Any]


def upgrade(db: sqlite3.Connection) -> None:
    _list_waiting_attacks(db)
    db.execute(
        "CREATE INDEX effects_by_receipt ON effects (world, counter) WHERE counter IS NOT NULL"
    )


def _targets(record: Json) -> set[str]:
    facts = record["facts"]
    if "aimed" in facts:
        return {*facts["aimed"], *(line["target"] for line in record["lines"] if line["target"])}
    return {facts["target"]["uuid"]} if facts["target"] else set()


def _list_waiting_attacks(db: sqlite3.Connection) -> None:
    db.execute(
        """CREATE TABLE waiting (
    world TEXT NOT NULL,
    creature TEXT NOT NULL,
    attack INTEGER NOT NULL REFERENCES attacks ON DELETE CASCADE,
    PRIMARY KEY (world, creature, attack)
) STRICT, WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX waiting_by_attack ON waiting (attack)")
    query = "SELECT world, seq, record FROM attacks WHERE attention IN ('held', 'queued')"
    for world, seq, text in db.execute(query).fetchall():
        try:
            targets = _targets(json.loads(text))
        except (ValueError, LookupError, TypeError):
            # A damaged record stays as it is, and the panel marks it.
            continue
        db.executemany("INSERT INTO waiting VALUES (?, ?, ?)", ((world, t, seq) for t in targets))
