"""Starting with a Python from the Microsoft Store, on an imitation of AppData and cmd.exe."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from heft import cli, store_python
from heft.web import server

LEDGER = {"ledger.sqlite": b"attacks", "ledger.sqlite-wal": b"tonight", "backups/a.sqlite": b"old"}
OTHER = {"ledger.sqlite": b"other attacks"}


class Windows:
    """One user's AppData, and the cmd.exe commands that Heft runs there."""

    def __init__(self, home):
        self.local = home / "AppData" / "Local"
        self.local.mkdir(parents=True)
        self.data = self.local / "Heft"
        self.in_use = set()

    def hidden(self, version, name="Local/Heft"):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.local / "Packages" / package / "LocalCache" / name

    def move(self, source, place):
        if source in self.in_use:
            raise PermissionError
        source.rename(place / source.name if place.is_dir() else place)

    def run(self, line, *, env, **options):
        name, quoted = re.fullmatch(r'([a-z/ ]+)((?: "%\w+%")+)', line).groups()
        paths = [Path(env[variable]) for variable in re.findall(r"%(\w+)%", quoted)]
        commands = {"dir /a": os.stat, "mkdir": os.makedirs, "rmdir": os.rmdir, "move": self.move}
        try:
            commands[name](*paths)
        except OSError:
            return subprocess.CompletedProcess(line, 1)
        return subprocess.CompletedProcess(line, 0)


@pytest.fixture
def windows(tmp_path, monkeypatch):
    windows = Windows(tmp_path / "R&D 100%")
    monkeypatch.setattr(store_python, "ON_WINDOWS", True)
    monkeypatch.setattr(store_python, "user_data_path", lambda: windows.local)
    monkeypatch.setattr(cli, "user_data_path", lambda name, appauthor: windows.local / name)
    monkeypatch.setattr(subprocess, "run", windows.run)
    return windows


@pytest.fixture
def start(windows, monkeypatch):
    """Runs the command, as the launchers do too, and gives the folder that it would serve from."""

    def start(*options):
        served = []
        monkeypatch.setattr(server, "serve", lambda folder, *_: served.append(folder))
        CliRunner().invoke(cli.main, options, catch_exceptions=False)
        return served[0]

    return start


def write(folder, files, when=1_000):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        os.utime(folder / name, (when, when))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def test_the_folder_is_there_before_python_can_create_it(windows, start, caplog):
    assert start() == windows.data
    assert windows.data.is_dir()
    assert not caplog.messages


@pytest.mark.parametrize("empty_folder", [False, True])
def test_a_hidden_ledger_is_brought_out_whole_and_once(windows, start, caplog, empty_folder):
    write(windows.hidden("3.12"), LEDGER)
    if empty_folder:
        windows.data.mkdir()
    for _ in range(2):
        assert start() == windows.data
        assert contents(windows.local) == inside("Heft", LEDGER)
    assert caplog.messages == [
        f"Heft has moved its data out of Python's own folder, to {windows.data}."
    ]


def test_a_ledger_that_is_in_place_is_never_replaced(windows, start, caplog):
    there = OTHER | inside("recovered-1", OTHER)
    write(windows.data, there)
    write(windows.hidden("3.12"), LEDGER, when=2_000)
    assert start() == windows.data
    assert contents(windows.data) == there | inside("recovered-2", LEDGER)
    assert str(windows.data / "recovered-2") in caplog.text


@pytest.mark.parametrize(("older", "newer"), [("3.11", "3.12"), ("3.12", "3.11")])
def test_of_two_hidden_ledgers_play_goes_on_with_the_last_used(windows, start, older, newer):
    write(windows.hidden(older), OTHER, when=2_000)
    write(windows.hidden(newer), LEDGER)
    os.utime(windows.hidden(newer) / "ledger.sqlite-wal", (3_000, 3_000))
    assert contents(start()) == LEDGER | inside("recovered-1", OTHER)


def test_a_ledger_that_cannot_be_moved_is_used_where_it_is(windows, start, caplog):
    hidden = windows.hidden("3.12")
    write(hidden, LEDGER)
    windows.in_use.add(hidden)
    assert start() == hidden
    assert contents(hidden) == LEDGER
    assert "could not move it" in caplog.text

    windows.in_use.clear()
    assert contents(start()) == LEDGER
    assert not hidden.exists()


def test_a_data_dir_elsewhere_in_appdata_is_brought_out_too(windows, start, tmp_path):
    write(windows.hidden("3.12"), OTHER)
    write(windows.hidden("3.12", "Roaming/Games/Heft"), LEDGER)
    given = windows.local.with_name("Roaming") / "Games" / "Heft"
    assert contents(start("--data-dir", str(given))) == LEDGER
    for unrelated in (tmp_path / "Documents", windows.local):
        assert start("--data-dir", str(unrelated)) == unrelated
    assert contents(windows.hidden("3.12")) == OTHER
