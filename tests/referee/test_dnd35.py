"""What only D&D 3.5 has: defences that no total holds, and damage pools.

The sword is +5 for 1d8, so against AC 15 a 10 deals 4 and a 14 deals 8.
"""

import pytest

from tests.referee.cast import D35Actor, hits_written
from tests.referee.night import WORLD, Night
from tests.sheets.d35e import SWORD


@pytest.fixture
def ogre():
    return D35Actor("Ogre")


@pytest.fixture
def fighter():
    return D35Actor("Fighter", player=True, x=1)


@pytest.fixture
def night(tmp_path, ogre, fighter):
    evening = Night(tmp_path / "heft", ogre, fighter, system="D35E")
    yield evening
    evening.ledger.close()


def swing(table, attacker, target, *naturals, **boxes):
    usual = {"threat": 20, "multiplier": 2, "damage": [SWORD]}
    rows = [usual | {"attack": {"natural": n, "total": n + 5}} for n in naturals]
    return table.attack(
        attacker, target, *naturals, attack={"weapon": "Sword", "rows": rows} | boxes
    )


def stoneskin(left):
    row = {"type": "adamantine", "amount": 10}
    return {"dr": [row], "pools": [{"id": "skin", "left": left, "rows": [row]}]}


def drained(night, key):
    return [(hit.lethal, *(one.points for one in hit.drains)) for hit in hits_written(night, key)]


def test_fighting_defensively_gives_its_ac_until_the_next_turn(night, table, ogre, fighter):
    guard = swing(table, ogre, fighter, 10, defensive=True)
    table.next_turn()
    reply = swing(table, fighter, ogre, 10)
    assert night.record(reply).outcomes[0].ac == 17
    night.rule(guard, "undo")
    assert night.rule(reply, "refresh").outcomes[0].ac == 15
    night.rule(guard, "redo")
    table.next_turn(2)
    assert night.record(swing(table, fighter, ogre, 10)).outcomes[0].ac == 15


@pytest.mark.parametrize(
    ("marks", "ac"),
    [({"dodge": "Actor.Ogre"}, 16), ({"dodge": "Actor.Orc"}, 15), ({"total_defence": True}, 19)],
    ids=str,
)
def test_the_defenders_marks_count(night, table, ogre, fighter, marks, ac):
    fighter.sheet = {"ac_changes": [{"item": "Dodge", "amount": 1, "optional": True}]}
    night.referee.edit_entry(WORLD, fighter.uuid, marks)
    assert night.record(swing(table, ogre, fighter, 10)).outcomes[0].ac == ac


def test_a_pool_runs_out_in_the_middle_of_a_routine(night, table, ogre, fighter):
    fighter.sheet = stoneskin(11)
    assert drained(night, swing(table, ogre, fighter, 14, 14, 14)) == [(0, 8), (5, 3), (8,)]


def test_a_queued_hit_finds_what_the_held_one_left_of_a_pool(night, table, ogre, fighter):
    night.configure(hold="always")
    fighter.sheet = stoneskin(11)
    held, queued = swing(table, ogre, fighter, 14), swing(table, ogre, fighter, 14)
    for key in (held, queued):
        night.decide(key, "approve")
        table.drain(table.call("sync"))
    assert drained(night, held) + drained(night, queued) == [(0, 8), (5, 3)]


def test_protection_from_arrows_wears_away_with_its_buffs_pool(night, table, ogre, fighter):
    buff = "Protection from Arrows"
    fighter.sheet = {
        "buffs": [buff],
        "pools": [{"id": "ward", "item": buff, "left": 11, "rows": []}],
    }
    volley = swing(table, ogre, fighter, 14, 14, 14, ranged=True)
    assert drained(night, volley) == [(0, 8), (5, 3), (8,)]


@pytest.mark.parametrize(
    ("facts", "in_the_roll", "printed"),
    [({}, -2, -4), ({"attack_ability": "dex"}, -4, -4), ({"arms": {"item": "Rake"}}, -2, 0)],
    ids=str,
)
def test_an_attack_in_a_grapple_is_at_minus_4(
    night, table, ogre, fighter, facts, in_the_roll, printed
):
    ogre.sheet = {"conditions": ["grappled"]}
    [outcome] = night.record(swing(table, ogre, fighter, 12, **facts)).outcomes
    assert outcome.total == 17 - in_the_roll + printed
    assert ("attacker_grappled" in outcome.counted) == bool(printed)
