"""Puts Heft's module where Foundry finds it, in its data folder on this computer."""

import json
import os
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from heft import __version__
from heft.errors import HeftError

MODULE_ID = "heft"
MANIFEST = "module.json"
WHERE_TO_LOOK = (
    "Foundry shows its data folder as User Data Path, under Configure on its Setup screen."
)
# Straight and curly quotes, as a copied path or address brings them along.
WRAPPING = " \t\r\n\"'“”‘’"
# The last place that Foundry tries on Linux.
SHARED_FOLDER = Path("/local")
# Foundry often runs as another user, as in Docker or on a host.
FILE_MODE, FOLDER_MODE = 0o644, 0o755

_installing = Lock()


class InstallError(HeftError):
    """The module could not be installed or packaged."""


class Installed(NamedTuple):
    """`replaced` is the version of the module that was there, or None if there was none."""

    path: Path
    replaced: str | None


def shipped_files() -> Path:
    """The folder of the module and the licences: inside a wheel's package, or a checkout's top."""
    package = Path(__file__).resolve().parent
    return package / "_foundry" if (package / "_foundry").is_dir() else package.parents[1]


def module_files(addresses: Mapping[str, str | None] | None = None) -> dict[str, bytes]:
    """The module's files by their paths, with any of these `addresses` added to its manifest."""
    root = shipped_files()
    paths = [root / MANIFEST, root / "LICENSE", *sorted((root / "module").rglob("[!.]*"))]
    files = {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}
    if given := {field: address for field, address in (addresses or {}).items() if address}:
        files[MANIFEST] = json.dumps(json.loads(files[MANIFEST]) | given, indent=2).encode() + b"\n"
    return files


def _read_json(path: Path) -> dict[str, Any]:
    """Empty unless the file holds a JSON object."""
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


def manifest_in(folder: Path) -> dict[str, Any]:
    """The folder's manifest. Empty unless it is that of Heft's module."""
    manifest = _read_json(folder / MANIFEST)
    return manifest if manifest.get("id") == MODULE_ID else {}


# Finding Foundry's data.


def _usual_folders() -> list[Path]:
    home = Path.home()
    parents = {
        "win32": [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local")],
        "darwin": [home / "Library" / "Application Support"],
    }
    share = Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share")
    linux = [share, home, SHARED_FOLDER]
    return [parent / "FoundryVTT" for parent in parents.get(sys.platform, linux)]


def _moved_to(folder: Path) -> Path | None:
    """Foundry leaves its options in the usual folder when the GM moves the data elsewhere."""
    moved = _read_json(folder / "Config" / "options.json").get("dataPath")
    return folder / moved if moved and isinstance(moved, str) else None


def _is_data(folder: Path) -> bool:
    # Unlike Path.is_dir, this takes a folder that we may not enter for one that is not there.
    found = [os.path.isdir(folder / name) for name in ("modules", "systems", "worlds")]  # noqa: PTH112
    return any(found) if folder.name.lower() == "data" else all(found)


def _search() -> Path:
    for usual in _usual_folders():
        moved = _moved_to(usual)
        if _is_data((moved or usual) / "Data"):
            return moved or usual
        if moved:
            raise InstallError(
                f"Foundry's options say that its data is in {moved}, but it is not there now. "
                "Connect that drive, or give Heft the right folder."
            )
    raise InstallError(
        f"Heft found no Foundry data on this computer. Give it the folder. {WHERE_TO_LOOK} "
        "For a hosted Foundry, use the module's zip instead (heft package-module)."
    )


def find_foundry_data() -> Path | None:
    """Foundry's user data folder on this computer: the one that holds Data."""
    try:
        return _search()
    except InstallError:
        return None


def typed_path(typed: Path) -> Path:
    """An absolute path from one as people type it: in quotes, or with ~ or a variable."""
    text = str(typed)
    if not os.path.exists(text):  # noqa: PTH110
        text = os.path.expanduser(os.path.expandvars(text.strip(WRAPPING)))  # noqa: PTH111
    # Not resolved: if Data/modules is a link, its parent must still be Data.
    return Path(os.path.abspath(text))  # noqa: PTH100


def _module_folder(typed: Path | None) -> Path:
    folder = _search() if typed is None else typed_path(typed)
    candidates = [folder / "Data", folder]
    modules = folder.parent if folder.name == MODULE_ID else folder
    if modules.name.lower() == "modules":
        candidates.append(modules.parent)
    if moved := _moved_to(folder):
        candidates.append(moved / "Data")
    for data in filter(_is_data, candidates):
        return data / "modules" / MODULE_ID
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InstallError(f"There is no folder at {folder}. {WHERE_TO_LOOK}")
    raise InstallError(
        f"{folder} is not Foundry's data folder: it has no Data folder with modules, systems or "
        f"worlds in it. Foundry keeps its data apart from its program. {WHERE_TO_LOOK}"
    )


# Installing.


def _version_in(manifest: dict[str, Any]) -> str | None:
    return str(manifest.get("version", "")) if manifest else None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]


def is_newer(module_version: str) -> bool:
    """Whether a module of this version is newer than this program."""
    return _numbers(module_version) > _numbers(__version__)


def installed_version(folder: Path | None = None) -> str | None:
    """The version of the module there. None if there is no Foundry, or it has no Heft module."""
    try:
        return _version_in(manifest_in(_module_folder(folder)))
    except InstallError:
        return None


def is_current(folder: Path | None = None) -> bool:
    """Whether the module there is this program's own. Two builds may share a version number."""
    files = module_files()
    # One that Foundry installed has addresses in its manifest.
    del files[MANIFEST]
    try:
        target = _module_folder(folder)
        same = all((target / name).read_bytes() == own for name, own in files.items())
    except (InstallError, OSError):
        return False
    return same and installed_version(folder) == __version__


def _refuse_to_replace(target: Path) -> None:
    # Comparing the paths finds Windows' junctions too.
    if target.is_symlink() or target.resolve() != target.parent.resolve() / target.name:
        cause = "is a link to another folder"
    elif not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    elif shipped_files().is_relative_to(target.resolve()) or any(
        (target / name).exists() for name in (".git", "pyproject.toml")
    ):
        cause = "holds a whole project, not just Heft's module"
    elif not manifest_in(target):
        cause = "is not Heft's module"
    else:
        return
    raise InstallError(
        f"{target} {cause}, so Heft has left it as it is. Move it out of {target.parent}, then "
        "try again."
    )


def _let_everyone_read(path: Path) -> None:
    # Some drives, such as FAT ones and network shares, have no modes to set.
    with suppress(OSError):
        path.chmod(path.stat().st_mode | (FOLDER_MODE if path.is_dir() else FILE_MODE))


def _swap_in(files: dict[str, bytes], target: Path) -> None:
    """Writes beside the target and then renames, so that Foundry never meets half a module."""
    work = target.with_name(f".{MODULE_ID}-installing")
    new, old = work / "new", work / "old"
    shutil.rmtree(work, ignore_errors=True)
    if not target.parent.exists():
        target.parent.mkdir()
        _let_everyone_read(target.parent)
    work.mkdir()
    try:
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        for path in (new, *new.rglob("*")):
            _let_everyone_read(path)
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(work, ignore_errors=True)


def install_module(folder: Path | None = None) -> Installed:
    """Installs the module, or replaces the one that is there.

    `folder` is Foundry's user data folder, its Data or its Data/modules. None looks for it.
    """
    target = _module_folder(folder)
    earlier = manifest_in(target)
    # Foundry goes on finding updates for a module that was installed by URL. Its `download` is
    # left out, because that is the earlier version's.
    files = module_files({field: earlier.get(field) for field in ("url", "manifest")})
    try:
        with _installing:
            _refuse_to_replace(target)
            _swap_in(files, target)
    except OSError as error:
        raise InstallError(
            f"Heft cannot write the module to {target} ({error.strerror}), and changed nothing. "
            "Close Foundry, see that the disk has room and that you may write there, then try "
            "again."
        ) from error
    return Installed(target, _version_in(earlier))
