"""The documents' fields, which the server and the pages share."""

import copy
import json
import secrets
from pathlib import Path

TYPES = json.loads(Path(__file__).with_name("schema.json").read_text(encoding="utf-8"))
COMMON = {"_id": None, "flags": {}, "_stats": {"compendiumSource": None, "systemVersion": None}}
DELETION = {"__$OPERATOR$__": "ForcedDeletion"}


def random_id():
    return secrets.token_hex(8)


def schema_for(generation):
    """Each type's collection name, embedded types and default fields in one generation."""
    eras = ["fields", "since14" if generation >= 14 else "before14"]
    if generation >= 13:
        eras.append("since13")
    return {
        name: {
            "collection": kind["collection"],
            "embedded": {child: TYPES[child]["collection"] for child in kind.get("embedded", [])},
            "fields": COMMON | {k: v for era in eras for k, v in kind.get(era, {}).items()},
        }
        for name, kind in TYPES.items()
    }


def clean(schema, name, data):
    """A whole document: defaults filled in, unknown fields dropped, ids given."""
    source = _fill(schema[name]["fields"], data)
    source["_id"] = source["_id"] or random_id()
    for child, key in schema[name]["embedded"].items():
        source[key] = [clean(schema, child, each) for each in data.get(key, [])]
    return source


def _fill(defaults, data):
    return {
        key: _fill(default, data.get(key) or {})
        if isinstance(default, dict) and default
        else copy.deepcopy(data.get(key, default))
        for key, default in defaults.items()
    }


def expand(changes):
    """Turn dotted keys into nested objects."""
    expanded = {}
    for path, value in changes.items():
        *parents, key = path.split(".")
        target = expanded
        for parent in parents:
            target = target.setdefault(parent, {})
        target[key] = expand(value) if isinstance(value, dict) else value
    return expanded


def merge(target, changes):
    """Objects merge, everything else is replaced, and either way of deleting a key works."""
    for key, value in changes.items():
        if key.startswith("-=") or value == DELETION:
            target.pop(key.removeprefix("-="), None)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = copy.deepcopy(value)
    return target
