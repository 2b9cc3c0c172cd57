"""Tells the GM which to update when the module and the program are different versions."""

from heft import __version__
from heft.install import is_newer

UPDATE_THE_MODULE = (
    f"The Heft module in Foundry is older than the Heft program ({__version__}). Update the "
    "module, then restart Foundry. If you installed it by URL, do that on Foundry's Setup screen; "
    "if not, under Set-up in Heft's panel."
)
UPDATE_THE_PROGRAM = (
    f"The Heft program ({__version__}) is older than the module in Foundry. Foundry does not "
    "update the program: stop it, download the newer one, and start that."
)


def what_to_update(module_version: str) -> str | None:
    """None if a module of this version is this program's own."""
    if module_version == __version__:
        return None
    return UPDATE_THE_PROGRAM if is_newer(module_version) else UPDATE_THE_MODULE
