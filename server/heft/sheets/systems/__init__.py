"""One module a game system, named after its Foundry id in lower case.

Each has `GAME`, `TITLE`, `read_sheet` and `read_attack`; docs/adding-a-system.md says more.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


@cache
def supported() -> frozenset[str]:
    return frozenset(module.name for module in iter_modules(__path__))


def reader(system: str) -> ModuleType:
    if system.lower() not in supported():
        raise LookupError(system)
    return import_module(f"{__name__}.{system.lower()}")
