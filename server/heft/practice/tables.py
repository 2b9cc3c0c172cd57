"""One practice table for each game system. Nothing of one is stored until it is first used."""

import logging

from heft.ledger import LedgerError
from heft.practice.d20.table import D20Table
from heft.practice.harn.table import HarnTable
from heft.practice.table import AnyTable, UnreadableTable, world_id
from heft.referee.referee import Referee, WorldChange

# Each table's name, by the id of its game system.
NAMES = {"pf1": "Pathfinder", "D35E": "D&D 3.5", "hm3": "HârnMaster"}
WORLDS = {world_id(system): system for system in NAMES}
TABLE_TYPES: dict[str, type[AnyTable]] = {"d20": D20Table, "harn": HarnTable}

log = logging.getLogger(__name__)


class PracticeTables:
    """The tables, by world id."""

    def __init__(self, referee: Referee) -> None:
        self._tables: dict[str, AnyTable] = {}
        for world, system in WORLDS.items():
            table_type = TABLE_TYPES[referee.systems[system.lower()].game.id]
            self._tables[world] = table_type(referee, system, NAMES[system])
        referee.listeners.append(self._on_change)

    def __getitem__(self, world: str) -> AnyTable:
        return self._tables[world]

    def _on_change(self, change: WorldChange) -> None:
        if not change.wake or change.world not in WORLDS:
            return
        try:
            self[change.world].catch_up()
        except (LedgerError, UnreadableTable) as error:
            # The ruling itself is stored, and its effects wait for the table's next use.
            log.error("%s", error)
