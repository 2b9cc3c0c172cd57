"""Format 2 to 3, for the practice tables: damage reduction is now a stat block's text."""

import json
import sqlite3
from contextlib import suppress
from typing import Any


def upgrade(db: sqlite3.Connection) -> None:
    sheets = "UPDATE creatures SET facts = json_set(facts, '$.sheet', json(?))"
    sheets += " WHERE world = ? AND uuid = ? AND json_valid(facts)"
    for world, text in db.execute("SELECT world, encounter FROM practice").fetchall():
        # An encounter that does not parse is left, and costs its own table alone.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            encounter = json.loads(text)
            for figure in encounter["figures"]:
                if "reduction" in figure:
                    figure["reduction"] = _as_text(figure["reduction"])
                    db.execute(sheets, (json.dumps(figure), world, figure["id"]))
            query = "UPDATE practice SET encounter = ? WHERE world = ?"
            db.execute(query, (json.dumps(encounter), world))


def _as_text(reduction: dict[str, Any] | None) -> str:
    if reduction is None:
        return ""
    join = " and " if reduction["needs_all"] else " or "
    return f"{reduction['amount']}/{join.join(reduction['by']) or '—'}"
