"""What the referee and the panel need to know of a game. `heft.games` fills it in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from heft import cards
from heft.cards.recap import Exchange
from heft.cards.results import RollResult
from heft.cards.views import CardView, Viewer
from heft.protocol.effects import HitEffect
from heft.protocol.messages import Creature, Declared
from heft.referee.settings import RosterEntry, Settings

if TYPE_CHECKING:
    from heft.referee.record import AnyRecord
    from heft.referee.world import World

SheetT_co = TypeVar("SheetT_co", covariant=True)


class Reader(Protocol[SheetT_co]):
    """Turns one game system's raw facts into its game's types. Each game asks more of its own."""

    @property
    def TITLE(self) -> str: ...

    def read_sheet(self, raw: dict[str, Any]) -> SheetT_co: ...


class RosterRow(Protocol):
    """A creature as its game's roster.html shows it."""

    @property
    def notes(self) -> tuple[str, ...]:
        """Anything that the GM should put right."""

    @property
    def likeness(self) -> object:
        """Tokens of one actor share a row if this is equal. It has nothing that a blow changes."""


SettingsT = TypeVar("SettingsT", bound=Settings)
EntryT = TypeVar("EntryT", bound=RosterEntry)
ReaderT_co = TypeVar("ReaderT_co", bound=Reader[Any], covariant=True)

Advise = Callable[["World", Creature, Creature, str, Declared], Callable[[], str]]
"""Takes an attacker, a target, a weapon's name and what the roller has said, and copies what it
needs out of the world. What it returns is slow, runs outside the lock, and gives the HTML for the
attack dialog."""

Splash = Callable[["World", dict[str, Any], int, Sequence[Creature]], list[HitEffect | None]]
"""Takes an attack's raw facts, an amount and its targets. Gives each one's hit, if it can tell."""


@dataclass(frozen=True)
class Game(Generic[SettingsT, EntryT]):
    """A set of rules that one or more game systems play. Its templates are in `heft.games.<id>`."""

    id: str
    round_seconds: int
    settings: type[SettingsT]
    entry: type[EntryT]
    record: "type[AnyRecord]"
    declaration_options: Callable[["World", Creature], dict[str, Any] | None]
    """What a creature may declare before a roll. Every player can read it."""
    view: Callable[[Any, Viewer], CardView]
    """A record as one reader may see it, which its card.html and entry.html lay out."""
    roll_results: Callable[[Any], list[RollResult]]
    """The rolls of such a view, for macros."""
    roster_row: Callable[["World", Creature], RosterRow]
    log_columns: Sequence[str]
    log_rows: Callable[[Any], Iterable[Sequence[object]]]
    exchange: Callable[[Any, Viewer], Exchange]
    """A record's part in the recap of its fight, as one reader may see it."""
    examples: object
    """What its settings.html and setup.html call for the figures of their worked examples."""
    advise: Advise | None = None
    splash: Splash | None = None

    def players_card(self, record: "AnyRecord") -> str:
        """The card that Foundry stores, and so sends to every browser."""
        view = self.view(record, Viewer(gm=False, secrecy=record.secrecy))
        return cards.render(f"{self.id}/card.html", card=view, record=None)

    def gm_view(self, record: "AnyRecord") -> CardView:
        return self.view(record, Viewer(gm=True, secrecy=record.secrecy))

    def gm_card(self, record: "AnyRecord") -> str:
        """The whole working, the notes and the controls. Foundry only draws it."""
        return cards.render(f"{self.id}/card.html", card=self.gm_view(record), record=record)


@dataclass(frozen=True)
class System(Generic[SettingsT, EntryT, ReaderT_co]):
    """A Foundry game system: the game that it plays, and the reader of its data."""

    game: Game[SettingsT, EntryT]
    reader: ReaderT_co


AnySystem = System[Any, Any, Any]
