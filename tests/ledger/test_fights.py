"""Paging through a world's fights."""

import json
from contextlib import closing

from heft.ledger import Ledger, attacks
from heft.ledger.attacks import AttackRow
from heft.ledger.worlds import WorldRow


def test_every_fight_is_listed_once_and_whole_wherever_a_span_ends(monkeypatch):
    monkeypatch.setattr(attacks, "FIGHT_SPAN", 5)
    combats = [*"aaa", *[None] * 7, *"bbccccdeeff"]
    with closing(Ledger(None)) as ledger, ledger.transaction():
        ledger.worlds.save(WorldRow("world", "", "pf1", "{}", "{}"))
        for seq, combat in enumerate(combats, 1):
            summary = json.dumps({"combat": combat, "at": seq})
            ledger.attacks.add(AttackRow(seq, "world", f"key{seq}", "", None, "", summary, "{}"))
        found, before = ledger.attacks.fights("world", None, 2)
        while before:
            more, before = ledger.attacks.fights("world", before, 2)
            found += more
    sizes = [(combats[fight.first - 1], fight.attacks) for fight in found]
    assert sizes == [("f", 2), ("e", 2), ("d", 1), ("c", 4), ("b", 2), ("a", 3)]
