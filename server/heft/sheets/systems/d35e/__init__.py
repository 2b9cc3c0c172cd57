"""D&D 3.5: the `D35E` system's raw facts, read into the rules' inputs."""

from heft.rules.settings import Edition
from heft.sheets.systems.d35e.attack import read_attack
from heft.sheets.systems.d35e.sheet import read_sheet

__all__ = ["EDITION", "TITLE", "read_attack", "read_sheet"]

TITLE = "D&D 3.5"
EDITION: Edition = "3.5"
