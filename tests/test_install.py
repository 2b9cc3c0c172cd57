"""Installing the module into Foundry, and packaging it for a hosted one."""

import errno
import json
import os
import stat
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from heft import __version__, install, package
from heft.install import InstallError, find_foundry_data, install_module, installed_version
from tests.script.run import heft

ROOT = Path(__file__).resolve().parents[1]
MANIFEST = json.loads((ROOT / "module.json").read_bytes())
OLD = {"module.json": b'{"id": "heft", "version": "0.0.1"}', "module/stale.js": b"old"}
BASE = "https://example.org/heft"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def shipped():
    scripts = {f"module/{name}": data for name, data in contents(ROOT / "module").items()}
    return scripts | {name: (ROOT / name).read_bytes() for name in ("module.json", "LICENSE")}


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def foundry_in(folder):
    for name in ("Config", "Data/modules", "Data/systems", "Data/worlds"):
        (folder / name).mkdir(parents=True)
    return folder


def move_data(usual, to, encoding="utf-8"):
    options = json.dumps({"dataPath": to and str(to)}, ensure_ascii=False)
    write(usual, {"Config/options.json": options.encode(encoding)})


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """So that no test finds the real Foundry of whoever runs it."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(install, "SHARED_FOLDER", tmp_path / "local")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def data(home):
    return foundry_in(home / "GM's Hârn")


@pytest.fixture
def target(data):
    return data / "Data" / "modules" / "heft"


def test_the_manifest_has_hefts_version_and_names_only_files_that_ship():
    assert (MANIFEST["id"], MANIFEST["version"]) == ("heft", __version__)
    languages = [language["path"] for language in MANIFEST["languages"]]
    assert {*MANIFEST["esmodules"], *MANIFEST["styles"], *languages} <= shipped().keys()
    assert not {"manifest", "download"} & MANIFEST.keys()


@pytest.mark.parametrize(
    ("platform", "usual"),
    [
        ("win32", "Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
        ("linux", "local/FoundryVTT"),
    ],
)
def test_it_finds_foundry_where_each_system_keeps_it(home, data, monkeypatch, platform, usual):
    monkeypatch.setattr(sys, "platform", platform)
    assert (find_foundry_data(), installed_version(None)) == (None, None)
    with pytest.raises(InstallError, match="found no Foundry data"):
        install_module(None)

    folder = foundry_in(home / usual)
    assert find_foundry_data() == folder
    for stays in (None, folder):
        move_data(folder, stays)
        assert find_foundry_data() == folder

    move_data(folder, data, "utf-8-sig")
    assert install_module(None).path == data / "Data/modules/heft"
    assert installed_version(None) == __version__

    move_data(folder, home / "unplugged")
    assert find_foundry_data() is None
    with pytest.raises(InstallError, match="unplugged, but it is not there now"):
        install_module(None)
    assert not any((folder / "Data/modules").iterdir())


def test_a_folder_that_is_given_wins_over_the_options_copied_with_it(home, data, target):
    move_data(data, foundry_in(home / "original"))
    assert install_module(data).path == target


@pytest.mark.parametrize(
    "typed",
    [
        "{data}",
        "{data}/",
        "{data}/Data",
        "{data}/Data/modules/",
        "{data}/Data/modules/heft",
        "{data}/Data/worlds/..",
        '"{data}"',
        "'{data}/Data/'",
        "“{data}”",
        # What cmd.exe makes of a quoted path that ends in a backslash.
        '{data}"',
        " {data} \n",
        "~/GM's Hârn",
        '"~/GM\'s Hârn/Data"',
        "$HOME/{name}",
        "{name}",
    ],
)
def test_a_folder_as_people_give_it(data, target, typed):
    folder = Path(typed.format(data=data, name=data.name))
    assert install_module(folder) == (target, None)
    assert installed_version(folder) == __version__


def test_it_installs_then_updates_and_says_what_comes_next(data, target):
    first = heft("install-module", data).stdout
    assert first.startswith(f"Installed the Heft module {__version__}".encode())
    assert b"Manage Modules" in first
    assert contents(target) == shipped()

    write(target, OLD)
    write(target.parent, {"other/module.json": b"{}", ".heft-installing/new/half.js": b""})
    assert installed_version(data) == "0.0.1"
    second = heft("install-module", data).stdout
    assert second.startswith(f"Updated the Heft module to {__version__}".encode())
    assert contents(target) == shipped()
    assert sorted(path.name for path in target.parent.iterdir()) == ["heft", "other"]


def test_going_back_a_version_is_not_called_an_update(data, target):
    write(target, {"module.json": b'{"id": "heft", "version": "0.100.0"}'})
    said = heft("install-module", data).stdout
    assert said.startswith(f"Took the Heft module back from 0.100.0 to {__version__}".encode())
    assert contents(target) == shipped()


def test_a_module_that_was_installed_by_url_goes_on_finding_updates(data, target):
    lasting = {"url": BASE, "manifest": f"{BASE}/latest.json"}
    earlier = MANIFEST | lasting | {"version": "0.0.1", "download": f"{BASE}/0.0.1.zip"}
    write(target, shipped() | {"module.json": json.dumps(earlier).encode()})
    assert not install.is_current(data)
    install_module(data)
    assert json.loads((target / "module.json").read_bytes()) == MANIFEST | lasting
    assert install.is_current(data)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "There is no folder at"),
        ({"given": b""}, "There is no folder at"),
        ({"given/notes.txt": b""}, "is not Foundry's data folder"),
        ({"given/modules/kernel.ko": b""}, "is not Foundry's data folder"),
        ({"given/Data/sums.csv": b""}, "is not Foundry's data folder"),
        ({"given/resources/app/main.js": b""}, "apart from its program"),
    ],
)
def test_a_folder_that_is_not_foundrys(home, files, cause):
    write(home, files)
    done = heft("install-module", home / "given")
    assert done.returncode == 1
    assert cause.encode() in done.stderr
    assert b"User Data Path" in done.stderr
    assert contents(home) == files


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"heft": b"a file"}, "is not Heft's module"),
        ({"heft/notes.txt": b"mine"}, "is not Heft's module"),
        ({"heft/module.json": b'{"id": "other"}'}, "is not Heft's module"),
        ({"heft/module.json": b"[]"}, "is not Heft's module"),
        ({"heft/module.json": OLD["module.json"], "heft/.git/HEAD": b""}, "a whole project"),
        ({"heft/module.json": OLD["module.json"], "heft/pyproject.toml": b""}, "a whole project"),
    ],
)
def test_it_replaces_nothing_but_its_own_module(data, target, files, cause):
    write(target.parent, files)
    with pytest.raises(InstallError, match=cause):
        install_module(data)
    assert contents(target.parent) == files


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs an administrator there")
def test_links(home, data, target):
    write(home / "work", OLD)
    for destination in ("work", "nowhere"):
        target.symlink_to(home / destination)
        with pytest.raises(InstallError, match="is a link"):
            install_module(data)
        target.unlink()

    target.parent.rmdir()
    target.parent.symlink_to(home / "modules on another disk")
    write(home / "modules on another disk/heft", OLD)
    (target / "art").symlink_to(home / "work")
    assert install_module(target.parent).replaced == "0.0.1"
    assert contents(target) == shipped()
    assert contents(home / "work") == OLD


@pytest.mark.parametrize(
    ("method", "name"), [("write_bytes", "LICENSE"), ("rename", "heft"), ("rename", "new")]
)
def test_a_failed_update_leaves_the_old_module_whole(data, target, monkeypatch, method, name):
    write(target, OLD)
    real = getattr(Path, method)

    def failing(path, argument):
        if path.name == name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(InstallError, match="No space left on device"):
        install_module(data)
    assert contents(target) == OLD
    assert list(target.parent.iterdir()) == [target]


def test_the_zip_is_the_module_and_names_no_address(home):
    assert b"Data/modules/heft" in heft("package-module").stdout
    written = contents(home)
    assert list(written) == ["heft-module/heft.zip"]
    assert unzipped(written["heft-module/heft.zip"]) == shipped()


def test_another_user_can_read_what_the_zip_unpacks_to():
    with ZipFile(BytesIO(package.zipped(install.module_files()))) as archive:
        entries = archive.infolist()
    folders = {f"{folder.as_posix()}/" for name in shipped() for folder in Path(name).parents[:-1]}
    expected = dict.fromkeys(shipped(), "-rw-r--r--") | dict.fromkeys(folders, "drwxr-xr-x")
    assert {each.filename: stat.filemode(each.external_attr >> 16) for each in entries} == expected
    assert {each.create_system for each in entries} == {3}


@pytest.mark.skipif(sys.platform == "win32", reason="files there take their folder's permissions")
@pytest.mark.parametrize(
    ("umask", "modes"),
    [(0o077, {"-rw-r--r--", "drwxr-xr-x"}), (0o002, {"-rw-rw-r--", "drwxrwxr-x"})],
)
def test_another_user_can_read_the_installed_module(data, target, umask, modes):
    target.parent.rmdir()
    before = os.umask(umask)
    try:
        install_module(data)
    finally:
        os.umask(before)
    made = [target.parent, *target.parent.rglob("*")]
    assert {stat.filemode(path.stat().st_mode) for path in made} == modes


@pytest.mark.parametrize(("out", "name"), [("site", "heft.zip"), ("site/v1.zip", "v1.zip")])
def test_with_an_address_it_writes_a_manifest_that_leads_to_the_zip(home, out, name):
    heft("package-module", "--out", out, "--url", "https://example.org/earlier")
    assert (
        f"{BASE}/module.json".encode() in heft("package-module", "--out", out, "--url", BASE).stdout
    )
    written = contents(home / "site")
    addresses = {"manifest": f"{BASE}/module.json", "download": f"{BASE}/{name}"}
    assert json.loads(written["module.json"]) == MANIFEST | addresses
    assert unzipped(written[name]) == shipped() | {"module.json": written["module.json"]}


@pytest.mark.parametrize(
    "typed", [f"{BASE}/", f' "{BASE}" ', f"{BASE}/module.json", f"{BASE}/heft.zip"]
)
def test_an_address_as_people_give_it(typed):
    assert package.Addresses.in_folder(typed).download == f"{BASE}/heft.zip"


@pytest.mark.parametrize(
    "typed",
    ["", "example.org/heft", "C:\\heft", "https://", "https://[", "https://a:b", f"{BASE}?dl=1"],
)
def test_an_address_that_foundry_could_not_use(typed):
    with pytest.raises(InstallError, match="is not the address of a folder"):
        package.Addresses.in_folder(typed)


@pytest.mark.parametrize("typed", ["{}", "{}/", "{}.git", ' "{}"\n'])
def test_a_repository_as_people_give_it(typed):
    repository = "https://example.org/gm/heft.vtt"
    assert package.Addresses.of_release(typed.format(repository)).url == repository


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--url", ""], "is not the address of a folder"),
        (["--repository", "/"], "is not the address of a folder"),
        (["--repository", "https://example.org/gm"], "is not the address of a repository"),
        (["--repository", f"{BASE}/heft/releases"], "is not the address of a repository"),
        (["--repository", f"{BASE}/heft", "--url", BASE], "not both"),
    ],
)
def test_a_wrong_address_writes_nothing(home, arguments, cause):
    done = heft("package-module", *arguments)
    assert done.returncode != 0
    assert cause.encode() in done.stderr
    assert contents(home) == {}


def test_packaging_overwrites_no_modules_own_manifest(home):
    write(home, OLD)
    with pytest.raises(InstallError, match="not from an earlier package"):
        package.write_package(home / "heft.zip", package.Addresses.in_folder(BASE))
    with pytest.raises(InstallError, match="cannot write"):
        package.write_package(home / "module.json" / "heft.zip", None)
    assert contents(home) == OLD
