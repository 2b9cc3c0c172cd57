"""The lease, receipts, and worlds or ledgers that go back to a backup."""

import shutil

import pytest

from heft.errors import Refused
from heft.referee.restores import OutOfDate
from tests.referee.night import WORLD
from tests.referee.table import Actor, Table


def test_a_repeated_report_changes_nothing(night, table, ogre, fighter):
    fighter.dr = 5
    report = table.report(ogre, fighter, [14])
    for _ in range(3):
        table.drain(table.call("attack", **report))
    assert (fighter.hp, len(night.records())) == (94, 1)


def test_only_the_lease_holder_is_heard(night, table, ogre, fighter):
    second = night.connect("tab2")
    message = table.message(**table.report(ogre, fighter, [10]))
    assert night.send("attack", message, second) == {"lease": False, "effects": []}
    assert night.records() == []
    night.referee.leave(night.connection.id)
    assert night.send("attack", message, second)["effects"]


def test_each_world_has_its_own_history_and_settings(night, table, ogre, fighter):
    night.configure(thrown_weight=False)
    connection = night.connect("tab2", world="other")
    giant, knight = Actor("Ogre"), Actor("Fighter")
    other = Table(lambda event, message: night.send(event, message, connection), giant, knight)
    other.attack(giant, knight, 10, commit=100)
    assert (knight.hp, night.records()) == (83, [])


def test_a_dismissed_hit_is_never_written_again(night, table, ogre, fighter):
    report = table.report(ogre, fighter, [10])
    claim, *_ = table.call("attack", **report)["effects"]
    table.call("receipt", key=claim["key"], effect=claim["id"], receipt={"status": "done"})
    night.switch_tab("tab2")
    table.sync()
    assert night.record(report["key"]).landed == "failed"
    night.rule(report["key"], "dismiss")
    night.rule(report["key"], half=True)
    assert fighter.hp == 100


def test_a_restored_world_gets_nothing_until_the_gm_chooses(night, table, ogre, fighter):
    old = table.attack(ogre, fighter, 10)
    backup = table.backup()
    lost = table.attack(ogre, fighter, 14)
    night.decide(old, half=True)
    table.restore(backup)
    fighter = table.actors[fighter.uuid]

    assert table.sync()["restored"] == "world"
    assert fighter.hp == 93
    with pytest.raises(Refused, match="backup"):
        night.decide(lost, "undo")
    night.referee.decide_restore(WORLD, retry=True)
    assert table.sync()["restored"] is None
    assert fighter.hp == 97


def test_a_tab_that_missed_changes_is_not_taken_for_a_restored_world(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10)
    with pytest.raises(OutOfDate):
        table.call("sync", counter=0, interrupted=True)
    assert night.record(key).state == "live"


def test_a_restored_ledger_does_not_land_its_pending_hit_again(
    night, table, ogre, fighter, tmp_path
):
    answer = table.call("attack", **table.report(ogre, fighter, [10]))
    night.ledger.close()
    shutil.copytree(night.folder, tmp_path / "backup")
    night.start()
    table.drain(answer)
    fighter.receipts.clear()

    night.ledger.close()
    night.folder = tmp_path / "backup"
    night.start()
    assert table.sync()["restored"] == "ledger"
    night.referee.decide_restore(WORLD, retry=False)
    table.sync()
    assert fighter.hp == 93


def test_dismissing_a_failed_reversal_does_not_double_the_hit(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 14)
    del table.actors[fighter.uuid]
    night.rule(key, half=True)
    table.actors[fighter.uuid] = fighter
    assert "leaves that part to you" in night.rule(key, "dismiss").notes[-1]
    assert fighter.hp == 89


def test_restoring_a_world_brings_back_no_lost_attack(night, table, ogre, fighter):
    night.dice = [1]
    fall, lost = table.attack(ogre, fighter, 2, commit=100), table.attack(ogre, fighter, 14)
    backup = table.backup()
    night.rule(fall, cover=2)
    table.restore(backup)
    table.sync()
    assert (table.actors[fighter.uuid].hp, night.record(lost).headline()) == (100, "lost")


def test_what_landed_after_the_worlds_backup_can_be_landed_again(night, table, ogre, fighter):
    night.configure(hold="always")
    key = table.attack(ogre, fighter, 14)
    backup = table.backup()
    night.rule(key, "approve")
    table.restore(backup)
    table.sync()
    assert table.actors[fighter.uuid].hp == 100
    night.referee.decide_restore(WORLD, retry=True)
    table.sync()
    assert table.actors[fighter.uuid].hp == 89


def test_a_hold_in_a_restored_ledger_warns_that_it_may_have_landed(night, table, ogre, fighter):
    night.configure(hold="always")
    key = table.attack(ogre, fighter, 14)
    table.counter += 5
    table.sync()
    assert "may have landed already" in night.record(key).notes[-1]
