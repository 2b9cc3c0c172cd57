"""Runs the release workflow's commands, read from its own file, as a GitHub runner would."""

import os
import re
import shutil
import subprocess
import venv
from pathlib import Path
from typing import NamedTuple

import pytest

from heft import __version__
from tests.installed import ROOT

WORKFLOW = ROOT / ".github" / "workflows" / "release.yml"
TAG = f"v{__version__}"
RUNNER = {
    "GITHUB_SERVER_URL": "https://example.org",
    "GITHUB_REPOSITORY": "gm/heft",
    "GITHUB_REF_NAME": TAG,
}
REPOSITORY = "https://example.org/gm/heft"
NOT_CHECKED_OUT = shutil.ignore_patterns(
    ".git", ".venv", ".runtime", ".*_cache", ".hypothesis", "__pycache__", "node_modules", "dist"
)


def job(name):
    """The text of one job."""
    return re.search(rf"(?ms)^  {name}:$(.*?)(?=^  \w|\Z)", WORKFLOW.read_text("utf-8"))[1]


def commands(name):
    return re.findall(r"(?m)^ +(?:- )?run: (.+)", job(name))


class Release(NamedTuple):
    """What the build job leaves: its files, and the programs of the Python that it used."""

    dist: Path
    programs: Path

    @property
    def wheel(self):
        (wheel,) = self.dist.glob("*.whl")
        return wheel

    def run(self, command, folder, **variables):
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | RUNNER | variables | {"PATH": path, "PYTHONPATH": ""}
        shell = ["bash", "-e", "-c", command]
        return subprocess.run(
            shell, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """Runs the build job on a copy of the checkout, with a Python that has only pip."""
    if os.name == "nt":
        pytest.skip("the workflow's commands are for a POSIX shell")
    runner = tmp_path_factory.mktemp("runner")
    checkout = shutil.copytree(ROOT, runner / "checkout", ignore=NOT_CHECKED_OUT)
    venv.create(runner / "python", symlinks=True, with_pip=True)
    built = Release(checkout / "dist", runner / "python" / "bin")
    for command in commands("build"):
        done = built.run(command, checkout)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return built
