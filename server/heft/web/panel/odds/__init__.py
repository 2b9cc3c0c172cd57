"""A world's odds pages, and its handout."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort

from heft.odds import wording
from heft.web import publisher
from heft.web.panel import forms
from heft.web.panel.frame import services
from heft.web.panel.odds import advice, handout, impact, preview, spells


class OddsPage(NamedTuple):
    """`render` takes the world's id."""

    label: str
    render: Callable[[str], str]


class GamePages(NamedTuple):
    """One game's odds pages by the end of their address, and its handout."""

    odds: Mapping[str, OddsPage]
    handout: Callable[[str], str]


GAME_PAGES = {
    "d20": GamePages(
        {
            "": OddsPage("Balance preview", preview.page),
            "advice": OddsPage("Advice", advice.advice_page),
            "criticals": OddsPage("Critical rules", advice.criticals_page),
            "spells": OddsPage("Spells", spells.page),
        },
        handout.d20_page,
    ),
    "harn": GamePages({"": OddsPage("Impact", impact.page)}, handout.harn_page),
}

pages = Blueprint("odds", __name__, url_prefix="/w/<world_id>")


@pages.context_processor
def _context() -> dict[str, Any]:
    return {"wording": wording, "game_pages": GAME_PAGES}


def _pages_of(world_id: str) -> GamePages:
    with services().referee.reading(world_id) as world:
        return GAME_PAGES[world.game.id]


@pages.get("/odds", defaults={"path": ""})
@pages.get("/odds/<path>")
def show(world_id: str, path: str) -> str:
    page = _pages_of(world_id).odds.get(path) or abort(404)
    return page.render(world_id)


@pages.get("/handout")
def show_handout(world_id: str) -> str:
    return _pages_of(world_id).handout(world_id)


@pages.post("/handout/journal")
def handout_to_journal(world_id: str) -> Response:
    # Foundry would turn [[1d20]] or @UUID[…] in a name into a roll or a link.
    html = show_handout(world_id).replace("[", "<span>[</span>")
    done = "Updated" if publisher.put_in_the_journal(services(), world_id, html) else "Added"
    return forms.confirmation(f"{done}: “House rules”, in Foundry's journal.")
