"""Format 2 to 3: an attack names the fight that it belongs to, as only its period did."""

import sqlite3

_COMBAT = (
    "(SELECT json_extract(expiry, '$.combat') FROM periods"
    " WHERE json_valid(expiry) AND periods.id = json_extract(summary, '$.period'))"
)


def upgrade(db: sqlite3.Connection) -> None:
    db.execute(
        f"UPDATE attacks SET summary = json_set(summary, '$.combat', {_COMBAT}),"
        f" record = json_set(record, '$.turn.combat', {_COMBAT})"
        " WHERE json_valid(summary) AND json_valid(record) AND json_extract(summary, '$.in_combat')"
    )
