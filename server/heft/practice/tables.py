"""One practice table a game system. Nothing of one is loaded or stored until it is first used."""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

from heft.ledger import LedgerError
from heft.referee.referee import Referee, WorldChange

if TYPE_CHECKING:
    from heft.practice.table import AnyTable

# Foundry gives a world sixteen random characters here, so none of its worlds has these ids.
UID = "table"
# By the game system's id: the game's name, and the module that has its `Table`.
GAMES = {
    "pf1": ("Pathfinder", "heft.practice.d20.pf1"),
    "D35E": ("D&D 3.5", "heft.practice.d20.d35e"),
    "hm3": ("HârnMaster", "heft.practice.harn.table"),
}

log = logging.getLogger(__name__)


def world_name(system: str) -> str:
    return f"practice-{system.lower()}"


WORLDS = {f"{world_name(system)}.{UID}": system for system in GAMES}


class Tables:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._tables: dict[str, AnyTable] = {}
        referee.listeners.append(self._hear)

    def __getitem__(self, world: str) -> "AnyTable":
        system = WORLDS[world]
        table_type = import_module(GAMES[system][1]).Table
        with self._referee.ledger.lock:
            if world not in self._tables:
                self._tables[world] = table_type(self._referee, system)
            return self._tables[world]

    def _hear(self, change: WorldChange) -> None:
        if not change.wake or change.world not in WORLDS:
            return
        try:
            self[change.world].catch_up()
        except LedgerError as error:
            # The ruling itself is stored, and its effects wait for the table's next use.
            log.error("%s", error)
