"""What the GM can choose in a HârnMaster world, and what its system's reader must give."""

from dataclasses import dataclass
from typing import Any, Protocol

from heft.referee.settings import RosterEntry, Settings
from heft.referee.world import WorldOf
from heft.rules.settings import HarnRules
from heft.sheets.systems.hm3 import Blow, HarnSheet


class HarnEntry(RosterEntry):
    strength: bool | None = None


@dataclass(frozen=True)
class HarnSettings(HarnRules, Settings):
    """A HârnMaster world's settings.

    `strength` switches the Strength Damage Modifier on.
    """

    strength: bool = True

    @property
    def rules(self) -> HarnRules:
        return HarnRules(self.table, self.scope)


class HarnReader(Protocol):
    TITLE: str

    def read_sheet(self, raw: dict[str, Any]) -> HarnSheet: ...

    def read_attack(self, raw: dict[str, Any]) -> Blow: ...


HarnWorld = WorldOf[HarnSettings, HarnEntry, HarnReader]
