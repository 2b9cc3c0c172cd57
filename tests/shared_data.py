"""Finds the outside data sets, which are not part of this repository."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared"


def shared_text(name):
    """The text of one outside file, such as "data/pf1-samples.json". Skips the test without it."""
    path = FOLDER / name
    if not path.is_file():
        pytest.skip(f"the outside data set {name} is not here")
    return path.read_text(encoding="utf-8")
