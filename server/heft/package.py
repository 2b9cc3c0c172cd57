"""Packs Heft's module into a zip, with a manifest that Foundry can install by its URL."""

import re
import stat
import time
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self
from urllib.parse import quote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from heft import __version__
from heft.install import (
    FILE_MODE,
    FOLDER_MODE,
    MANIFEST,
    MODULE_ID,
    WRAPPING,
    InstallError,
    manifest_in,
    module_files,
    typed_path,
)

ZIP_NAME = f"{MODULE_ID}.zip"
RELEASE_TAG = f"v{__version__}"


def _web_folder(typed: str) -> str:
    """A folder's address with no slash at its end, given its own or that of either file in it."""
    base = re.sub(r"(?<!/)/(module\.json|[^/]+\.zip)$", "", typed.strip(WRAPPING)).rstrip("/")
    try:
        parts = urlsplit(base)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any(mark in base for mark in "?#"):
        raise InstallError(
            f"“{typed}” is not the address of a folder on the web. It must start with https:// "
            "or http://, and have no ? or # in it."
        )
    return base.replace(" ", "%20")


class Addresses(NamedTuple):
    """A manifest's addresses: where to look for updates, this version's zip, and the project."""

    manifest: str
    download: str
    url: str = ""

    @classmethod
    def in_folder(cls, folder: str, zip_name: str = ZIP_NAME) -> Self:
        """For two files that are hosted side by side."""
        base = _web_folder(folder)
        return cls(f"{base}/{MANIFEST}", f"{base}/{quote(zip_name)}")

    @classmethod
    def of_release(cls, repository: str, zip_name: str = ZIP_NAME) -> Self:
        """For a GitHub release. The manifest is the latest release's, or no update would show."""
        url = _web_folder(repository).removesuffix(".git")
        if not re.fullmatch(r"(/[\w.-]+){2}", urlsplit(url).path):
            raise InstallError(
                f"“{repository}” is not the address of a repository, which ends in /OWNER/NAME."
            )
        return cls(
            f"{url}/releases/latest/download/{MANIFEST}",
            f"{url}/releases/download/{RELEASE_TAG}/{quote(zip_name)}",
            url,
        )


def _zip_entry(name: str, mode: int) -> ZipInfo:
    entry = ZipInfo(name, time.localtime()[:6])
    # Unzip programs heed the mode only in an entry that says it was made on Unix.
    entry.create_system = 3
    entry.external_attr = mode << 16
    return entry


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip of these files, which every user can read once it is unpacked."""
    content = BytesIO()
    folders = {folder for name in files for folder in PurePosixPath(name).parents[:-1]}
    with ZipFile(content, "w") as archive:
        for folder in sorted(folders):
            archive.writestr(_zip_entry(f"{folder}/", stat.S_IFDIR | FOLDER_MODE), b"")
        for name, data in files.items():
            archive.writestr(_zip_entry(name, stat.S_IFREG | FILE_MODE), data, ZIP_DEFLATED)
    return content.getvalue()


def zip_path(out: Path) -> Path:
    """Where the zip goes. `out` is a folder, or the zip's own name."""
    out = typed_path(out)
    return out if out.suffix.lower() == ".zip" else out / ZIP_NAME


def write_package(archive: Path, addresses: Addresses | None) -> list[Path]:
    """Writes the module's zip, and with `addresses` the same manifest beside it as in it."""
    module = module_files(addresses._asdict() if addresses else None)
    files = {archive: zipped(module)}
    try:
        if addresses:
            manifest = archive.with_name(MANIFEST)
            if manifest.exists() and "download" not in manifest_in(archive.parent):
                raise InstallError(
                    f"{manifest} is already there, and is not from an earlier package. Choose "
                    "another folder with --out."
                )
            files[manifest] = module[MANIFEST]
        archive.parent.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise InstallError(f"Heft cannot write to {archive.parent}: {error.strerror}.") from error
    return list(files)
