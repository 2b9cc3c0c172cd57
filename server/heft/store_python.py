"""Keeps Heft's data out of the private folder of a Python from the Microsoft Store.

Windows redirects a folder that such a Python creates in AppData into Python's own package, and
deletes it along with that Python. A folder that is already in AppData is used as it is. Python
itself sees the two places merged, so cmd.exe, which is not redirected, does the work here.
"""

import logging
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

ON_WINDOWS = sys.platform == "win32"

log = logging.getLogger(__name__)


def _cmd(command: str, *paths: Path) -> bool:
    """Runs a cmd.exe command. The paths go in variables, where a & or % in a name is harmless."""
    variables = {f"HEFT_PATH_{number}": str(path) for number, path in enumerate(paths)}
    line = " ".join([command, *(f'"%{name}%"' for name in variables)])
    done = subprocess.run(
        line, shell=True, env=os.environ | variables, stdin=subprocess.DEVNULL, capture_output=True
    )
    return done.returncode == 0


def _exists(path: Path) -> bool:
    """Whether the path is really there, and not just in Python's private folder."""
    return _cmd("dir /a", path)


def _last_played(folder: Path) -> float:
    return max((file.stat().st_mtime for file in folder.glob("ledger.sqlite*")), default=0)


def _hidden_copies(folder: Path) -> list[Path]:
    """Where each Store Python has put `folder`, the most recently used first."""
    local = user_data_path()
    if local.parent not in folder.parent.parents:
        return []
    caches = local.glob("Packages/PythonSoftwareFoundation.*/LocalCache")
    copies = (cache / folder.relative_to(local.parent) for cache in caches)
    return sorted(filter(Path.is_dir, copies), key=_last_played, reverse=True)


def _free_place(folder: Path) -> Path:
    """`folder` if it is missing or empty, or else a new name inside it."""
    _cmd("rmdir", folder)  # Without /s, this removes only an empty folder.
    if not _exists(folder):
        return folder
    places = (folder / f"recovered-{number}" for number in count(1))
    return next(place for place in places if not _exists(place))


def unhide(folder: Path) -> Path:
    """Makes sure that the data folder is really at `folder`, and returns the folder to use.

    Hidden data moves in one rename, so a ledger is never parted from its write-ahead log.
    """
    if not ON_WINDOWS:
        return folder
    folder = folder.absolute()
    for hidden in _hidden_copies(folder):
        place = _free_place(folder)
        _cmd("mkdir", place.parent)
        if not _cmd("move", hidden, place):
            log.warning(
                "Heft has data in %s, which Windows deletes along with that Python, and could not "
                "move it to %s. Stop Heft, and move it yourself.",
                hidden,
                place,
            )
            if place == folder:
                return hidden
        elif place == folder:
            log.warning("Heft has moved its data out of Python's own folder, to %s.", folder)
        else:
            log.warning(
                "Heft found a second set of its data in Python's own folder, and moved it to %s. "
                "To play on with that one, start Heft with --data-dir and that folder.",
                place,
            )
    _cmd("mkdir", folder)
    return folder
