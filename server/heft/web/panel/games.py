"""What the panel needs of each game. Its templates are in the folder with the game's name."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from heft.referee.messages import Creature
from heft.referee.world import World
from heft.web.panel import d20, harn


class Game(Protocol):
    @property
    def LOG_COLUMNS(self) -> Sequence[str]: ...

    def log_rows(self, record: Any) -> Iterable[Sequence[object]]: ...

    def roster_row(self, world: World, creature: Creature) -> Any:
        """With a `body`, and `notes` of anything that the GM should put right."""


GAMES: dict[str, Game] = {
    "d20": d20,
    "harn": harn,
}
