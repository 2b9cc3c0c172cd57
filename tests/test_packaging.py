"""What a user installs is whole, and works away from the checkout."""

import json
import os
import re
import sys
import tomllib
import venv
from zipfile import ZipFile

import pytest

from heft import __version__
from tests.browser.game import Game
from tests.browser.pf1.duel import Duel
from tests.foundry.fixtures import browser, foundry
from tests.installed import ROOT, install, installed_heft, run, wheel
from tests.ledger.play import gm_at
from tests.server import Server

__all__ = ["browser", "foundry", "installed_heft", "wheel"]

needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")


def sources(folder):
    names = run("git", "ls-files", "-z", "-co", "--exclude-standard", folder, cwd=ROOT)
    return {name for name in names.split("\0") if (ROOT / name).is_file()}


@needs_git
def test_the_wheel_holds_the_program_the_module_and_the_licences_and_nothing_else(wheel):
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    about = f"heft_vtt-{__version__}.dist-info"
    program = {name.removeprefix("server/") for name in sources("server")}
    beside = (*sources("module"), "module.json", "LICENSE", "OGL.txt")
    module = {f"heft/_foundry/{name}" for name in beside}
    assert {name for name in names if not name.startswith(about)} == program | module
    assert {
        "heft/_foundry/module/heft.js",
        "heft/games/d20/templates/card.html",
        "heft/ledger/schema.sql",
        "heft/sheets/bestiary.csv",
        f"{about}/licenses/LICENSE",
        f"{about}/licenses/OGL.txt",
    } <= names
    assert not [name for name in names if re.search(r"/\.|\.(pyc|sqlite|log|orig|bak)$", name)]


@pytest.fixture(params=["wheel", pytest.param("git", marks=needs_git)])
def command(request, tmp_path):
    if request.param == "wheel":
        return request.getfixturevalue("installed_heft")
    return install(f"git+{ROOT.as_uri()}", tmp_path / "environment")


def test_an_installed_heft_does_its_main_job(command, foundry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    attack = {"natural": 13, "total": 17, "dice": "1d8"}
    request = json.dumps({"game": "d20", "target": {"ac": 15}, "attacks": [attack]})
    # Half of 8, and the margin of 2.
    assert json.loads(run(*command, "resolve", input=request))["attacks"][0]["damage"] == 6

    (tmp_path / "Data" / "modules").mkdir(parents=True)
    run(*command, "install-module", tmp_path)
    module = tmp_path / "Data" / "modules" / "heft"
    manifest = json.loads((module / "module.json").read_bytes())
    for name in (*manifest["esmodules"], *manifest["styles"], "LICENSE"):
        assert (module / name).is_file()

    server = Server(tmp_path / "heft", command).start()
    try:
        game = Game(foundry("pf1", module=module), server)
        duel = Duel(game, None, None, "fighter", (6, 4)).open()
        assert duel.results(duel.swing(9)) == ["Hit"]
        assert duel.hp(duel.ogre) == 20
    finally:
        server.stop()
    assert "Traceback" not in server.output


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="the oldest pydantic has no build for it")
def test_the_oldest_libraries_that_heft_allows_work_together(tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [wanted.replace(">=", "==") for wanted in project["dependencies"]]
    venv.create(tmp_path / "oldest", symlinks=os.name != "nt")
    python = tmp_path / "oldest" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(sys.executable, "-m", "pip", "--python", python, "install", *oldest)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "server"))
    server = Server(tmp_path / "heft", [python, "-m", "heft"]).start()
    try:
        for key in ("first", "second"):
            with gm_at(server) as gm:
                gm.play(key)
    finally:
        server.stop()
    assert "Traceback" not in server.output


@needs_git
def test_lock_files_name_no_registry():
    locks = run("git", "ls-files", "*.lock", "*-lock.json", cwd=ROOT).split()
    assert "package-lock.json" in locks
    for name in locks:
        text = (ROOT / name).read_text(encoding="utf-8")
        assert not re.findall(r'(?:"resolved": |\b(?:registry|url) = )"\w+://[^"]*', text), name
