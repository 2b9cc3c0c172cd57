"""What every practice table does: it keeps its own state, and nothing else's."""

import sqlite3

import pytest

from heft.errors import Refused
from heft.practice.tables import WORLDS


def test_nothing_is_stored_before_the_first_use(sit):
    sitting = sit("pf1")
    assert sitting.ledger.worlds.all() == []
    sitting.table.encounter()
    assert [world.id for world in sitting.ledger.worlds.all()] == ["practice-pf1.table"]


def test_looking_changes_nothing_and_tells_nobody(d20):
    d20.roll("Ogre", "Fighter", 11)
    heard = []
    d20.referee.listeners.append(heard.append)
    d20.forms.attack_form(d20.table.encounter(), {})
    assert heard == []


def test_a_ruling_lands_after_a_restart_without_a_visit_to_the_table(d20):
    key = d20.roll("Ogre", "Fighter", 11)
    d20.restart()
    d20.rule(key, "undo")
    assert d20.record(key).state.progress == "landed"
    assert d20.hp("Fighter") == 76


def test_a_ruling_whose_effects_could_not_be_stored_lands_once_later(d20, monkeypatch):
    key = d20.roll("Ogre", "Fighter", 11, commit=[50])

    def disk_full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(d20.ledger.practice, "save", disk_full)
        d20.rule(key, half=True)
    assert d20.record(key).state.progress == "pending"
    assert d20.hp("Fighter") == 76 - 10
    d20.restart()
    assert (d20.hp("Fighter"), d20.record(key).state.progress) == (76 - 10, "landed")


def test_a_reset_keeps_the_settings_and_the_other_tables(d20):
    others = [d20.tables[world] for world in WORLDS if world != d20.world]
    for table in others:
        table.step(1)
    d20.configure(max_bonus=4)
    key = d20.roll("Ogre", "Fighter", 11)
    d20.table.remove(d20["Rogue"].id)
    d20.table.reset()
    assert (d20.record(key), d20.hp("Fighter"), d20.hp("Rogue")) == (None, 76, 45)
    assert d20.result(d20.roll("Ogre", "Fighter", 11, commit=[100])) == "hit for 19"
    assert [table.encounter().turn for table in others] == [1, 1]


def test_the_turn_stays_put_through_edits_and_passes_on_from_one_who_leaves(d20):
    d20.table.step(1)
    d20.edit("Cleric", initiative="30")
    d20.table.remove(d20["Ogre"].id)
    assert d20.turn == (1, "Fighter")
    d20.table.remove(d20["Fighter"].id)
    assert d20.turn == (1, "Dire Bear")


def test_an_emptied_table_can_be_filled_to_its_limit(harn):
    for figure in harn.table.encounter().figures:
        harn.table.remove(figure.id)
    harn.table.step(1)
    assert harn.forms.attack_form(harn.table.encounter(), {}) is None
    form = {"name": "Guard", "strength": "11", "stumble_target": "11"}
    for number in range(50):
        harn.forms.save_creature(None, form | {"name": f"Guard {number}"})
    with pytest.raises(Refused, match="Another creature has this name"):
        harn.forms.save_creature(None, form | {"name": "Guard 7"})
    with pytest.raises(Refused, match="at most 50"):
        harn.forms.save_creature(None, form)


@pytest.mark.parametrize("system", ["pf1", "hm3"])
def test_saving_a_form_as_it_stands_changes_nothing(sit, system):
    sitting = sit(system)
    before = sitting.table.encounter()
    for figure in before.figures:
        sitting.edit(figure.name)
    assert sitting.table.encounter() == before
