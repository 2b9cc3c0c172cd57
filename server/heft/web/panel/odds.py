"""The odds pages of a world."""

from typing import Any

from flask import Blueprint, abort

from heft.odds import wording
from heft.web.panel import odds_advice, odds_impact, odds_preview
from heft.web.panel.odds_roster import game_of

pages = Blueprint("odds", __name__, url_prefix="/w/<world_id>/odds")


@pages.context_processor
def _wording() -> dict[str, Any]:
    return {"wording": wording}


@pages.get("")
def overview(world_id: str) -> str:
    page = odds_impact.page if game_of(world_id) == "harn" else odds_preview.page
    return page(world_id)


@pages.get("/advice")
def advice(world_id: str) -> str:
    if game_of(world_id) != "d20":
        abort(404)
    return odds_advice.advice_page(world_id)


@pages.get("/criticals")
def criticals(world_id: str) -> str:
    if game_of(world_id) != "d20":
        abort(404)
    return odds_advice.criticals_page(world_id)
