"""Pathfinder 1e: the `pf1` system's raw facts, read into the rules' inputs."""

from heft.sheets.systems.pf1.attack import read_attack
from heft.sheets.systems.pf1.sheet import EDITION, read_sheet

__all__ = ["EDITION", "TITLE", "read_attack", "read_sheet"]

TITLE = "Pathfinder 1e"
