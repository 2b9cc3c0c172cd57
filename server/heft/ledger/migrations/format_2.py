"""Format 1 to 2.

- Some fields, and one table, have plainer names.
- Settings and roster entries hold only their own game's fields.
- A record keeps its state in one place.
- Dice, terms and reasons are stored under keys, not under their English words.
- An outcome is stored with its circumstances, so that it is never worked out again.
"""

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
STATE = (
    "returned_because",
    "taken_back",
    "used",
    "shown",
    "released",
    "late",
    "doubted",
    "problems",
)
# These notes now follow from the state.
STATE_NOTES = ("You dismissed part of this", "Heft's ledger went back to a backup")
TERMS = {
    "AC": "ac",
    "touch AC": "touch_ac",
    "flat-footed AC": "flat_footed_ac",
    "flat-footed touch AC": "flat_footed_touch_ac",
    "AC set by the GM": "ruled_ac",
    "cover": "cover",
    "prone": "prone",
    "charged": "charged",
    "Thrown Weight": "thrown_weight",
    "rolled": "rolled",
    "weapon": "weapon",
    "bonuses": "bonuses",
    "raised to 1": "minimum",
    "halved": "halved",
    "immune to nonlethal": "nonlethal_immune",
    "set by the GM": "ruled_damage",
    "Dexterity": "dexterity",
    "more than two legs": "many_legs",
}
IGNORED = {
    "the rule is switched off": "off",
    "it is barred on ranged attacks": "ranged",
    "it is barred in a grapple": "grapple",
    "it is barred on a disarm": "disarm",
    "it is barred on a trip": "trip",
    "it is barred on an attack of opportunity": "opportunity",
    "the attacker's weight is unknown": "weight_unknown",
    "it is worth +0": "no_bonus",
    "weight was already committed this turn": "once_per_turn",
}
# Under these keys is a game system's own data, which Heft only passes on.
FOREIGN = ("bypass", "system")


def upgrade(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE stances RENAME TO periods")
    for table, column in (
        ("attacks", "summary"),
        ("attacks", "record"),
        ("effects", "payload"),
        ("practice", "encounter"),
    ):
        _convert(db, table, column, _renamed)
    _convert(db, "attacks", "summary", _summary)
    for world, system in db.execute("SELECT id, system FROM worlds").fetchall():
        _upgrade_world(db, world, harn=system == "hm3")


def _upgrade_world(db: sqlite3.Connection, world: str, harn: bool) -> None:
    def settings(old: Json) -> Json:
        return _without(old, *(D20_SETTINGS if harn else HARN_SETTINGS))

    def entry(old: Json) -> Json:
        return _without(old, *(old.keys() - HARN_ENTRY if harn else ["strength"]))

    def record(old: Json) -> Json:
        new = _strike(old) if harn else _routine(old, _committed_before(db, old))
        return _with_state(new) | {"dice": {_die(name): face for name, face in old["dice"].items()}}

    _convert(db, "attacks", "record", record, "world = ?", world)
    _convert(db, "worlds", "settings", settings, "id = ?", world)
    _convert(db, "entries", "entry", entry, "world = ?", world)


def _summary(old: Json) -> Json:
    return old | {"in_combat": not old["turn"].startswith("free")}


def _with_state(old: Json) -> Json:
    live = old["state"] == "live"
    state = {field: old[field] for field in STATE} | {
        "stage": (old["waiting"] or "live") if live else old["state"],
        "progress": "landed" if old["landed"] == "yes" else old["landed"],
        "left_to_the_gm": any(note.startswith(STATE_NOTES[0]) for note in old["notes"]),
    }
    notes = [note for note in old["notes"] if not note.startswith(STATE_NOTES)]
    return _without(old, *STATE, "waiting", "landed") | {"state": state, "notes": notes}


def _edit(record: Json, index: int) -> Json:
    edit: Json = record["steps"][max(0, record["cursor"])]["edits"].get(str(index), {})
    return edit


def _strike(old: Json) -> Json:
    return old | {"resolved_with": _edit(old, 0)}


def _committed_before(db: sqlite3.Connection, record: Json) -> bool:
    """Whether the attacker had committed weight in an earlier message of the same turn."""
    query = (
        "SELECT 1 FROM attacks WHERE seq >= ? AND seq < ? AND attacker = ? AND json_valid(summary)"
        " AND json_extract(summary, '$.turn') = ? AND json_extract(summary, '$.penalty')"
    )
    values = record["turn"]["first"], record["seq"], record["attacker"], record["turn"]["id"]
    return db.execute(query, values).fetchone() is not None


def _routine(record: Json, committed: bool) -> Json:
    images = {target: one["found"] for target, one in record["images"].items()}
    once_per_turn = record["facts"]["rules"]["once_per_turn"]
    for index, line in enumerate(record["lines"]):
        if outcome := line["outcome"]:
            edit = _edit(record, index)
            line["circumstances"] = {
                "index": index,
                "target": line["target"],
                "edit": edit if any(value is not None for value in edit.values()) else None,
                "images": images[line["target"]],
                "spent": bool(committed and line["commit"] and once_per_turn),
            }
            _to_keys(outcome)
            committed = committed or outcome["stakes"] is not None
            images[line["target"]] -= outcome["image_lost"]
    return record


def _die(name: str) -> str:
    """For example, "0 miss chance d100" becomes "0 miss_chance d100"."""
    index, *purpose, sides = name.split()
    return f"{index} {'_'.join(purpose)} {sides}"


def _term(old: Json, extra: bool = False) -> Json:
    if extra:
        return {"key": "extra", "amount": old["amount"], "name": old["label"]}
    return {"key": TERMS[old["label"]], "amount": old["amount"]}


def _to_keys(outcome: Json) -> None:
    outcome["ac_terms"] = [_term(term) for term in outcome["ac_terms"]]
    outcome["ignored"] = outcome["ignored"] and IGNORED[outcome["ignored"]]
    for check in outcome["checks"]:
        check["name"] = check["name"].replace(" ", "_")
    for hit in outcome["hits"]:
        # Extra dice that a sheet names like one of Heft's own terms still show the same words.
        hit["terms"] = [_term(term, term["label"] not in TERMS) for term in hit["terms"]]
    if balance := outcome["balance"]:
        balance["modifiers"] = [_term(term) for term in balance["modifiers"]]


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
