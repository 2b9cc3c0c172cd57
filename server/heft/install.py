"""Puts Heft's module where Foundry finds it: in its data folder, or in a zip for a hosted one."""

import json
import os
import re
import shutil
import stat
import sys
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from heft.errors import HeftError

MODULE_ID = "heft"
MANIFEST = "module.json"
ZIP_NAME = f"{MODULE_ID}.zip"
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
    """The message is for the GM."""


class Installed(NamedTuple):
    path: Path
    version: str
    updated: bool


def shipped_files() -> Path:
    """A wheel carries the module inside the package; a checkout has it at the top."""
    package = Path(__file__).resolve().parent
    return package / "_foundry" if (package / "_foundry").is_dir() else package.parents[1]


def _module_files() -> dict[str, bytes]:
    root = shipped_files()
    paths = [root / MANIFEST, root / "LICENSE", *sorted((root / "module").rglob("[!.]*"))]
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def _read_json(path: Path) -> dict[str, Any]:
    """Empty unless the file holds a JSON object."""
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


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


def _as_meant(typed: Path) -> Path:
    text = str(typed)
    if not os.path.exists(text):  # noqa: PTH110
        text = os.path.expanduser(os.path.expandvars(text.strip(WRAPPING)))  # noqa: PTH111
    # Not resolved: if Data/modules is a link, its parent must still be Data.
    return Path(os.path.abspath(text))  # noqa: PTH100


def _module_folder(typed: Path | None) -> Path:
    folder = _search() if typed is None else _as_meant(typed)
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


def _version_in(target: Path) -> str | None:
    manifest = _read_json(target / MANIFEST)
    return str(manifest.get("version", "")) if manifest.get("id") == MODULE_ID else None


def installed_version(folder: Path | None = None) -> str | None:
    """None if there is no Foundry there, or it has no Heft module."""
    try:
        return _version_in(_module_folder(folder))
    except InstallError:
        return None


def is_current(folder: Path | None = None) -> bool:
    """Whether the module there is this program's own. Two builds may share a version number."""
    try:
        target = _module_folder(folder)
        return all((target / name).read_bytes() == own for name, own in _module_files().items())
    except (InstallError, OSError):
        return False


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
    elif _version_in(target) is None:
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
    """`folder` is Foundry's user data folder, its Data or its Data/modules. None looks for it."""
    target = _module_folder(folder)
    files = _module_files()
    try:
        with _installing:
            _refuse_to_replace(target)
            updated = _version_in(target) is not None
            _swap_in(files, target)
    except OSError as error:
        raise InstallError(
            f"Heft cannot write the module to {target} ({error.strerror}), and changed nothing. "
            "Close Foundry, see that the disk has room and that you may write there, then try "
            "again."
        ) from error
    return Installed(target, json.loads(files[MANIFEST])["version"], updated)


# Packaging.


def hosted_address(base_url: str, name: str = MANIFEST) -> str:
    """Where a file will be, given the address of its folder or of either file in it."""
    base = re.sub(r"(?<!/)/(module\.json|[^/]+\.zip)$", "", base_url.strip(WRAPPING)).rstrip("/")
    try:
        parts = urlsplit(base)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any(mark in base for mark in "?#"):
        raise InstallError(
            f"“{base_url}” is not the address of a folder on the web. It must start with https:// "
            "or http://, and have no ? or # in it."
        )
    return f"{base.replace(' ', '%20')}/{quote(name)}"


def _manifest(base_url: str, zip_name: str) -> bytes:
    addresses = {
        "manifest": hosted_address(base_url),
        "download": hosted_address(base_url, zip_name),
    }
    return json.dumps(_read_json(shipped_files() / MANIFEST) | addresses, indent=2).encode() + b"\n"


def _zip_entry(name: str, mode: int) -> ZipInfo:
    entry = ZipInfo(name, time.localtime()[:6])
    # Unzip programs heed the mode only in an entry that says it was made on Unix.
    entry.create_system = 3
    entry.external_attr = mode << 16
    return entry


def package_zip(base_url: str | None = None, zip_name: str = ZIP_NAME) -> bytes:
    """The module, with module.json at the top. Foundry looks for updates at `base_url`."""
    files = _module_files()
    if base_url is not None:
        files[MANIFEST] = _manifest(base_url, zip_name)
    content = BytesIO()
    folders = {folder for name in files for folder in PurePosixPath(name).parents[:-1]}
    with ZipFile(content, "w") as archive:
        for folder in sorted(folders):
            archive.writestr(_zip_entry(f"{folder}/", stat.S_IFDIR | FOLDER_MODE), b"")
        for name, data in files.items():
            archive.writestr(_zip_entry(name, stat.S_IFREG | FILE_MODE), data, ZIP_DEFLATED)
    return content.getvalue()


def write_package(out: Path, base_url: str | None) -> list[Path]:
    """Writes the zip, and with `base_url` its manifest. `out` is a folder, or the zip's name."""
    out = _as_meant(out)
    archive = out if out.suffix.lower() == ".zip" else out / ZIP_NAME
    files = {archive: package_zip(base_url, archive.name)}
    try:
        if base_url is not None:
            manifest = archive.with_name(MANIFEST)
            if manifest.exists() and not (
                _version_in(archive.parent) and "download" in _read_json(manifest)
            ):
                raise InstallError(
                    f"{manifest} is already there, and is not from an earlier package. Choose "
                    "another folder with --out."
                )
            files[manifest] = _manifest(base_url, archive.name)
        archive.parent.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise InstallError(f"Heft cannot write to {archive.parent}: {error.strerror}.") from error
    return list(files)
