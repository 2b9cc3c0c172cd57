"""What the release workflow publishes is whole, and works away from the checkout."""

import json
import os
import re
import shutil
import sys
import tomllib
import venv
from zipfile import ZipFile

import pytest

from heft import __version__
from heft.install import is_current
from tests.browser.game import Game
from tests.browser.pf1.duel import Duel
from tests.foundry.fixtures import browser, foundry
from tests.installed import ROOT, install, run
from tests.ledger.play import gm_at
from tests.server import Server
from tests.workflow import REPOSITORY, TAG, commands, job, release

__all__ = ["browser", "foundry", "release"]

needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")


def sources(folder):
    names = run("git", "ls-files", "-z", "-co", "--exclude-standard", folder, cwd=ROOT)
    return {name for name in names.split("\0") if (ROOT / name).is_file()}


@needs_git
def test_the_wheel_holds_the_program_the_module_and_the_licences_and_nothing_else(release):
    with ZipFile(release.wheel) as archive:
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


def test_foundry_can_install_and_update_from_the_manifest_url(release, tmp_path):
    manifest = (release.dist / "module.json").read_bytes()
    assert json.loads(manifest) == json.loads((ROOT / "module.json").read_bytes()) | {
        "url": REPOSITORY,
        "manifest": f"{REPOSITORY}/releases/latest/download/module.json",
        "download": f"{REPOSITORY}/releases/download/v{__version__}/heft.zip",
    }
    module = tmp_path / "Data" / "modules" / "heft"
    with ZipFile(release.dist / "heft.zip") as archive:
        archive.extractall(module)
    assert (module / "module.json").read_bytes() == manifest
    named = json.loads(manifest)
    for name in (*named["esmodules"], *named["styles"], named["languages"][0]["path"]):
        assert (module / name).read_bytes() == (ROOT / name).read_bytes()
    assert is_current(tmp_path)


def test_the_notes_say_how_to_install_and_what_has_changed(release):
    notes = (release.dist / "notes.md").read_text("utf-8")
    assert f"`{REPOSITORY}/releases/latest/download/module.json`" in notes
    newest = (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1].split("\n", 1)[1]
    at_the_tag = f"{REPOSITORY}/blob/{TAG}/"
    assert notes.replace(at_the_tag, "").endswith(newest)
    program, *pages = re.findall(r"\]\(([^)#]+)", notes)
    assert program == f"{REPOSITORY}/archive/refs/tags/{TAG}.zip"
    assert pages
    for page in pages:
        assert page.startswith(at_the_tag)
        assert (ROOT / page.removeprefix(at_the_tag)).is_file()


@pytest.mark.parametrize(
    ("variables", "changelog", "cause"),
    [
        ({"GITHUB_REF_NAME": "v0.0.9"}, "## {}\nNew.", "The tag is v0.0.9, but this is Heft"),
        ({"GITHUB_REF_NAME": f"{TAG}-rc1"}, "## {}\nNew.", "-rc1, but this is Heft"),
        ({"GITHUB_REPOSITORY": ""}, "## {}\nNew.", "is not the address of a repository"),
        ({}, "## Unreleased\nNewer.\n## {}\nNew.", "CHANGELOG.md must begin"),
        ({}, "## {}\n\n## 0.0.9\nOld.", "CHANGELOG.md must begin"),
        ({}, "", "CHANGELOG.md must begin"),
    ],
    ids=["other tag", "longer tag", "no repository", "unreleased", "no changes", "no section"],
)
def test_a_release_that_does_not_add_up_is_refused(release, tmp_path, variables, changelog, cause):
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    (tmp_path / "dist").mkdir()
    (tmp_path / "CHANGELOG.md").write_text(changelog.format(__version__))
    (step,) = (command for command in commands("build") if "release_notes" in command)
    done = release.run(step, tmp_path, **variables)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_the_three_files_are_published_and_only_after_the_tests(release):
    assert commands("test") == [".ci/run"]
    assert "needs: [build, test]" in job("publish")
    assert [name for name in ("build", "test", "publish") if ": write" in job(name)] == ["publish"]
    (step,) = commands("publish")
    done = release.run(f'gh() {{ printf "%s\\n" "$@"; }}; {step}', release.dist.parent)
    files = [f"dist/heft_vtt-{__version__}-py3-none-any.whl", "dist/heft.zip", "dist/module.json"]
    assert done.stdout.splitlines() == [
        *("release", "create", TAG, *files, "--repo", "gm/heft", "--verify-tag"),
        *("--title", f"Heft {__version__}", "--notes-file", "dist/notes.md"),
    ]
    assert all((release.dist.parent / name).is_file() for name in files)


@pytest.fixture(params=["wheel", pytest.param("git", marks=needs_git)])
def command(request, tmp_path):
    if request.param == "wheel":
        return [request.getfixturevalue("release").programs / "heft"]
    if run("git", "rev-parse", "--is-shallow-repository", cwd=ROOT).strip() == "true":
        pytest.skip("pip's partial clone of a shallow checkout makes git start itself without end")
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
