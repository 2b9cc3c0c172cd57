"""Game systems and modules: the real ones under $HEFT_SYSTEMS, and otherwise the imitations."""

import functools
import json
import os
from pathlib import Path

import pytest

from tests.foundry.packs import packs_of

IMITATIONS = Path(__file__).with_name("systems")


def real_systems():
    """The folder that is laid out like Foundry's Data/systems, if the run names one."""
    named = os.environ.get("HEFT_SYSTEMS")
    return Path(named).resolve() if named else None


def read_json(path):
    return json.loads(path.read_bytes())


class Package:
    """`kind` is "system" or "module"."""

    def __init__(self, kind, folder, is_real=False):
        self.kind, self.folder, self.is_real = kind, folder, is_real
        self.manifest = read_json(folder / f"{kind}.json")
        self.id = self.manifest["id"]
        self.path = f"/{kind}s/{self.id}/"

    @functools.cached_property
    def packs(self):
        return list(packs_of(self.kind, self.folder, self.manifest))

    @property
    def template(self):
        path = self.folder / "template.json"
        return read_json(path) if path.exists() else {}

    def supports(self, generation):
        """Whether its manifest claims this generation of Foundry."""
        claims = self.manifest.get("compatibility", {})
        first, last = claims.get("minimum"), claims.get("maximum") or claims.get("verified")
        return int(float(first or generation)) <= generation <= int(float(last or generation))


@functools.cache
def find_system(system_id):
    root = real_systems()
    if root and (root / system_id / "system.json").exists():
        return Package("system", root / system_id, is_real=True)
    return Package("system", IMITATIONS / system_id.lower())


@functools.cache
def find_module(module_id):
    """From the Data/modules folder beside the real systems. Skips the test if it is not there."""
    root = real_systems()
    if not root or not (folder := root.parent / "modules" / module_id).is_dir():
        pytest.skip(f"needs the module {module_id}, in a modules folder beside $HEFT_SYSTEMS")
    return Package("module", folder, is_real=True)


def played_in(system):
    """The settings of a world that is past a real system's welcome screens and migrations."""
    version = system.manifest["version"]
    return {
        "pf1": {
            "pf1.systemMigrationVersion": version,
            "pf1.dontShowChangelog": True,
            "pf1.experienceConfig": {"openDistributor": False},
        },
        "D35E": {"D35E.isCIEnvironment": True, "D35E.__onboardingHidden": True},
        "hm3": {"hm3.systemMigrationVersion": version, "hm3.showWelcomeDialog": False},
    }[system.id]
