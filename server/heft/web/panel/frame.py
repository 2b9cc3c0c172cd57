"""What surrounds every page: the worlds, the navigation, and who is connected."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from flask import current_app, request

from heft.ledger import LedgerError
from heft.ledger.worlds import WorldRow
from heft.practice.tables import WORLDS as PRACTICE_WORLDS
from heft.web.services import Services


class Tab(NamedTuple):
    """A page of a world, at /w/<world>/<path>."""

    label: str
    path: str
    practice_only: bool = False


TABS = [
    Tab("Table", "table", practice_only=True),
    Tab("Attacks", "feed"),
    Tab("Fights", "fights"),
    Tab("Roster", "roster"),
    Tab("Odds", "odds"),
    Tab("Handout", "handout"),
    Tab("Settings", "settings"),
]


@dataclass(frozen=True)
class ListedWorld:
    """A world as the switcher shows it. `latest` orders worlds by their last attack."""

    id: str
    title: str
    system: str
    game: str
    connected: bool
    latest: int

    @property
    def practice(self) -> bool:
        return self.id in PRACTICE_WORLDS

    @property
    def tabs(self) -> list[Tab]:
        return [tab for tab in TABS if self.practice or not tab.practice_only]


def services() -> Services:
    """The services of the app that is answering this request."""
    found: Services = current_app.extensions["heft"]
    return found


def _listed(row: WorldRow) -> ListedWorld:
    referee = services().referee
    system = referee.system_of(row)
    newest = referee.ledger.attacks.headings(row.id, None, 1)
    connected = referee.connections.holder(row.id) is not None
    latest = newest[0].seq if newest else 0
    return ListedWorld(row.id, row.title, system.reader.TITLE, system.game.id, connected, latest)


def worlds() -> list[ListedWorld]:
    """Every world, with Foundry's first: the connected ones, then the last played."""
    ledger = services().referee.ledger
    with ledger.transaction():
        listed = [_listed(row) for row in reversed(ledger.worlds.all())]
    return sorted(listed, key=lambda world: (world.practice, not world.connected, -world.latest))


def in_play(listed: list[ListedWorld]) -> ListedWorld | None:
    """The Foundry world to show on a page that is not a world's own. `?world=` may name another."""
    real = [world for world in listed if not world.practice]
    named = [world for world in real if world.id == request.args.get("world")]
    return next(iter(named or real), None)


def context() -> dict[str, Any]:
    """The values that every page's template gets.

    `here` is the world of this page, or else the one in play.
    """
    try:
        listed = worlds()
    except LedgerError:
        # The page that explains this fault needs a frame too.
        listed = []
    asked = (request.view_args or {}).get("world_id")
    here = next((world for world in listed if world.id == asked), None) or in_play(listed)
    waiting = {}
    if here:
        ledger = services().referee.ledger
        with ledger.transaction():
            waiting = ledger.attacks.count_needing(here.id)
    return {"worlds": listed, "here": here, "waiting": waiting, "csrf_token": services().csrf_token}


def when(at: float) -> str:
    """A time as the panel shows it, with the date unless that is today's."""
    moment = datetime.fromtimestamp(at)
    day = "" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}, "
    return f"{day}{moment:%H:%M}"
