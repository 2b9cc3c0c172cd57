"""Format 2 to 3: attacks from when the game system, and not Heft, counted a target's defences.

- A hit effect is a final figure, and no effect or receipt measures one.
- A hit that had no such figure yet is never written, until the GM retries it.
- A routine keeps what the system let through, and is marked as lacking its targets' defences.
- Feats, and what a weapon counts as, are the rules' keys.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Json = dict[str, Any]

DAMAGED = (ValueError, LookupError, TypeError, AttributeError)
UPDATED = "Heft was updated while it was on its way. Retry works it out against today's defences."
VERDICTS = {"failed": "did not land", "unconfirmed": "may not have landed: check the sheet"}
GONE_TAB = "a tab of the earlier release"
MEASURES = ("lethal", "nonlethal", "reduced_by")
FEATS = {
    "power attack": "power_attack",
    "thrown weight": "thrown_weight",
    "throw weight": "thrown_weight",
}
# By a piece of the name that a game system or the practice table has for each.
QUALITIES = {
    "silver": "silver",
    "mithral": "silver",
    "coldiron": "cold_iron",
    "nexavaran": "cold_iron",
    "adamant": "adamantine",
    "ghosttouch": "ghost_touch",
    **{name: name for name in ("magic", "epic", "good", "evil", "lawful", "chaotic")},
}


def upgrade(db: sqlite3.Connection) -> None:
    query = "SELECT seq FROM attacks JOIN worlds ON id = world WHERE system != 'hm3'"
    for (seq,) in db.execute(query).fetchall():
        problems = list(_upgrade_hits(db, seq))
        # A damaged record stays as it is, and the panel marks it.
        with suppress(*DAMAGED):
            _upgrade_attack(db, seq, problems)
    db.execute("DELETE FROM effects WHERE kind = 'assess'")
    for column in ("receipt", "reverses"):
        paths = ", ".join(f"'$.{name}'" for name in MEASURES)
        db.execute(
            f"UPDATE effects SET {column} = json_remove({column}, {paths})"
            f" WHERE json_valid({column})"
        )
    db.execute(
        "UPDATE effects SET receipt = json_set(receipt, '$.status', 'failed')"
        " WHERE json_valid(receipt) AND json_extract(receipt, '$.status') = 'unreadable'"
    )
    db.execute(
        "UPDATE worlds SET state = json_set(state, '$.roster_outdated', json('true'))"
        " WHERE json_valid(state) AND system != 'hm3' AND id NOT LIKE 'practice-%.table'"
    )


def _dumped(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def _effects(db: sqlite3.Connection, seq: int, kind: str) -> Iterator[Json]:
    """An attack's effects of one kind, oldest first, with their JSON read."""
    columns = ("number", "slot", "state", "sent_to", "payload", "receipt", "reverses")
    query = (
        f"SELECT {', '.join(columns)} FROM effects WHERE attack = ? AND kind = ? ORDER BY number"
    )
    for values in db.execute(query, (seq, kind)).fetchall():
        row = dict(zip(columns, values, strict=True))
        with suppress(ValueError):
            row |= {name: json.loads(row[name] or "{}") for name in columns[-3:]}
            yield row


def _upgrade_hits(db: sqlite3.Connection, seq: int) -> Iterator[str]:
    """Gives the problem of each hit that has to wait for the GM."""
    hits, unmeasured = list(_effects(db, seq, "hit")), set()
    assessed = [one for one in _effects(db, seq, "assess") if one["state"] == "done"]
    for row in hits:
        with suppress(*DAMAGED):
            final, is_measured = _final_hit(row, assessed)
            query = "UPDATE effects SET payload = ? WHERE number = ?"
            db.execute(query, (_dumped(final), row["number"]))
            if row["state"] == "pending" and row["sent_to"] and not is_measured:
                # Any other tab only looks for its receipt, and asks the GM if there is none.
                query = "UPDATE effects SET sent_to = ? WHERE number = ?"
                db.execute(query, (GONE_TAB, row["number"]))
                row["state"] = "sent"
            elif row["state"] == "pending" and not is_measured:
                unmeasured.add(row["slot"])
    # The hit that one was to replace stays too, so that a ruling is not half made.
    for row in hits:
        if row["state"] == "pending" and row["slot"] in unmeasured:
            # One that the GM has retried keeps its id, under which the table may have a receipt.
            status = "failed" if row["sent_to"] is None else "unconfirmed"
            query = "UPDATE effects SET state = 'failed', receipt = ? WHERE number = ?"
            db.execute(query, (_dumped({"status": status, "reason": UPDATED}), row["number"]))
            what = "Taking back the damage" if row["reverses"] else "The damage"
            yield f"{what} {VERDICTS[status]}. {UPDATED}"


def _final_hit(row: Json, assessed: list[Json]) -> tuple[Json, bool]:
    """Its new payload, and whether those figures are what really lands."""
    hit = row["payload"]
    same = (one["receipt"] for one in assessed if one["payload"] == hit | {"kind": "assess"})
    receipts = (row["reverses"], row["receipt"], *same)
    measured = next((one for one in receipts if one.get("status") == "done"), None)
    dealt = sum(part["amount"] for part in hit["parts"])
    figures = measured or {"nonlethal" if hit["nonlethal"] else "lethal": dealt}
    final = {name: figures.get(name, 0) for name in ("lethal", "nonlethal")}
    return {"kind": "hit", "creature": hit["creature"], **final}, bool(measured or hit["exact"])


def _upgrade_attack(db: sqlite3.Connection, seq: int, problems: list[str]) -> None:
    query = "SELECT attention, summary, record FROM attacks WHERE seq = ?"
    attention, summary, text = db.execute(query, (seq,)).fetchone()
    record = json.loads(text)
    state = record["state"]
    if problems:
        state |= {"progress": "failed", "problems": [*state["problems"], *problems]}
        attention = "failed" if state["stage"] == "live" else attention
    unmeasured = any(one["state"] == "pending" for one in _effects(db, seq, "assess"))
    if unmeasured and state["stage"] == "live":
        # The table was yet to say whether it had to be held, so the GM decides.
        attention = state["stage"] = "held"
    _upgrade_facts(record)
    _upgrade_lines(record, list(_effects(db, seq, "hit")))
    record["lacks_defences"] = True
    summary = _dumped(json.loads(summary) | _summary(record["lines"]))
    query = "UPDATE attacks SET attention = ?, summary = ?, record = ? WHERE seq = ?"
    db.execute(query, (attention, summary, _dumped(record), seq))


def _upgrade_facts(record: Json) -> None:
    facts = record["facts"]
    facts["uuid"] = facts["actor"] = record["attacker"]
    names = (re.split(r"[(\[]", feat)[0] for feat in facts["attacker"].pop("feats", ()))
    feats = {FEATS.get(" ".join(name.casefold().split())) for name in names}
    facts["attacker"]["traits"] = {"abilities": sorted(filter(None, feats))}
    bypass = facts.pop("bypass")
    for index, roll in enumerate(facts["rolls"]):
        attack = roll["attack"]
        roll.setdefault("row", index)
        attack["weapon"] = _weapon(bypass, attack["ranged"])
        # Sneak attack was never added unasked.
        is_rolled = any(extra.get("sneak") for extra in attack["damage"]["extras"])
        attack["sneak_choice"] = roll.pop("sneak") or is_rolled
    for defender in record["defenders"].values():
        if defender["target"].pop("incorporeal", False):
            defender["target"]["defences"] = {"types": ["incorporeal"]}
            # That miss chance has a die of its own now.
            dice = record["dice"].items()
            record["dice"] |= {name.replace("miss_chance", "incorporeal"): n for name, n in dice}


def _weapon(bypass: Json, ranged: bool) -> Json:
    """From Pathfinder's fields, D&D 3.5's, or the practice table's."""
    item = bypass.get("item") or {}
    alignments = {key: on for key, on in bypass.get("alignments", {}).items() if on is not None}
    boxes = {
        **item.get("alignments", {}),
        **alignments,
        **bypass.get("alignment", {}),
        **bypass.get("material", {}),
        "ghost touch": bypass.get("incorporeal"),
    }
    names = [name for name, ticked in boxes.items() if ticked]
    names += [bypass.get("normalMaterial") or "", *bypass.get("addonMaterial", ())]
    spelt = " ".join(re.sub("[^a-z]", "", name.casefold()) for name in names)
    bonus = int(bypass.get("enhancementBonus") or 0)
    return {
        # A Pathfinder bow makes its arrows magic, and no more.
        "enhancement": bypass.get("enh") or (min(1, bonus) if ranged else bonus),
        "qualities": sorted({key for piece, key in QUALITIES.items() if piece in spelt}),
        "natural": item.get("subType") == "natural",
    }


def _upgrade_lines(record: Json, hits: list[Json]) -> None:
    aimed = record["facts"]["aimed"]
    for index, line in enumerate(record["lines"]):
        line["reported"] = line.pop("landing")
        line["aimed"] = aimed[0] if len(aimed) == 1 else None
        own = [row for row in hits if row["slot"].startswith(f"hit {index}.")]
        states = {row["state"] for row in own}
        in_force = {row["slot"]: row for row in own if row["state"] in ("done", "dismissed")}
        landed = [
            row["payload"]
            for row in in_force.values()
            if not row["reverses"] and row["receipt"].get("status") == "done"
        ]
        if landed:
            line["taken"] = [sum(hit[name] for hit in landed) for name in ("lethal", "nonlethal")]
        unfinished = next(
            (one for one in ("dismissed", "failed", "pending") if one in states), None
        )
        line["progress"] = unfinished or ("landed" if landed else None)


def _summary(lines: list[Json]) -> Json:
    struck: dict[str, Json] = {}
    for line in lines:
        if reported := line["reported"]:
            harm = struck.setdefault(line["target"], {"lethal": 0, "nonlethal": 0})
            harm |= {name: points + reported[name] for name, points in harm.items()}
    return {"struck": struck}
