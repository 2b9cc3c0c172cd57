"""start-heft.command, in a fresh download, on a PATH that holds only what each test allows."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from uv import find_uv_bin

from heft import __version__
from tests.installed import ROOT, run
from tests.ledger.play import gm_at
from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has its own launcher")

PYTHON = Path(sys.executable).resolve()
VERSION = f"Heft, version {__version__}\n"


@pytest.fixture
def launcher(tmp_path):
    folder = tmp_path / "heft (1)"
    for name in ("launcher", "server", "module"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("start-heft.command", "pyproject.toml", "module.json", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder / "start-heft.command"


@pytest.fixture
def programs(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("sh", "dirname", "uname", "mkdir", "cp"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)


def launch(*command, **variables):
    env = os.environ | variables
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env)


def test_with_python_alone_it_downloads_once_and_then_works_offline(launcher, programs, tmp_path):
    (programs / "python3").symlink_to(PYTHON)
    offline = launch(launcher, "--version", PIP_NO_INDEX="1", PIP_FIND_LINKS=str(programs))
    assert offline.returncode == 1
    assert "Connect to the internet" in offline.stderr

    first = launch(launcher, "--version")
    assert first.stdout == VERSION, first.stderr
    assert not (launcher.parent / ".venv").exists()

    launcher = launcher.parent.rename(tmp_path / "moved") / launcher.name
    (tmp_path / "my data" / "Data" / "modules").mkdir(parents=True)
    second = launch(launcher, "install-module", "my data", PIP_NO_INDEX="1")
    assert (second.returncode, second.stderr) == (0, "")
    assert (tmp_path / "my data" / "Data" / "modules" / "heft" / "module.json").is_file()

    server = Server(tmp_path / "heft", [launcher]).start()
    try:
        with gm_at(server) as gm:
            gm.play("first")
    finally:
        server.stop()
    assert "Heft has stopped" in server.output


def test_with_no_usable_python_it_says_so_and_fetches_uv(launcher, programs, tmp_path):
    """The real uv runs. Its installer and its download of Python are stood in for."""
    uv, pythons = find_uv_bin(), tmp_path / "pythons"
    offline = {"UV_PYTHON_INSTALL_DIR": str(pythons), "UV_OFFLINE": "1"}
    # The only Python at hand is the one that runs these tests.
    ours = sysconfig.get_python_version()
    text = re.sub(r"--python 3\.\d+", f"--python {ours}", launcher.read_text(encoding="utf-8"))
    launcher.write_text(text, encoding="utf-8")
    listed = run(uv, "python", "list", "--only-downloads", "--offline", ours)
    downloaded = pythons / listed.split()[0] / "bin"
    downloaded.mkdir(parents=True)
    (downloaded / f"python{ours}").symlink_to(PYTHON)
    script(programs / "python3", "exit 1")
    install = f'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "{uv}" "$UV_UNMANAGED_INSTALL"'
    script(programs / "curl", f"echo '{install}'")

    first = launch(launcher, "--version", **offline)
    assert first.stdout == VERSION, first.stderr
    assert "official installer" in first.stderr

    script(programs / "curl", "exit 6")
    second = launch(launcher, "--version", PIP_NO_INDEX="1", **offline)
    assert (second.stdout, second.stderr) == (VERSION, "")


def test_an_error_stays_on_the_screen_until_enter(launcher, programs):
    script(programs / "curl", "exit 6")
    keyboard, screen = os.openpty()
    with subprocess.Popen([launcher], stdin=screen, stdout=screen, stderr=screen) as process:
        os.close(screen)
        shown = b""
        while b"Press Enter" not in shown:
            shown += os.read(keyboard, 1000)
        waiting = process.poll() is None
        os.write(keyboard, b"\n")
    os.close(keyboard)
    assert b"could not install uv" in shown
    assert (waiting, process.returncode) == (True, 1)


def test_a_launcher_dragged_out_of_its_folder(launcher, programs, tmp_path):
    done = launch(launcher.rename(tmp_path / launcher.name))
    assert done.returncode == 1
    assert "must stay in Heft's folder" in done.stderr
