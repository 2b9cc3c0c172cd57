"""A ledger that Heft cannot use gets a clear message, and keeps its bytes."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from heft.ledger import Ledger, LedgerError
from tests.ledger.play import gm_at, refusal
from tests.script.run import HEFT

PAGE = 4096


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchone()


def refused_and_unchanged(ledger, **options):
    before = ledger.read_bytes()
    message = refusal(ledger.parent, **options)
    assert ledger.read_bytes() == before
    assert str(ledger.parent) in message
    return message


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"not a ledger at all" + data[19:], id="garbage header"),
        pytest.param(lambda data: bytes(len(data)), id="all zeros"),
        pytest.param(lambda data: data[: len(data) // 2], id="cut in half"),
        pytest.param(lambda data: data[:-PAGE], id="last page gone"),
        pytest.param(lambda data: data[:-10], id="last bytes gone"),
        pytest.param(lambda data: data[:50], id="cut in the header"),
        pytest.param(lambda data: data[:1], id="one byte left"),
        pytest.param(lambda data: data.replace(b"CREATE", b"CR\xff\xfeTE", 1), id="garbled schema"),
    ],
)
def test_a_damaged_ledger(ledger, damage):
    ledger.write_bytes(damage(ledger.read_bytes()))
    message = refused_and_unchanged(ledger)
    assert "is damaged" in message
    assert str(ledger.parent / "backups") in message


def test_a_damaged_inner_page(ledger):
    (page,) = sql(ledger, "SELECT rootpage FROM sqlite_schema WHERE name = 'revisions'")
    with ledger.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
    assert "is damaged" in refused_and_unchanged(ledger)


def test_an_emptied_ledger_is_not_taken_for_a_new_one(ledger):
    (ledger.parent / "backups").mkdir()
    shutil.copyfile(ledger, ledger.parent / "backups" / "ledger-2026-01-01.sqlite")
    ledger.write_bytes(b"")
    assert "is damaged" in refused_and_unchanged(ledger)


def test_the_empty_file_of_an_interrupted_first_start_is_used(ledger, heft):
    ledger.write_bytes(b"")
    with gm_at(heft.start()) as gm:
        gm.play("first")


def test_a_ledger_from_a_newer_release(ledger):
    (current,) = sql(ledger, "PRAGMA user_version")
    sql(ledger, f"PRAGMA user_version = {current + 1}")
    assert "newer Heft" in refused_and_unchanged(ledger)


@pytest.mark.parametrize("statement", ["CREATE TABLE recipes (name)", "PRAGMA application_id = 7"])
def test_another_programs_database(ledger, statement):
    ledger.unlink()
    sql(ledger, statement)
    assert "is not a Heft ledger" in refused_and_unchanged(ledger)


@pytest.fixture
def bound_by_permissions():
    """The command, for a user who cannot write to a read-only file as root can."""
    if sys.platform == "win32" or os.geteuid():
        return HEFT
    if not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to give up its right to write anywhere")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *HEFT]


@pytest.mark.parametrize(
    "name", ["ledger.sqlite", "ledger.sqlite-wal", "ledger.sqlite-shm", "running.lock", "."]
)
def test_read_only_until_the_gm_makes_it_writable(ledger, heft, bound_by_permissions, name):
    if name == "." and sys.platform == "win32":
        pytest.skip("Windows ignores the read-only mark on a folder")
    locked = ledger.parent / name
    locked.touch()
    writable = locked.stat().st_mode
    locked.chmod(writable & ~0o222)
    message = refused_and_unchanged(ledger, command=bound_by_permissions)
    assert f"{locked} is read-only" in message

    locked.chmod(writable)
    heft.command = bound_by_permissions
    with gm_at(heft.start()) as gm:
        gm.play("new")


def test_a_second_heft_on_the_same_data(ledger, heft):
    with gm_at(heft.start()) as gm:
        assert "already running" in refused_and_unchanged(ledger)
        assert "already running" in refusal(ledger.parent, port=heft.port)
        gm.play("new")


def test_a_killed_heft_keeps_what_it_answered_and_leaves_no_lock(heft):
    with gm_at(heft.start()) as gm:
        gm.play("new")
        heft.kill()
    with gm_at(heft.start()) as gm:
        assert gm.known("old0", "new") == ["old0", "new"]


def test_another_program_is_writing_to_the_ledger(ledger):
    with closing(sqlite3.connect(ledger, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Another program has it open" in refusal(ledger.parent)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_the_disk_fills_up_in_mid_play(ledger, heft):
    with gm_at(heft.start()) as gm:
        gm.play("before")
        process, log = psutil.Process(heft.process.pid), ledger.with_name("ledger.sqlite-wal")
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        # Room for a part of the next attack, but not for all of it.
        process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + PAGE * 3 // 2, roomy[1]))
        stored = ledger.read_bytes()
        for key in ("during", "lost"):
            error = gm.attack(key)["error"]
            assert error["code"] == "ledger"
            assert "may be full" in error["message"]
        assert gm.known("before", "during", "lost") == ["before"]
        assert ledger.read_bytes() == stored

        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        gm.play("during", "after")
        heft.kill()
    assert "may be full" in heft.output
    with gm_at(heft.start()) as gm:
        assert gm.known("before", "during", "lost", "after") == ["before", "during", "after"]


@pytest.mark.skipif(not shutil.which("prlimit"), reason="prlimit sets the limit")
def test_the_disk_is_full_at_the_start(ledger, heft):
    assert "full" in refused_and_unchanged(ledger, command=["prlimit", "--fsize=100", *HEFT])
    with gm_at(heft.start()) as gm:
        assert gm.known("old19") == ["old19"]


def test_sqlites_own_word_for_a_full_disk_undoes_the_whole_change(tmp_path):
    def pair_two():
        with ledger.transaction():
            ledger.pairings.add("small", "origin", "gm", 0)
            ledger.pairings.add("large", "origin", "x" * 10 * PAGE, 0)

    with closing(Ledger(tmp_path)) as ledger:
        ledger._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(LedgerError, match="The disk is full"):
            pair_two()
        assert ledger.pairings.all() == []
        ledger._db.execute("PRAGMA max_page_count = 1000")
        pair_two()
        assert len(ledger.pairings.all()) == 2
