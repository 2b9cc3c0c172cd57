"""Format 1 to 2, for the practice tables: a creature's sheet is now its own stat block."""

import json
import sqlite3
from contextlib import suppress


def upgrade(db: sqlite3.Connection) -> None:
    """Format 1 stored an imitation of the game system's data there."""
    query = "UPDATE creatures SET facts = json_set(facts, '$.sheet', json(?))"
    query += " WHERE world = ? AND uuid = ? AND json_valid(facts)"
    for world, encounter in db.execute("SELECT world, encounter FROM practice").fetchall():
        # An encounter that does not parse is left, and costs its own table alone.
        with suppress(ValueError, LookupError, TypeError):
            for figure in json.loads(encounter)["figures"]:
                db.execute(query, (json.dumps(figure), world, figure["id"]))
