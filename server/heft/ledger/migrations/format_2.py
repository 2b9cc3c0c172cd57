"""Format 1 to 2: plain names, and settings and roster entries that hold only their own game's."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

RENAMED = {"stance": "period", "exposure": "defence_changes"}
HARN_SETTINGS = ("strength", "table", "scope")
D20_SETTINGS = (
    "base_damage",
    "crit",
    "multiply_bonuses",
    "thrown_weight",
    "max_bonus",
    "once_per_turn",
)
HARN_ENTRY = ("weight", "strength")
# Under these keys is a game system's own data, which Heft only passes on.
FOREIGN = ("bypass", "system")


def upgrade(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE stances RENAME TO periods")
    for world, system in db.execute("SELECT id, system FROM worlds").fetchall():
        _upgrade_world(db, world, harn=system == "hm3")
    for table, column in (
        ("attacks", "summary"),
        ("attacks", "record"),
        ("effects", "payload"),
        ("practice", "encounter"),
    ):
        _convert(db, table, column, _renamed)


def _upgrade_world(db: sqlite3.Connection, world: str, harn: bool) -> None:
    def settings(old: Json) -> Json:
        return _without(old, *(D20_SETTINGS if harn else HARN_SETTINGS))

    def entry(old: Json) -> Json:
        return _without(old, *(old.keys() - HARN_ENTRY if harn else ["strength"]))

    _convert(db, "worlds", "settings", settings, "id = ?", world)
    _convert(db, "entries", "entry", entry, "world = ?", world)


def _convert(
    db: sqlite3.Connection,
    table: str,
    column: str,
    convert: Callable[[Json], Json],
    where: str = "TRUE",
    *values: str,
) -> None:
    """Rewrites a column of JSON. A row that does not convert is left, and costs that row alone."""
    for (rowid,) in db.execute(f"SELECT rowid FROM {table} WHERE {where}", values).fetchall():
        (text,) = db.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (rowid,)).fetchone()
        try:
            converted = json.dumps(convert(json.loads(text)), separators=(",", ":"))
        except (ValueError, LookupError, TypeError, AttributeError):
            continue
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (converted, rowid))


def _without(old: Json, *keys: str) -> Json:
    return {key: value for key, value in old.items() if key not in keys}


def _renamed(value: Any) -> Any:
    if isinstance(value, list):
        return [_renamed(item) for item in value]
    if isinstance(value, dict):
        return {
            RENAMED.get(key, key): item if key in FOREIGN else _renamed(item)
            for key, item in value.items()
        }
    return value
