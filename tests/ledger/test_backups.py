import shutil
import time
from contextlib import closing
from datetime import date

import pytest

from heft.ledger import Ledger
from heft.ledger.backups import back_up
from tests.ledger.play import gm_at, refusal


def backups(ledger):
    return sorted(path.name for path in ledger.parent.glob("backups/*"))


def wait_for_backup(ledger):
    deadline = time.monotonic() + 20
    while not (found := list(ledger.parent.glob("backups/ledger-*.sqlite"))):
        assert time.monotonic() < deadline, "Heft made no backup"
        time.sleep(0.02)
    return found[0]


def test_the_newest_five_are_kept_and_the_gms_own_copies_too(ledger):
    (ledger.parent / "backups").mkdir()
    (ledger.parent / "backups" / "ledger-before-the-dragon.sqlite").touch()
    for day in range(8, 15):
        back_up(ledger, date(2026, 3, day))
    kept = [f"ledger-2026-03-{day}.sqlite" for day in range(10, 15)]
    assert backups(ledger) == [*kept, "ledger-before-the-dragon.sqlite"]


def test_backups_dated_in_the_future_push_no_new_one_out(ledger):
    for year in (2036, 2026):
        for day in range(1, 7):
            back_up(ledger, date(year, 3, day))
    kept = [f"ledger-{year}-03-0{day}.sqlite" for year in (2026, 2036) for day in range(2, 7)]
    assert backups(ledger) == kept


def test_a_second_start_on_one_day_keeps_the_first_backup(ledger, heft):
    with gm_at(heft.start()) as gm:
        backup = wait_for_backup(ledger)
        first = backup.read_bytes()
        gm.play("new")
    back_up(ledger, date.fromisoformat(backup.stem.removeprefix("ledger-")))
    assert backup.read_bytes() == first


def test_an_empty_ledger_pushes_no_backup_out(ledger):
    for day in range(1, 6):
        back_up(ledger, date(2026, 3, day))
    before = backups(ledger)
    ledger.unlink()
    with closing(Ledger(ledger.parent)):
        back_up(ledger, date(2026, 3, 6))
    assert backups(ledger) == before


def test_an_interrupted_backup_is_started_again(ledger):
    (ledger.parent / "backups").mkdir()
    (ledger.parent / "backups" / "unfinished.tmp").write_bytes(b"half a ledger")
    back_up(ledger, date(2026, 3, 1))
    assert backups(ledger) == ["ledger-2026-03-01.sqlite"]


def test_play_goes_on_when_no_backup_can_be_written(ledger, heft):
    (ledger.parent / "backups").write_bytes(b"a file in the way")
    with gm_at(heft.start()) as gm:
        gm.play("new")
    assert any("could not write today's backup" in line for line in heft.process.stdout)


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_restoring_as_the_manual_says(ledger, heft, tmp_path, end):
    with gm_at(heft.start()) as gm:
        backup = wait_for_backup(ledger)
        gm.play("new")
        getattr(heft, end)()
    ledger.write_bytes(ledger.read_bytes()[:1000])
    assert "is damaged" in refusal(ledger.parent)

    for name in ("ledger.sqlite", "ledger.sqlite-wal", "ledger.sqlite-shm"):
        if ledger.with_name(name).exists():
            ledger.with_name(name).rename(tmp_path / name)
    shutil.copyfile(backup, ledger)

    with gm_at(heft.start()) as gm:
        assert gm.known("old0", "old19", "new") == ["old0", "old19"]
        gm.play("later")
